"""The menus, and the dialogs that they open."""

from functools import partial
from pathlib import Path

from PySide6.QtGui import QGuiApplication, QKeySequence
from PySide6.QtWidgets import QFileDialog, QInputDialog, QMainWindow

from newspath.desk import Desk
from newspath_resources import FIRST_SAMPLE, SAMPLES

_ARTICLE_FILES = "Articles (*.txt *.text *.md *.html *.htm *.xhtml);;All files (*)"


class Menus:
    def __init__(self, window: QMainWindow, desk: Desk) -> None:
        self._window, self._desk = window, desk
        keys = QKeySequence.StandardKey
        file = window.menuBar().addMenu("&File")
        file.addAction("&Open Article…", QKeySequence(keys.Open), self.open_files)
        file.addAction("Open &Address…", QKeySequence("Ctrl+L"), self.open_address)
        file.addAction("&Paste Article", QKeySequence(keys.Paste), self.paste)
        samples = file.addMenu("&Samples")
        for path in sorted(SAMPLES.glob("*.txt")):
            samples.addAction(path.stem.replace("-", " ").title(), partial(desk.open_source, str(path)))
        file.addSeparator()
        importing = file.addAction("&Import Graph…", self._import_graph)
        desk.importing.connect(importing.setDisabled)
        file.addSeparator()
        file.addAction("&Quit", QKeySequence(keys.Quit), window.close)

        edit = window.menuBar().addMenu("&Edit")
        edit.addAction("&Undo Verdict", QKeySequence(keys.Undo), desk.undo)
        edit.addAction("&Clear Selection", QKeySequence("Esc"), lambda: desk.select())
        edit.addAction("Analyse &Again", QKeySequence("Ctrl+R"), desk.reanalyse)

    def open_files(self) -> None:
        for path in QFileDialog.getOpenFileNames(self._window, "Open Article", "", _ARTICLE_FILES)[0]:
            self._desk.open_source(path)

    def open_address(self) -> None:
        address, accepted = QInputDialog.getText(self._window, "Open Address", "Web address of the article:")
        if accepted and (address := address.strip()):
            self._desk.open_source(address if "://" in address else f"https://{address}")

    def open_sample(self) -> None:
        self._desk.open_source(str(FIRST_SAMPLE))

    def paste(self) -> None:
        text = QGuiApplication.clipboard().text().strip()
        if text.startswith(("http://", "https://")) and len(text.split()) == 1:
            self._desk.open_source(text)
        else:
            self._desk.open_text(text)

    def _import_graph(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self._window, "Choose a Graph Pack Folder"):
            self._desk.import_graph(Path(folder))
