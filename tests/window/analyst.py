"""Someone at the real window, who only clicks and types. Settings and logs go to a temporary folder."""

from PySide6.QtCore import QMimeData, QPointF, QSettings, Qt, QUrl
from PySide6.QtGui import QContextMenuEvent, QDragEnterEvent, QDropEvent, QGuiApplication, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QLineEdit, QPushButton

from desk_helpers import keep
from helpers import surfaces
from newspath.launch import Launch
from newspath.window import Window
from newspath_engine import Library

LEFT, PLAIN, SHIFT = (
    Qt.MouseButton.LeftButton,
    Qt.KeyboardModifier.NoModifier,
    Qt.KeyboardModifier.ShiftModifier,
)
PATIENCE = 180_000


class Analyst:
    size = 1360, 860  # whatever the size of the screen

    def __init__(self, qtbot, folder, models):
        self.qtbot, self.folder, self.path, self.models = qtbot, folder, folder / "library.sqlite", models
        self.crashes, self.window, self.workspace = [], None, None
        for kind in (QSettings.Format.NativeFormat, QSettings.Format.IniFormat):
            QSettings.setPath(kind, QSettings.Scope.UserScope, str(folder))  # Qt's file chooser has its own.

    def library(self):
        return Library(self.path, self.models)

    def has(self, *articles, **credit):
        """Stores articles whose names and edges are written out, as `desk_helpers.found` takes them."""
        with self.library() as library:
            self.stored = [keep(library, *article, **credit) for article in articles]
        return self

    def start(self, *sources, choice="offline", new=False):
        """One who is not `new` has seen the first run's sample and hint."""
        if choice:
            with self.library() as library:
                library.look_up.choose(choice)
        settings = QSettings(str(self.folder / "window.ini"), QSettings.Format.IniFormat)
        if not new:
            settings.setValue("tour/over", True)
        self.window = Window(settings, self.folder / "newspath.log")
        self.launch = Launch(self.window, self.library, [str(source) for source in sources])
        self.launch.furnished.connect(self._sit_down)
        self.window.resize(*self.size)
        self.window.show()
        self.activate(self.window)
        return self.until(lambda: self.launch.workspace)

    def _sit_down(self, workspace):
        self.workspace, self.view, self.panel = workspace, workspace.read.view, workspace.read.panel
        self.paths = self.panel.paths
        workspace.desk.crashed.connect(self.crashes.append)

    def quit(self):
        if self.window:
            self.window.close()
            self.until(self.window.isHidden)
            self.workspace.desk.wait_until_closed()
            self.window.deleteLater()
            self.window = self.workspace = None
            self.qtbot.wait(1)
        return self

    def activate(self, window):
        """A window manager would."""
        window.activateWindow()
        self.until(window.isActiveWindow)

    def until(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE)
        return self

    def wait(self):
        while True:
            self.until(lambda: not self.workspace.desk.busy)
            self.qtbot.wait(2)  # new widgets are laid out and shown by the event loop
            if not self.workspace.desk.busy:
                break
        if self.crashes:
            raise self.crashes.pop()
        if not self.popup:
            self.activate(QApplication.activeModalWidget() or self.window)
        return self

    @property
    def analysis(self):
        return self.workspace.reading.analysis

    @property
    def popup(self):
        return QApplication.activePopupWidget()

    @property
    def form(self):
        return QApplication.activeModalWidget()

    @property
    def told(self):
        return self.workspace.status.currentMessage()

    def press(self, *keys):
        for key in keys:
            combination = QKeySequence(key)[0]
            QTest.keyClick(
                self.popup or QApplication.focusWidget() or self.window,
                combination.key(),
                combination.keyboardModifiers(),
            )
            self.wait()
        return self

    def type(self, text, into=None):
        if into:
            into.setFocus()
            into.selectAll()
        QTest.keyClicks(QApplication.focusWidget(), text)
        return self.wait()

    def enter(self, text, into=None):
        return self.type(text, into).press("Return")

    def paste(self, text):
        QGuiApplication.clipboard().setText(text)
        return self.press("Ctrl+V")

    def drop(self, *paths):
        given = QMimeData()
        given.setUrls([QUrl.fromLocalFile(path) for path in paths])
        details = Qt.DropAction.CopyAction, given, LEFT, PLAIN
        QApplication.sendEvent(self.workspace, QDragEnterEvent(QPointF(9, 9), *details))
        QApplication.sendEvent(self.workspace, QDropEvent(QPointF(9, 9), *details))
        return self

    def point_of(self, name):
        mention = surfaces(self.analysis)[name] if isinstance(name, str) else name
        self.view.reveal((mention.start, mention.end))
        return self.view.highlight_boxes(mention)[0].center().toPoint()

    def click_names(self, *names, held=PLAIN):
        for name in names:
            QTest.mouseClick(self.view.viewport(), LEFT, held, self.point_of(name))
        return self.wait()

    def right_click(self, name):
        point, viewport = self.point_of(name), self.view.viewport()
        QApplication.sendEvent(
            viewport, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, viewport.mapToGlobal(point))
        )
        return self

    def choose(self, *entries, menu=None):
        """From the menu that is open, or else the menu bar, by the start of each entry's text."""
        opened = self.popup
        menu = menu or opened or self.window.menuBar()
        for entry in entries:
            action = next(a for a in menu.actions() if a.text().replace("&", "").startswith(entry))
            menu = action.menu()
        assert action.isEnabled()
        action.trigger()
        if opened:
            opened.close()
        return self.wait()

    def click(self, target, within=None):
        """A widget, or the one button in sight with this text."""
        if isinstance(target, str):
            buttons = self.shown(QPushButton, within or QApplication.activeModalWidget())
            (target,) = (b for b in buttons if b.text().replace("&", "").split("  ")[0] == target)
        assert target.isVisible() and target.isEnabled()
        QTest.mouseClick(target, LEFT)
        return self.wait()

    def drag(self, widget, start, end):
        QTest.mousePress(widget, LEFT, pos=start)
        QTest.mouseMove(widget, end)
        QTest.mouseRelease(widget, LEFT, pos=end)
        return self.wait()

    def click_row(self, rows, number, held=PLAIN):
        rows.scrollTo(index := rows.model().index(number))
        QTest.mouseClick(rows.viewport(), LEFT, held, rows.visualRect(index).center())
        return self.wait()

    def click_tab(self, tabs, title):
        QTest.mouseClick(tabs.bar, LEFT, pos=tabs.bar.tabRect(list(tabs.pages).index(title)).center())
        return self.wait()

    def name_file(self, path):
        dialog = self.form
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()
        return self.wait()

    def shown(self, kind, within=None):
        return [widget for widget in (within or self.window).findChildren(kind) if widget.isVisible()]

    def reads(self, within=None):
        return "\n".join(label.text() for label in self.shown(QLabel, within))


def rows_of(rows):
    return [rows.model().index(number).data() for number in range(rows.model().rowCount())]
