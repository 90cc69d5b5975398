"""The article that is open."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from PySide6.QtCore import QObject, Signal

from newspath.desk.desk import Desk
from newspath.desk.jobs import Failed, Job, Latest, ignore
from newspath_engine import Analysis, Article, ArticleEntry, Hop, JudgedEdge, Library
from newspath_engine.articles import Span
from newspath_engine.library.reading.cards import EntityCard
from newspath_engine.linking.mention import article_id


@dataclass(frozen=True)
class Surroundings:
    """What the library knows about the open article, beyond its analysis."""

    cards: Mapping[str, EntityCard] = field(default_factory=dict)
    verdicts: Sequence[JudgedEdge] = ()
    copies: Sequence[ArticleEntry] = ()


class Reading(QObject):
    text_shown = Signal(object)  # None when no article is open
    summoned = Signal()  # An article that the analyst gave or waited for is ready to be read.
    analysed = Signal(object)
    refreshed = Signal()  # The library has changed, whether or not the analysis has.
    surrounded = Signal(object)
    pointed = Signal(object)

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.desk = desk
        self.id = ""
        self.article: Article | None = None
        self.analysis: Analysis | None = None
        self._asked = self._shown = 0
        self._loading, self._around = Latest(desk.reads, self), Latest(desk.reads, self)

    @property
    def is_untouched(self) -> bool:
        return not self._asked

    def ticket(self) -> int:
        """Orders requests to show an article: a slow one never replaces one that was made after it."""
        self._asked += 1
        return self._asked

    def add(self, article: Article, ticket: int, held: Callable[[], object] = lambda: None) -> None:
        """Shows the text at once, and the highlights when the library has it, at which it calls `held`."""

        def added(_: object) -> None:
            held()
            self.desk.grew.emit()
            self.reload()

        def looked(stored: Analysis | None) -> None:
            if stored:
                held()
                self.desk.told.emit("This article is in the library already.")
                self.reload()
            else:
                job = self.desk.with_models("Reading the article…", lambda library: library.add(article))
                self.desk.thinking.run(job, added)

        if self._is_newest(ticket):
            self._show_text(article)
            self.summoned.emit()
        self.desk.reads.run(lambda library: library.holdings.stored(article_id(article)), looked)

    def open_stored(self, id_: str, spans: Sequence[Span] = (), ticket: int = 0) -> None:
        awaited, ticket = bool(ticket), ticket or self.ticket()

        def show(analysis: Analysis) -> None:
            if self._is_newest(ticket):
                if self.article is None or id_ != self.id:
                    self._show_text(analysis.article)
                self._show(analysis)
                self.pointed.emit(tuple(spans))
                if awaited:
                    self.summoned.emit()

        self.desk.reads.run(lambda library: library.open(id_), show)

    def reopen(self, id_: str) -> None:
        """Quietly does nothing if the library no longer has it."""
        self.id = id_
        self.reload()

    def reload(self) -> None:
        if id_ := self.id:
            self._loading.run(lambda library: library.holdings.stored(id_), self._reloaded)

    def reanalyse(self) -> None:
        if analysis := self.analysis:
            self._think("Reading the article again…", lambda library: library.reanalyse(analysis.id))

    def judge(
        self,
        analysis: Analysis,
        hop: Hop,
        verdict: str | None,
        labels: Mapping[str, str],
        note: str | None = None,
    ) -> None:
        """It takes the article, as `correct` does, because another may have opened behind a form or menu."""
        self.desk.change(lambda library: library.judge(analysis, hop, verdict, labels, note))

    def correct(
        self,
        analysis: Analysis,
        job: Job[object],
        done: Callable[[object], object] = ignore,
        failed: Failed | None = None,
    ) -> None:
        """A correction of names shows at once. Their edges follow when the reader has looked again."""

        def corrected(result: object) -> None:
            done(result)
            self._reread(analysis.id)

        self.desk.change(job, corrected, failed)

    def _reread(self, id_: str) -> None:
        self._think("Reading the corrected names…", lambda library: library.corrections.reread(id_))

    def _catch_up(self, id_: str) -> None:
        def decide(is_due: bool) -> None:
            if is_due:
                self._reread(id_)

        self.desk.reads.run(lambda library: library.corrections.are_unread(id_), decide, ignore)

    def _think(self, doing: str, job: Job[object]) -> None:
        self.desk.thinking.run(self.desk.with_models(doing, job), lambda _: self.desk.changed.emit())

    def _is_newest(self, ticket: int) -> bool:
        self._shown = max(self._shown, ticket)
        return ticket == self._shown

    def _reloaded(self, analysis: Analysis | None) -> None:
        if analysis:
            if self.article is None:
                self._show_text(analysis.article)
            self._show(analysis)
        elif self.analysis:
            self._show_text(None)  # Deleted. Its id is kept, so that Undo puts it back on screen.

    def _show_text(self, article: Article | None) -> None:
        self._loading.drop()
        self._around.drop()
        self.article, self.analysis = article, None
        self.id = article_id(article) if article else self.id
        self.text_shown.emit(article)
        self.surrounded.emit(Surroundings())

    def _show(self, analysis: Analysis) -> None:
        def surroundings(library: Library) -> Surroundings:
            copies = library.holdings.copies(analysis.id)
            return Surroundings(library.cards(analysis), library.verdicts(analysis), copies)

        if self.analysis is None:
            self._catch_up(analysis.id)
        if analysis != self.analysis:
            self.analysis = analysis
            self.analysed.emit(analysis)
        self.refreshed.emit()
        self._around.run(surroundings, self.surrounded.emit)
