"""The long jobs on graph sources: importing, removing and exporting, one at a time."""

from collections.abc import Callable
from threading import Event
from typing import Any

from PySide6.QtCore import QObject, Signal

from newspath.desk.desk import Desk
from newspath.desk.jobs import Cancelled, Result
from newspath_engine import Library
from newspath_engine.graph.catalogue import Source
from newspath_engine.graph.importing import ImportReport
from newspath_engine.graph.progress import Progress


class Graphs(QObject):
    changed = Signal()
    arrived = Signal(int)  # how many of the library's unknown names the graph may now identify

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._desk, self._lane = desk, desk.new_lane(finishes=True)
        self._cancelled, self.report = Event(), ""
        desk.closing.connect(self.cancel)

    @property
    def running(self) -> bool:
        return self._lane.busy

    def add(self, path: str, **options: Any) -> None:
        def imported(report: ImportReport) -> str:
            if not report.already_there:
                self._desk.searches.run(
                    lambda library: library.merges.proposed_links(limit=0).total, self.arrived.emit
                )
            bad = (f"Line {number}: {cause}" for number, cause in report.bad_lines[:20])
            return "\n".join([str(report), *report.notes, *bad])

        self._run(
            "Importing the graph…",
            "The import was cancelled; the library is as it was.",
            lambda library, progress: library.sources.add(path, progress, **options),
            imported,
        )

    def remove(self, source: Source) -> None:
        self._run(
            "Removing the source…",
            "The next import frees the rest of the removed source's space.",
            lambda library, progress: library.sources.remove(source.id, progress),
            lambda removed: f"Removed {removed.name}.",
        )

    def export(self, path: str, **options: Any) -> None:
        self._run(
            "Exporting the graph…",
            "The export was cancelled; nothing was written.",
            lambda library, progress: library.sources.export(path, progress, **options),
            str,
        )

    def cancel(self) -> None:
        self._cancelled.set()
        self._cancelled = Event()

    def _run(
        self,
        doing: str,
        if_cancelled: str,
        job: Callable[[Library, Progress], Result],
        worded: Callable[[Result], str],
    ) -> None:
        cancelled = self._cancelled

        def progress(share: float) -> None:
            if cancelled.is_set():
                raise Cancelled(if_cancelled)
            self._desk.working.emit("graphs", doing, share)

        def ended(report: str, failed: bool = False) -> None:
            self._desk.working.emit("graphs", "", -1)
            self.report = report
            self.changed.emit()
            is_refusal = failed and report != if_cancelled
            (self._desk.refused if is_refusal else self._desk.told).emit(report.partition("\n")[0])
            self._desk.changed.emit()

        self._desk.working.emit("graphs", doing, -1)
        self._lane.run(
            lambda library: job(library, progress),
            lambda result: ended(worded(result)),
            lambda sentence: ended(sentence, failed=True),
        )
        self.changed.emit()
