"""The ways to give the window an article: choosers, the clipboard, and dropping."""

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMenu, QWidget

from newspath.desk.intake import Intake
from newspath.shell.files import Files
from newspath.widgets.forms import Form
from newspath_engine.articles import ARTICLE_SUFFIXES
from newspath_resources import FIRST_SAMPLE


class Opening:
    def __init__(self, window: QWidget, files: Files, intake: Intake) -> None:
        self._window, self._files, self._intake = window, files, intake

    def menu(self) -> QMenu:
        menu = QMenu()
        menu.addAction("Files…", self.files)
        menu.addAction("A Folder…", self.folder)
        menu.addAction("An Address…", self.address)
        menu.addAction("A Feed…", self.feed)
        menu.addAction("From the Clipboard", self.paste)
        return menu

    def files(self) -> None:
        self._files.open("Open Articles", "Articles", ARTICLE_SUFFIXES, self._intake.open, many=True)

    def folder(self) -> None:
        self._files.folder("Add a Folder of Articles", lambda folder: self._intake.open([folder]))

    def address(self) -> None:
        self._ask_address("Open Address", "Open", "The web address of an article, or of a feed to follow.")

    def feed(self) -> None:
        self._ask_address(
            "Follow a Feed", "Follow", "An RSS or Atom feed. It is fetched now, and when you ask."
        )

    def sample(self) -> None:
        self._intake.open([str(FIRST_SAMPLE)])

    def paste(self) -> None:
        self.take(QGuiApplication.clipboard().mimeData() or QMimeData())

    def take(self, given: QMimeData) -> None:
        """Files, links, a list of addresses, or else an article's text."""
        words = given.text().split()
        if given.hasUrls():
            self._intake.open([url.toLocalFile() or url.toString() for url in given.urls()])
        elif words and all(word.startswith(("http://", "https://")) for word in words):
            self._intake.open(words)
        else:
            self._intake.paste(given.text())

    def _ask_address(self, title: str, verb: str, intro: str) -> None:
        def submit() -> None:
            if address := field.text().strip():
                self._intake.open([address if "://" in address else f"https://{address}"])

        form = Form(self._window, title, verb, intro)
        field = form.add_line("Address", "https://")
        form.ask_then(submit)
