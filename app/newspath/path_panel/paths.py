"""The answer for two entities: one path as a chain, and the other paths to choose from."""

from collections.abc import Iterator

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from newspath.desk.reading import Reading
from newspath.desk.selection import Selection
from newspath.path_panel.answer import Answer
from newspath.path_panel.lists import AlternativeRow
from newspath.shell.exporting import Exporting
from newspath.widgets.basics import plain_label, small_button
from newspath.widgets.edges import EntityDot
from newspath.widgets.layouts import STRETCH, column, framed, row
from newspath.wording import NO_CONNECTION
from newspath_engine import Connection, Path
from newspath_engine.library.web.phrases import percent


class PathAnswer(QWidget):
    path_shown = Signal(object)

    def __init__(self, reading: Reading, selection: Selection, exporting: Exporting) -> None:
        super().__init__()
        self.path: Path | None = None
        self._reading, self._exporting = reading, exporting
        self._connection, self._weak_wanted, self._stays = Connection(), False, False
        self.message, self.chain = plain_label(role="heading"), Answer(reading)
        self.weak_button = small_button("Show weak candidates", self._show_weak)
        self.copy_button = small_button("Copy with sources", self.copy)
        self.library_button = small_button(
            "Across the library", lambda: reading.desk.go.connections.emit(selection.entities)
        )
        self._buttons = framed(column(row(self.copy_button, self.library_button, STRETCH), self.weak_button))
        self.setLayout(column(self.message, self.chain, self._buttons, spacing=8))
        self.chain.judged.connect(self._stay)
        selection.connected.connect(self._show_connection)

    def reset(self) -> None:
        self._connection, self._weak_wanted, self._stays = Connection(), False, False
        self._show(None)
        self._buttons.hide()
        self.message.setText("Finding the path…")

    def copy(self) -> None:
        if (path := self.path) and (analysis := self._reading.analysis):
            self._exporting.copy_route(lambda library: library.maps.route(analysis, path))

    def _stay(self) -> None:
        """After choosing a path or judging one of its hops, the analyst goes on with it wherever it ranks."""
        self._stays = True

    def _show_connection(self, connection: Connection) -> None:
        self._connection = connection
        same = [p for p in self._offered() if self._stays and self.path and _edges(p) == _edges(self.path)]
        self._show(next(iter(same or self._offered()), None))
        self._buttons.show()

    def _offered(self) -> tuple[Path, ...]:
        return self._connection.paths + (self._connection.weak if self._weak_wanted else ())

    def _show_weak(self) -> None:
        self._weak_wanted = True
        self._show(self.path or self._offered()[0])

    def _show(self, path: Path | None) -> None:
        self.path = path
        self.weak_button.setVisible(bool(self._connection.weak) and not self._weak_wanted)
        self.copy_button.setVisible(path is not None)
        self.message.setText(self._title(path) if path else NO_CONNECTION)
        self.chain.fill([*self._links(path), *self._alternatives(path)] if path else [])
        self.path_shown.emit(path)

    def _links(self, path: Path) -> Iterator[QWidget]:
        labels = dict(zip(path.entities, path.labels, strict=True))
        named = self._reading.analysis.entities if self._reading.analysis else {}
        for number, (entity, label) in enumerate(labels.items()):
            kind = named[entity][0].type if entity in named else ""
            yield EntityDot(plain_label(label, "name"), kind, "" if kind else "Not named in the article")
            yield from (self.chain.hop_row(hop, labels, number) for hop in path.hops[number : number + 1])

    def _alternatives(self, shown: Path) -> Iterator[QWidget]:
        for heading, paths in (
            ("Other paths", self._connection.paths),
            ("Weak candidates", self._connection.weak),
        ):
            others = [path for path in paths if path != shown and path in self._offered()]
            if others:
                yield plain_label(heading, "heading")
            for path in others:
                alternative = AlternativeRow(path)
                alternative.chosen.connect(self._stay)
                alternative.chosen.connect(self._show)
                yield alternative

    def _title(self, path: Path) -> str:
        paths = self._connection.paths
        kind = "Weak candidate" if path not in paths else "Best path" if path == paths[0] else "Another path"
        return f"{kind} · {percent(path.score)} likely the right route"


def _edges(path: Path) -> list[tuple[str, ...]]:
    return [hop.key for hop in path.hops]
