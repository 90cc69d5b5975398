"""What the analyst has open. Panels ask it to act and listen to its signals; it never blocks."""

import logging
from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path
from threading import Event
from typing import TypeVar

from PySide6.QtCore import QObject, Signal

from newspath.jobs import Lane
from newspath_engine import Analysis, Article, Hop, Library, NewspathError, article_from_text, read_article
from newspath_engine.graph.importing import ImportReport

log = logging.getLogger(__name__)
Result = TypeVar("Result")


class Desk(QObject):
    articles_listed = Signal(object)
    text_shown = Signal(object)
    analysed = Signal(object)
    cards_ready = Signal(object)
    selected = Signal(object)
    connected = Signal(object)
    verdicts_listed = Signal(object)
    models_ready = Signal(str)
    working = Signal(str, float)  # what, and the share done (negative when unknown); empty when idle
    importing = Signal(bool)
    told = Signal(str)
    refused = Signal(str)

    def __init__(self, open_library: Callable[[], Library]) -> None:
        super().__init__()
        self.analysis: Analysis | None = None
        self.selection: tuple[str, ...] = ()
        self._open_library = open_library
        self._opened: Future[Library] = Future()
        self._cancelled = Event()
        # Results of a request that a later one has overtaken are dropped.
        self._opening = self._showing = self._asking = 0
        # A slow download or model never holds up a verdict.
        self._lanes = [Lane(self) for _ in range(4)]
        self._disk, self._input, self._models, self._imports = self._lanes
        for lane in self._lanes:
            lane.failed.connect(self._report)

    @property
    def busy(self) -> bool:
        return any(lane.busy for lane in self._lanes)

    def start(self, sources: list[str]) -> None:
        self._disk.run(self._start_library, lambda _: self._list_articles())
        for source in sources:
            self.open_source(source)
        # Queued behind the articles, so that their text is on screen before torch is imported.
        self._input.run(lambda: None, lambda _: self._on_models("", lambda _: None, lambda _: None))

    def close(self) -> None:
        self._cancelled.set()
        for lane in self._lanes:
            lane.stop(finish_jobs=lane in (self._disk, self._imports))
        if self._opened.done() and not self._opened.exception():
            self._library.close()

    def open_source(self, source: str) -> None:
        self._open(lambda: read_article(source))

    def open_text(self, text: str) -> None:
        self._open(lambda: article_from_text(text))

    def open_stored(self, article_id: str) -> None:
        self._opening = request = self._opening + 1

        def show(analysis: Analysis) -> None:
            if request == self._opening:
                self._show_text(analysis.article, request)
                self._show_analysis(analysis)

        self._disk.run(lambda: self._library.open(article_id), show)

    def reanalyse(self) -> None:
        def arrived(fresh: Analysis) -> None:
            if self.analysis and self.analysis.id == fresh.id:
                self._show_analysis(fresh)

        if analysis := self.analysis:
            self._on_models(
                "Reading the article again…", lambda library: library.reanalyse(analysis.id), arrived
            )

    def pick(self, entity: str) -> None:
        """A third click starts a new pair."""
        first = self.selection if len(self.selection) == 1 else ()
        self.select(*first, entity)

    def select(self, *entities: str) -> None:
        self.selection = tuple(dict.fromkeys(entities))
        if self.selection != entities:
            self.told.emit("That is the same entity; choose a different name.")
        self.selected.emit(self.selection)
        self._find_paths()

    def judge(self, hop: Hop, verdict: str | None) -> None:
        if self._imports.busy:
            self.told.emit("The verdict will be saved as soon as the import ends.")
        if analysis := self.analysis:
            self._disk.run(
                lambda: self._library.judge(analysis, hop, verdict),
                lambda _: self._verdicts_changed(),
                self._verdicts_changed,
            )

    def undo(self) -> None:
        def undone(edge: object) -> None:
            self.told.emit("Verdict undone." if edge else "There is no verdict to undo in this article.")
            self._verdicts_changed()

        if analysis := self.analysis:
            self._disk.run(lambda: self._library.undo(analysis), undone)

    def import_graph(self, folder: Path) -> None:
        def advance(share: float) -> None:
            if self._cancelled.is_set():
                raise NewspathError("The import was cancelled; the library is as it was.")
            self.working.emit("Importing the graph…", share)

        def ended(report: ImportReport | None = None) -> None:
            self.importing.emit(False)
            self.working.emit("", -1)
            if report:
                self.told.emit(str(report))
            if report and not report.already_there:
                self.reanalyse()

        self._cancelled.clear()
        self.importing.emit(True)
        self._imports.run(lambda: self._library.import_graph(folder, advance), ended, ended)

    def cancel_import(self) -> None:
        self._cancelled.set()

    @property
    def _library(self) -> Library:
        """For jobs only: it waits until the library is open."""
        return self._opened.result()

    def _start_library(self) -> None:
        try:
            self._opened.set_result(self._open_library())
        except Exception as error:
            self._opened.set_exception(error)
            raise

    def _open(self, read: Callable[[], Article]) -> None:
        self._opening = request = self._opening + 1

        def arrived(article: Article) -> None:
            if request > self._showing:
                self._show_text(article, request)
            self._on_models(
                "Reading the article…",
                lambda library: library.add(article),
                lambda analysis: self._analysis_arrived(analysis, request),
            )

        self.working.emit("Opening…", -1)
        self._input.run(read, arrived, self._rest)

    def _on_models(
        self,
        doing: str,
        job: Callable[[Library], Result],
        done: Callable[[Result], None],
        failed: Callable[[], None] = lambda: None,
    ) -> None:
        def work() -> Result:
            self.working.emit(doing or "Loading the models…", -1)
            models = self._library.models
            models.load(lambda name, share: self.working.emit(f"Downloading {name} (once only)…", share))
            self.models_ready.emit(models.device_name)
            self.working.emit(doing, -1)
            return job(self._library)

        def finished(result: Result) -> None:
            self._rest()
            done(result)

        def gave_up() -> None:
            self._rest()
            failed()

        self._models.run(work, finished, gave_up)

    def _rest(self) -> None:
        if not self._models.busy:
            self.working.emit("", -1)

    def _show_text(self, article: Article, request: int) -> None:
        self._showing, self.analysis = request, None
        self.select()
        self.text_shown.emit(article)

    def _analysis_arrived(self, analysis: Analysis, request: int) -> None:
        self._list_articles()
        if request == self._showing:
            self._show_analysis(analysis)

    def _show_analysis(self, analysis: Analysis) -> None:
        self.analysis = analysis
        self.analysed.emit(analysis)
        self.select(*(entity for entity in self.selection if entity in analysis.entities))
        self._about_article(lambda: self._library.cards(analysis), self.cards_ready.emit)
        self._list_verdicts()

    def _about_article(self, job: Callable[[], Result], done: Callable[[Result], None]) -> None:
        analysis = self.analysis
        self._disk.run(job, lambda result: done(result) if self.analysis is analysis else None)

    def _list_articles(self) -> None:
        self._disk.run(lambda: self._library.articles(), self.articles_listed.emit)

    def _list_verdicts(self) -> None:
        if analysis := self.analysis:
            self._about_article(lambda: self._library.verdicts(analysis), self.verdicts_listed.emit)

    def _verdicts_changed(self) -> None:
        self._list_verdicts()
        self._find_paths()

    def _find_paths(self) -> None:
        self._asking = request = self._asking + 1
        analysis, pair = self.analysis, self.selection
        if analysis is None or len(pair) < 2:
            return

        def wanted() -> bool:
            return request == self._asking

        self._on_models(
            "Finding the path…",
            lambda library: library.connect(analysis, pair[0], pair[1]) if wanted() else None,
            lambda connection: self.connected.emit(connection) if wanted() else None,
            lambda: self.select() if wanted() else None,
        )

    def _report(self, error: Exception) -> None:
        if isinstance(error, NewspathError):
            self.refused.emit(str(error))
        else:
            log.error("A background job failed", exc_info=error)
            self.refused.emit(f"Something unexpected went wrong ({type(error).__name__}).")
