"""The entities chosen in the open article, and the answer for them: connections, a path or a map."""

from PySide6.QtCore import QObject, Signal

from newspath.desk.jobs import Latest, ignore
from newspath.desk.reading import Reading
from newspath_engine import Analysis, Library
from newspath_engine.library.reading.suggestions import Suggestion
from newspath_engine.library.web.maps import MOST_CHOSEN


class Selection(QObject):
    selected = Signal(object)
    strongest_found = Signal(object)
    suggested = Signal(object, bool)  # facts for an unknown entity; whether "Who else?" has an answer
    connected = Signal(object)
    mapped = Signal(object)

    def __init__(self, reading: Reading) -> None:
        super().__init__(reading)
        self.entities: tuple[str, ...] = ()
        self.wants_map = False
        self._asked_of: Analysis | None = None
        self._reading, self._desk = reading, reading.desk
        self._thought, self._found = Latest(self._desk.clicks, self), Latest(self._desk.searches, self)
        reading.text_shown.connect(self.clear)
        reading.refreshed.connect(self._refresh)

    @property
    def shows_map(self) -> bool:
        return self.wants_map or len(self.entities) > 2

    def pick(self, entity: str, adding: bool = False) -> None:
        """A third plain click starts afresh. `adding` gathers entities for a map, or takes one away."""
        if not adding:
            self.select(*(self.entities if len(self.entities) == 1 else ()), entity)
        elif entity in self.entities:
            self.select(*(other for other in self.entities if other != entity))
        elif len(self.entities) == MOST_CHOSEN:
            self._desk.told.emit(f"A map joins at most {MOST_CHOSEN} entities.")
        else:
            self.select(*self.entities, entity)

    def select(self, *entities: str, as_map: bool = False) -> None:
        self.entities, self.wants_map = tuple(dict.fromkeys(entities)), as_map
        if self.entities != entities:
            self._desk.told.emit("That is the same entity; choose a different name.")
        self.selected.emit(self.entities)
        self._ask()

    def clear(self) -> None:
        self.select()

    def toggle_map(self) -> None:
        self.select(*self.entities[: 2 if self.shows_map else None], as_map=not self.shows_map)

    def _refresh(self) -> None:
        """A chosen name stays chosen when it is linked, merged or corrected into another entity."""
        before, now = self._asked_of, self._reading.analysis
        if before is None or now is None or all(entity in now.entities for entity in self.entities):
            self._ask()
            return
        followed = (_successor(entity, before, now) for entity in self.entities)
        self.select(*dict.fromkeys(filter(None, followed)), as_map=self.wants_map)

    def _ask(self) -> None:
        self._thought.drop()
        self._found.drop()
        analysis, chosen = self._reading.analysis, self.entities
        self._asked_of = analysis
        if analysis is None:
            return
        if self.shows_map:
            self._map(analysis, chosen)
        elif len(chosen) == 2:
            job = self._desk.with_models(
                "Finding the path…", lambda library: library.connect(analysis, chosen[0], chosen[1])
            )
            self._thought.run(job, self.connected.emit, self._gave_up)
        elif chosen:
            self._describe(analysis, chosen[0])

    def _map(self, analysis: Analysis, chosen: tuple[str, ...]) -> None:
        def draw(library: Library) -> object:
            if len(chosen) > 1:
                return library.maps.joining(chosen, analysis)
            return library.maps.around(analysis, chosen[0]) if chosen else library.maps.overview(analysis)

        self._found.run(draw, self.mapped.emit, self._gave_up)

    def _describe(self, analysis: Analysis, entity: str) -> None:
        def predict(library: Library) -> tuple[list[Suggestion], bool]:
            return library.suggestions.of(analysis, entity), bool(library.suggestions.relations_to(entity))

        self._found.run(lambda library: library.maps.strongest(analysis, entity), self.strongest_found.emit)
        # Missing models are reported when something that the analyst asked for needs them.
        self._thought.run(self._desk.with_models("", predict), lambda r: self.suggested.emit(*r), ignore)

    def _gave_up(self, sentence: str) -> None:
        self._desk.refused.emit(sentence)
        self.clear()


def _successor(entity: str, before: Analysis, now: Analysis) -> str:
    if entity in now.entities:
        return entity
    was = before.entities[entity][0]
    return next((m.entity for m in now.mentions if m.start < was.end and was.start < m.end), "")
