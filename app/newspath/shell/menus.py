"""The menu bar."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QApplication, QLineEdit, QMenu, QMenuBar, QTextEdit

from newspath.desk.jobs import Latest, ignore
from newspath.shell.about import About
from newspath.shell.help import show_keys
from newspath.shell.removing import delete_articles, erase_articles
from newspath.theme import THEMES, USUAL_SIZE
from newspath.widgets.tabs import bring_forward
from newspath_engine import Action
from newspath_resources import SAMPLES

if TYPE_CHECKING:
    from newspath.workspace import Workspace

Keys = QKeySequence.StandardKey


class Menus(QObject):
    def __init__(self, workspace: "Workspace") -> None:
        super().__init__(workspace)
        self._workspace, self._asking = workspace, Latest(workspace.desk.reads, self)
        self._on_article: list[QAction] = []
        self.bar = bar = QMenuBar()
        self._file(bar.addMenu("&File"))
        self._edit(bar.addMenu("&Edit"))
        self._article(bar.addMenu("&Article"))
        self._view(bar.addMenu("&View"))
        help_ = bar.addMenu("&Help")
        _add(help_, "&Keys", partial(show_keys, workspace), Keys.HelpContents)
        _add(
            help_, "&About Newspath", lambda: About(workspace, workspace.desk, workspace.status.device.text())
        )
        for signal in (
            workspace.reading.text_shown,
            workspace.reading.analysed,
            workspace.places.bar.currentChanged,
        ):
            signal.connect(self._enable)
        workspace.desk.changed.connect(self._name_steps)
        workspace.desk.grew.connect(self._name_steps)
        self._enable()
        self._name_steps()

    def _file(self, menu: QMenu) -> None:
        workspace, opening = self._workspace, self._workspace.opening
        _add(menu, "&Open Articles…", opening.files, Keys.Open)
        _add(menu, "Add a &Folder…", opening.folder, "Ctrl+Shift+O")
        _add(menu, "Open &Address…", opening.address, "Ctrl+L")
        samples = menu.addMenu("&Samples")
        for path in sorted(SAMPLES.glob("*.txt")):
            _add(samples, path.stem.replace("-", " ").title(), partial(workspace.intake.open, [str(path)]))
        menu.addSeparator()
        _add(menu, "Follow a Fee&d…", opening.feed)
        _add(menu, "&Refresh Feeds", workspace.intake.refresh_feeds, "F5")
        menu.addSeparator()
        graph = menu.addMenu("&Import Graph")
        _add(graph, "&File…", workspace.source_forms.add_file)
        _add(graph, "&Pack Folder…", workspace.source_forms.add_pack)
        _add(graph, "&SPARQL Endpoint…", workspace.source_forms.add_endpoint)
        export = menu.addMenu("&Export")
        _add(export, "This &Article or Map…", self._export, "Ctrl+E")
        _add(export, "&Confirmed Edges…", partial(workspace.exporting.edges, False))
        _add(export, "All &Edges, Guesses Included…", partial(workspace.exporting.edges, True))
        _add(export, "&For Colleagues…", workspace.source_forms.export)
        menu.addSeparator()
        _add(menu, "Restore from &Backup…", workspace.restoring.ask)
        menu.addSeparator()
        _add(menu, "&Quit", workspace.window().close, Keys.Quit, "Ctrl+Q")

    def _edit(self, menu: QMenu) -> None:
        workspace, read = self._workspace, self._workspace.read
        self.undo = _add(menu, "&Undo", workspace.desk.undo, Keys.Undo)
        self.redo = _add(menu, "&Redo", workspace.desk.redo, Keys.Redo, "Ctrl+Shift+Z")
        menu.addSeparator()
        _add(menu, "&Copy", _copy, Keys.Copy)
        self._on_article.append(_add(menu, "Copy Path with &Sources", read.panel.paths.copy, "Ctrl+Shift+C"))
        _add(menu, "&Paste Article", workspace.opening.paste, Keys.Paste)
        menu.addSeparator()
        _add(menu, "&Find", self._find, Keys.Find)
        self._on_article += [
            _add(menu, "Find &Next", read.find_bar.next, Keys.FindNext),
            _add(menu, "Find Pre&vious", read.find_bar.previous, Keys.FindPrevious),
        ]
        _add(menu, "Search the &Library", lambda: bring_forward(workspace.search), "Ctrl+Shift+F")
        _add(menu, "Clear Se&lection", self._escape, "Esc")

    def _article(self, menu: QMenu) -> None:
        workspace, read, reading = self._workspace, self._workspace.read, self._workspace.reading
        _add(menu, "&Map", workspace.selection.toggle_map, "Ctrl+Shift+M")
        _add(menu, "&Correct the Name…", read.view.ask_for_menu, "F2")
        _add(menu, "Add an &Edge…", read.names.add_edge, "Ctrl+Shift+E")
        menu.addSeparator()
        _add(menu, "&Look Up Its Names", workspace.look_up.run)
        _add(menu, "Analyse &Again", reading.reanalyse, "Ctrl+R")
        menu.addSeparator()
        _add(menu, "&Delete", lambda: delete_articles(workspace.desk, [reading.id]))
        _add(menu, "Erase for &Good…", lambda: erase_articles(workspace, workspace.desk, [reading.id]))
        self._on_article += menu.actions()

    def _view(self, menu: QMenu) -> None:
        places, look = self._workspace.places, self._workspace.look
        for number, (title, page) in enumerate(places.pages.items(), 1):
            _add(menu, title, partial(bring_forward, page), f"Ctrl+{number}")
        menu.addSeparator()
        _add(menu, "&Larger Text", partial(look.enlarge, 1), Keys.ZoomIn, "Ctrl+=")
        _add(menu, "&Smaller Text", partial(look.enlarge, -1), Keys.ZoomOut)
        _add(menu, "&Usual Text Size", partial(look.choose_size, USUAL_SIZE), "Ctrl+0")
        themes, group = menu.addMenu("&Theme"), QActionGroup(self)
        for theme, title in zip(THEMES, ("Follow the &System", "&Light", "&Dark"), strict=True):
            action = group.addAction(_add(themes, title, partial(look.choose_theme, theme)))
            action.setCheckable(True)
            action.setChecked(theme == look.theme)

    def _enable(self) -> None:
        workspace = self._workspace
        for action in self._on_article:
            action.setEnabled(
                workspace.places.current.isAncestorOf(workspace.read)
                and workspace.reading.analysis is not None
            )

    def _name_steps(self) -> None:
        def show(steps: tuple[Action | None, Action | None]) -> None:
            for action, verb, step in zip((self.undo, self.redo), ("&Undo", "&Redo"), steps, strict=True):
                action.setText(f"{verb}: {step.description}" if step else verb)

        self._asking.run(lambda library: library.history.next_steps(), show, ignore)

    def _find(self) -> None:
        workspace = self._workspace
        if workspace.read.view.isVisible():
            workspace.read.find_bar.begin()
        else:
            bring_forward(workspace.search)

    def _escape(self) -> None:
        workspace = self._workspace
        workspace.banner.hide()
        if workspace.read.isVisible():
            workspace.read.escape()
        else:
            workspace.places.current.setFocus()

    def _export(self) -> None:
        workspace = self._workspace
        if workspace.read.isVisible() and workspace.reading.analysis:
            workspace.read.export()
        elif (drawn := workspace.explore.connections.map).isVisible() and drawn.view.nodes:
            drawn.export()
        else:
            workspace.desk.told.emit("Open an article or a map to export it.")


def _add(menu: QMenu, text: str, act: Callable[[], object], *keys: str | Keys) -> QAction:
    action = menu.addAction(text)
    bound = (QKeySequence.keyBindings(key) if isinstance(key, Keys) else [QKeySequence(key)] for key in keys)
    # The same keys twice would count as ambiguous, and do nothing.
    action.setShortcuts(list({key.toString(): key for bindings in bound for key in bindings}.values()))
    action.triggered.connect(lambda: act())
    return action


def _copy() -> None:
    if isinstance(focus := QApplication.focusWidget(), QLineEdit | QTextEdit):
        focus.copy()
