"""Looks the open article's names up, as far as the engine's rules on privacy allow."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QObject, Signal

from newspath.desk.jobs import Cancelled, Latest
from newspath.desk.reading import Reading
from newspath_engine import Analysis, Library
from newspath_engine.graph.progress import Progress
from newspath_engine.library.sourcing.look_up import LookUpReport, LookUpState


@dataclass(frozen=True)
class Standing:
    state: LookUpState
    services: tuple[str, ...]
    names: tuple[str, ...]


class LookUp(QObject):
    updated = Signal()
    _arrived = Signal(object)

    def __init__(self, reading: Reading) -> None:
        super().__init__(reading)
        self.standing: Standing | None = None
        self._reading, self._desk = reading, reading.desk
        self._network, self._asking = self._desk.new_lane(), Latest(self._desk.reads, self)
        self._running: list[str] = []
        self._tried = self._closed = False
        reading.text_shown.connect(self._forget)
        reading.refreshed.connect(self._ask)
        self._arrived.connect(self._show_arrival)
        self._desk.closing.connect(self._close)

    @property
    def running(self) -> bool:
        return self._reading.id in self._running

    def run(self) -> None:
        """The analyst's own request, which is the only way that a private article's names are sent."""
        if (analysis := self._reading.analysis) and not self.running:
            self._errand(
                analysis,
                lambda library, progress: library.look_up.run(analysis, progress, self._arrived.emit),
            )

    def refresh(self, entity: str) -> None:
        def ended(report: LookUpReport) -> None:
            self._desk.told.emit(report.reason or "The entity's facts are up to date.")

        if analysis := self._reading.analysis:
            self._errand(
                analysis, lambda library, progress: library.look_up.refresh(analysis, entity, progress), ended
            )

    def _forget(self) -> None:
        self._asking.drop()
        self.standing, self._tried = None, False
        self.updated.emit()

    def _ask(self) -> None:
        def standing(library: Library) -> Standing:
            look_up = library.look_up
            services = tuple(source.name for source in look_up.services())
            return Standing(look_up.state(analysis), services, tuple(look_up.names(analysis)))

        if current := self._reading.analysis:
            analysis = current
            self._asking.run(standing, self._show)

    def _show(self, standing: Standing) -> None:
        self.standing, analysis = standing, self._reading.analysis
        is_due = standing.state.status in ("due", "incomplete") and not standing.state.private
        # Once for each opening: offline, every change would otherwise try again.
        if analysis and is_due and not self._tried and not self.running:
            self._tried = True
            self._errand(
                analysis,
                lambda library, progress: library.look_up.opened(analysis, progress, self._arrived.emit),
                while_open=True,
            )
        self.updated.emit()

    def _errand(
        self,
        analysis: Analysis,
        job: Callable[[Library, Progress], LookUpReport],
        done: Callable[[LookUpReport], None] = lambda _: None,
        while_open: bool = False,
    ) -> None:
        def progress(share: float) -> None:
            # Services allow few requests a minute, and those belong to the article being read.
            if self._closed or (while_open and self._reading.id != analysis.id):
                raise Cancelled
            self._desk.working.emit("look-up", "Looking up names…", share)

        def ended(report: LookUpReport | None = None, sentence: str = "") -> None:
            self._running.remove(analysis.id)
            self._desk.working.emit("look-up", "", -1)
            if report:
                done(report)
            if sentence:
                self._desk.told.emit(sentence)
            self._show_arrival()

        self._running.append(analysis.id)
        self.updated.emit()
        self._network.run(lambda library: job(library, progress), ended, lambda why: ended(sentence=why))

    def _show_arrival(self) -> None:
        self._desk.grew.emit()
        self._reading.reload()

    def _close(self) -> None:
        self._closed = True
