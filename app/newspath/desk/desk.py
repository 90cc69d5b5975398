"""The library as the window sees it: lanes to run jobs on, and signals for what came of them."""

from collections.abc import Callable
from concurrent.futures import Future
from threading import Thread

from PySide6.QtCore import QObject, Signal

from newspath.desk.jobs import Failed, Job, Lane, Result, ignore
from newspath_engine import Action, Library


class Go(QObject):
    """Requests to show something in the place where it belongs."""

    article = Signal(str, object)  # its id, and the spans to light up
    entity = Signal(str)
    who_else = Signal(str)
    connections = Signal(object)  # entity ids
    search = Signal(str)  # for an entity
    review = Signal(str)  # an entity's edges
    links = Signal()
    inbox = Signal()
    sources = Signal()


class Desk(QObject):
    changed = Signal()
    grew = (
        Signal()
    )  # Articles came from the queue, which must not reorder a list that is being worked through.
    working = Signal(str, str, float)  # who, at what (empty when done), and the share (negative when unknown)
    models_ready = Signal(str)
    told = Signal(str)
    refused = Signal(str)
    crashed = Signal(object)
    closing = Signal()

    def __init__(self, open_library: Callable[[], Library]) -> None:
        super().__init__()
        self.go = Go(self)
        self._library: Future[Library] = Future()
        self._lanes: list[Lane] = []
        self._models_loaded = False
        # A slow search, download or model never holds up a list or a verdict.
        self.writes = self.new_lane(finishes=True)
        self.reads, self.searches, self.thinking = self.new_lane(), self.new_lane(), self.new_lane()
        self.lists = self.new_lane()
        self.exports = self.new_lane(finishes=True)
        Thread(target=self._open, args=(open_library,)).start()

    @property
    def busy(self) -> bool:
        return any(lane.busy for lane in self._lanes)

    def new_lane(self, finishes: bool = False) -> Lane:
        """Closing the window waits for a lane that `finishes`."""
        lane = Lane(self, self._library, finishes)
        lane.refused.connect(self.refused)
        lane.crashed.connect(self.crashed)
        self._lanes.append(lane)
        return lane

    def change(
        self, job: Job[Result], done: Callable[[Result], object] = ignore, failed: Failed | None = None
    ) -> None:
        """Panels hear of it only when it is on disk."""

        def saved(result: Result) -> None:
            done(result)
            self.changed.emit()

        def gave_up(sentence: str) -> None:
            (failed or self.refused.emit)(sentence)
            self.changed.emit()

        self.writes.run(job, saved, gave_up)

    def undo(self) -> None:
        self.change(
            lambda library: library.history.undo(), lambda step: self._stepped("undo", "Undone", step)
        )

    def redo(self) -> None:
        self.change(
            lambda library: library.history.redo(), lambda step: self._stepped("redo", "Redone", step)
        )

    def with_models(self, doing: str, job: Job[Result]) -> Job[Result]:
        """The job, once the models are there, with a line in the status bar meanwhile."""

        def work(library: Library) -> Result:
            who = str(id(work))
            try:
                self._load_models(library, who)
                self.working.emit(who, doing, -1)
                return job(library)
            finally:
                self.working.emit(who, "", -1)

        return work

    def close(self) -> None:
        self.closing.emit()
        for lane in self._lanes:
            lane.stop()
        if self._library.done() and not self._library.exception():
            self._library.result().close()

    def _open(self, open_library: Callable[[], Library]) -> None:
        try:
            self._library.set_result(open_library())
        except Exception as error:  # Every job raises it, and so reports it.
            self._library.set_exception(error)

    def _load_models(self, library: Library, who: str) -> None:
        if not self._models_loaded:
            self.working.emit(who, "Loading the models…", -1)
            with library.models_lock:
                library.models.load(
                    lambda name, share: self.working.emit(who, f"Downloading {name} (once only)…", share)
                )
            self._models_loaded = True
            self.models_ready.emit(library.models.device_name)

    def _stepped(self, verb: str, result: str, step: Action | None) -> None:
        self.told.emit(f"{result}: {step.description.lower()}." if step else f"There is nothing to {verb}.")
