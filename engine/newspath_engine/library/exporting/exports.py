"""Chooses a writer by the file's ending, and writes the whole file or none of it."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING
from uuid import uuid4

from newspath_engine.errors import NewspathError
from newspath_engine.inference.analysis import Analysis
from newspath_engine.library.exporting import pages, tables
from newspath_engine.library.exporting.report import Report, route_sentence
from newspath_engine.library.web.edges import Edge, Web
from newspath_engine.library.web.maps import Map, is_notable
from newspath_engine.library.web.routes import Route
from newspath_engine.store.sql import run

if TYPE_CHECKING:
    from newspath_engine.library.library import Library

_TABLES: dict[str, Callable[[Sequence[Edge]], bytes]] = {".csv": tables.as_csv, ".graphml": tables.as_graphml}
_PAGES = {".html": pages.as_html, ".pdf": pages.as_pdf, ".svg": pages.as_svg, ".png": pages.as_png}
TABLE_SUFFIXES = tuple(_TABLES)
EXPORT_SUFFIXES = (*_PAGES, *_TABLES)


class Exports:
    def __init__(self, library: "Library") -> None:
        self._library = library

    def sentence(self, route: Route) -> str:
        """Plain text with numbered sources. `Maps.route` makes a route of an article's path."""
        return route_sentence(route)

    def article(self, analysis: Analysis, path: str | Path, guesses: bool = True) -> None:
        """A report with the article's map, edges and text. A picture holds the map, and a table the edges."""
        maps = self._library.maps
        edges = [
            edge for edge in maps.edges(analysis) if guesses or edge.hop.origin in ("graph", "confirmed")
        ]
        if Path(path).suffix.lower() in _PAGES:
            edges = [edge for edge in edges if is_notable(edge.hop)]
        self._export(Report(analysis.article.title, maps.overview(analysis, guesses), edges, analysis), path)

    def map(self, map: Map, path: str | Path, title: str = "") -> None:
        *others, last = [node.label for node in map.nodes if node.chosen] or [""]
        usual = f"How {', '.join(others)} and {last} connect" if others else last or "Map"
        self._export(Report(title or usual, map, map.edges), path)

    def edges(self, path: str | Path, guesses: bool = True) -> None:
        """Every edge from the library's articles; without `guesses`, only the confirmed."""
        target = self._target(path, TABLE_SUFFIXES)
        _write(target, _TABLES[Path(path).suffix.lower()](Web(self._library.store).read(guesses)))

    def _export(self, report: Report, path: str | Path) -> None:
        target, suffix = self._target(path, EXPORT_SUFFIXES), Path(path).suffix.lower()
        _write(target, _TABLES[suffix](report.edges) if suffix in _TABLES else _PAGES[suffix](report))

    def _target(self, path: str | Path, suffixes: Sequence[str]) -> Path:
        if Path(path).suffix.lower() not in suffixes:
            raise NewspathError(f"The name {path} must end in {', '.join(suffixes[:-1])} or {suffixes[-1]}.")
        given = Path(path).expanduser().absolute()
        try:
            target = given.resolve()
            if target.exists() and target.samefile(self._library.path):
                raise NewspathError(f"{path} is the library itself; choose another name.")
        except (OSError, RuntimeError, ValueError) as error:
            raise NewspathError(f"{path} cannot be used as a file name.") from error
        with self._library.store.reading() as connection:
            sources = run(connection, "SELECT source FROM catalogue").scalars()
            if target.exists() and any(os.path.realpath(s) == str(target) for s in sources if s):
                raise NewspathError(f"{path} is the file that an article came from; choose another name.")
        return target


def _write(target: Path, content: bytes) -> None:
    draft = target.with_name(f".newspath-{uuid4().hex}")
    try:
        try:
            draft.write_bytes(content)
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise NewspathError(
            f"{target} cannot be written: {(error.strerror or 'unknown error').lower()}."
        ) from error
