"""The first run: a sample article, a hint that points at two of its names, and the sample's leaving."""

from functools import cache

from PySide6.QtCore import QObject, QSettings, Signal

from newspath.desk.intake import Intake
from newspath.desk.jobs import Latest, ignore
from newspath.desk.reading import Reading
from newspath.desk.selection import Selection
from newspath_engine import Analysis, Connection, Library, Mention, read_article
from newspath_engine.linking.mention import article_id
from newspath_resources import FIRST_SAMPLE, HINTED_NAMES, SAMPLES

_OVER = "tour/over"
_HOLDER = "tour/library"  # that was given the sample unasked
_GONE = "The sample has made way for your own articles. File → Samples opens it again."
_WORKED_ON = "The sample is still in your library, because you have judged or corrected it."


class Tour(QObject):
    pointed = Signal(object)  # the two mentions to click; none when there is no hint

    def __init__(self, reading: Reading, selection: Selection, intake: Intake, settings: QSettings) -> None:
        super().__init__(reading)
        self._reading, self._desk, self._intake, self._settings = reading, reading.desk, intake, settings
        self._naming, self._leaving = Latest(self._desk.reads, self), Latest(self._desk.reads, self)
        reading.text_shown.connect(self._stop_pointing)
        reading.analysed.connect(self._point)
        reading.analysed.connect(self._see_sample_out)
        selection.connected.connect(self._finish)

    def begin_if_new(self) -> None:
        def unused(library: Library) -> str:
            is_used = library.holdings.count() or library.holdings.deleted() or library.inbox.progress().total
            return "" if is_used else _place_of(library)

        def begin(holder: str) -> None:
            if holder and self._reading.is_untouched:
                self._settings.setValue(_HOLDER, holder)
                self._intake.open([str(FIRST_SAMPLE)])

        if not self._settings.contains(_OVER):
            self._desk.reads.run(unused, begin, ignore)

    def _point(self, analysis: Analysis) -> None:
        if not self._settings.contains(_OVER):
            self._naming.run(lambda _: _hinted(analysis), self.pointed.emit, ignore)

    def _stop_pointing(self) -> None:
        self._naming.drop()
        self.pointed.emit(())

    def _finish(self, connection: Connection) -> None:
        if connection.paths and not self._settings.contains(_OVER):
            self._settings.setValue(_OVER, True)
            self._stop_pointing()

    def _see_sample_out(self, analysis: Analysis) -> None:
        """Otherwise it would turn up in every search and review of the analyst's own work."""

        def has_work(library: Library) -> bool | None:
            is_held = _place_of(library) == holder and analysis.id != _sample_id()
            sample = library.holdings.stored(_sample_id()) if is_held else None
            return library.holdings.has_work(sample.id) if sample else None

        def decide(is_worked_on: bool | None) -> None:
            if is_worked_on is None:
                return
            self._settings.remove(_HOLDER)
            if is_worked_on:
                self._desk.offered.emit(_WORKED_ON, "Delete the sample", self._delete_sample)
            else:
                self._delete_sample()

        if (holder := self._settings.value(_HOLDER)) and not analysis.article.source.startswith(str(SAMPLES)):
            self._leaving.run(has_work, decide, ignore)

    def _delete_sample(self) -> None:
        self._desk.change(
            lambda library: library.holdings.delete(_sample_id()), lambda _: self._desk.told.emit(_GONE)
        )


@cache
def _sample_id() -> str:
    return article_id(read_article(FIRST_SAMPLE))


def _place_of(library: Library) -> str:
    return str(library.path.resolve())


def _hinted(analysis: Analysis) -> tuple[Mention, ...]:
    if analysis.id != _sample_id():
        return ()
    first_of = {analysis.quote([(m.start, m.end)]): m for m in reversed(analysis.mentions)}
    names = HINTED_NAMES.read_text("utf-8").splitlines()
    return tuple(first_of[name] for name in names) if first_of.keys() >= set(names) else ()
