"""The window itself, which remembers how it was left. It imports little, so that it can show at once."""

from pathlib import Path

from PySide6.QtCore import QByteArray, QSettings, QSize, Qt
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QMainWindow, QSplitter, QWidget

from newspath.shell.faults import Faults
from newspath.theme import Look
from newspath_engine.articles import Article


class Window(QMainWindow):
    def __init__(self, settings: QSettings, log: Path) -> None:
        super().__init__()
        self.settings = settings
        self.look, self.faults = Look(settings, self), Faults(self, log)
        self.show_title(None)
        self.resize(QSize(1360, 860).boundedTo(self.screen().availableSize() * 0.94))
        if isinstance(geometry := settings.value("geometry"), QByteArray):
            self.restoreGeometry(geometry)

    def show_title(self, article: Article | None) -> None:
        self.setWindowTitle(f"{article.title.replace('[*]', '[*][*]')} – Newspath" if article else "Newspath")

    def come_forward(self) -> None:
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.raise_()
        self.activateWindow()

    def restore_splitters(self, within: QWidget) -> None:
        for splitter in within.findChildren(QSplitter):
            if isinstance(state := self.settings.value(f"splitters/{splitter.objectName()}"), QByteArray):
                splitter.setProperty("moved", splitter.restoreState(state))

    def save_splitters(self, within: QWidget) -> None:
        for splitter in within.findChildren(QSplitter):
            if splitter.property("moved"):
                self.settings.setValue(f"splitters/{splitter.objectName()}", splitter.saveState())

    def closeEvent(self, event: QCloseEvent) -> None:
        content = self.centralWidget()
        event.setAccepted(content is None or content.close())
        if event.isAccepted():
            self.settings.setValue("geometry", self.saveGeometry())
            self.settings.sync()
