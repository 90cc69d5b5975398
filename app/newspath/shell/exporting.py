"""Handing work on: to the clipboard, or to a file."""

from collections.abc import Callable, Mapping

from PySide6.QtGui import QGuiApplication

from newspath.desk.desk import Desk
from newspath.desk.jobs import Job
from newspath.shell.files import Files
from newspath_engine import Library, Map, Route

_TABLES = {"csv": "Table of edges", "graphml": "Graph of edges"}
_REPORTS = {"html": "Report as a web page", "pdf": "Report", "svg": "Drawing", "png": "Picture", **_TABLES}


class Exporting:
    def __init__(self, desk: Desk, files: Files) -> None:
        self._desk, self._files = desk, files

    def copy_route(self, route: Job[Route]) -> None:
        def copy(text: str) -> None:
            QGuiApplication.clipboard().setText(text)
            self._desk.told.emit("Copied the path as a sentence, with its sources.")

        self._desk.reads.run(lambda library: library.exports.sentence(route(library)), copy)

    def article(self, id_: str, title: str) -> None:
        self._save(
            "Export Article",
            f"{title[:50]} report",
            _REPORTS,
            lambda library, path: library.exports.article(library.open(id_), path),
        )

    def map(self, drawn: Map) -> None:
        self._save("Export Map", "Map", _REPORTS, lambda library, path: library.exports.map(drawn, path))

    def edges(self, guesses: bool) -> None:
        name = "Edges" if guesses else "Confirmed edges"
        self._save("Export Edges", name, _TABLES, lambda library, path: library.exports.edges(path, guesses))

    def _save(
        self, title: str, name: str, kinds: Mapping[str, str], write: Callable[[Library, str], None]
    ) -> None:
        def chosen(path: str) -> None:
            self._desk.told.emit("Exporting…")
            self._desk.exports.run(
                lambda library: write(library, path), lambda _: self._desk.told.emit(f"Exported to {path}.")
            )

        self._files.save(title, name, kinds, chosen)
