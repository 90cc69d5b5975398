"""The library as the window sees it: lanes to run jobs on, and signals for what came of them."""

import logging
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from functools import partial
from threading import Lock, Thread, get_ident

from PySide6.QtCore import QObject, Qt, Signal

from newspath.desk import native
from newspath.desk.go import Go
from newspath.desk.jobs import Failed, Job, Lane, Result, ignore
from newspath_engine import Action, Backups, Library, NewspathError, UnusableLibrary

_DEVICE_LOG = logging.getLogger("newspath_engine.models.device")


class _Relay(logging.Handler):
    def __init__(self, tell: Callable[[str], object]) -> None:
        super().__init__(logging.WARNING)
        self._tell = tell

    def emit(self, record: logging.LogRecord) -> None:
        self._tell(record.getMessage())


class Desk(QObject):
    changed = Signal()
    grew = Signal()  # in the background, which must not reorder a list that is being worked through
    working = Signal(str, str, float)  # who, at what (empty when done), and the share (negative when unknown)
    device_named = Signal(str)
    told = Signal(str)
    refused = Signal(str)
    offered = Signal(str, str, object)  # a sentence, the words on its button, and what that does
    crashed = Signal(object)
    unusable = Signal(object)
    closing = Signal()
    _noticed = Signal(object)  # a sentence or a refusal, perhaps before there is a window to show it

    def __init__(self, open_library: Callable[[], Library], first: Callable[[], str] = str) -> None:
        """`first` runs before the library is opened, and gives a sentence to show."""
        super().__init__()
        self.go = Go(self)
        self._open_library = open_library
        self._noticed.connect(self._notice, Qt.ConnectionType.QueuedConnection)
        self._library: Future[Library] = Future()
        self._lanes: list[Lane] = []
        self._models_loaded, self._loading = False, Lock()
        self._closer, self._device_trouble = Thread(target=self._let_go), _Relay(self._noticed.emit)
        _DEVICE_LOG.addHandler(self._device_trouble)
        # A slow search, download or model never holds up a list or a verdict.
        self.writes = self.new_lane(finishes=True)
        self.reads, self.searches, self.thinking = self.new_lane(), self.new_lane(), self.new_lane()
        self.lists, self.clicks = self.new_lane(), self.new_lane()
        self.exports = self.new_lane(finishes=True)
        Thread(target=self._open, args=(first,)).start()

    @property
    def busy(self) -> bool:
        return any(lane.busy for lane in self._lanes)

    def new_lane(self, finishes: bool = False) -> Lane:
        """Closing the window waits for a lane that `finishes`."""
        lane = Lane(self, self._library, finishes)
        lane.refused.connect(self.refused)
        lane.crashed.connect(self.crashed)
        lane.unusable.connect(self.unusable)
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
            self._load_models(library)
            with self.saying(doing):
                try:
                    return job(library)
                finally:
                    self.device_named.emit(library.models.device_name)  # A GPU can fail in any job.

        return work

    @contextmanager
    def saying(self, doing: str) -> Iterator[Callable[[str, float], None]]:
        """A line in the status bar for as long as the block runs, and the means to add a share to it."""
        who = f"thread {get_ident()}"
        self.working.emit(who, doing, -1)
        try:
            yield partial(self.working.emit, who)
        finally:
            self.working.emit(who, "", -1)

    def backups(self, job: Callable[[Backups], Result], done: Callable[[Result], object]) -> None:
        """Also for a library that did not open."""
        error = self._library.exception() if self._library.done() else None
        if isinstance(error, UnusableLibrary):
            path = error.path
            self.lists.run_alone(lambda: job(Backups(path)), done)
        else:
            self.lists.run(lambda library: job(library.backups), done)

    def successor(self, first: Callable[[], str]) -> "Desk":
        """For a closed desk: a new one, which does `first` once this one has let go of the library."""

        def when_free() -> str:
            for lane in self._lanes:
                lane.join()
            self.wait_until_closed()
            if not self._library.exception():
                self._library.result().close()  # Again, for the connections that those jobs opened.
            return first()

        def reopen() -> Library:
            library = self._open_library()
            if self._models_loaded:  # A second set would double the memory in use.
                library.models = self._library.result().models
            return library

        return Desk(reopen, when_free)

    def close(self) -> None:
        """Returns at once. Verdicts, exports and a backup that are under way finish in the background."""
        if self._closer.ident is None:
            self.closing.emit()
            _DEVICE_LOG.removeHandler(self._device_trouble)
            for lane in self._lanes:
                lane.stop()
            self._closer.start()

    def wait_until_closed(self) -> None:
        self._closer.join()

    def _let_go(self) -> None:
        for lane in self._lanes:
            if lane.finishes:
                lane.join()
        if not self._library.exception():
            self._library.result().close()

    def _notice(self, news: str | NewspathError) -> None:
        if isinstance(news, UnusableLibrary):
            self.unusable.emit(news)
        elif news:
            self.refused.emit(str(news))

    def _open(self, first: Callable[[], str]) -> None:
        try:
            self._noticed.emit(first())
            library = self._open_library()
            library.daily_backup.on_trouble(self._noticed.emit)
            self._library.set_result(library)
        except Exception as error:  # Every job raises it, and so reports it.
            self._library.set_exception(error)

    def _load_models(self, library: Library) -> None:
        if not self._models_loaded:
            with self.saying("Loading the models…") as say, self._loading:
                native.load_in_background()
                library.models.load(lambda name, share: say(f"Downloading {name} (once only)…", share))
            self._models_loaded = True

    def _stepped(self, verb: str, result: str, step: Action | None) -> None:
        self.told.emit(f"{result}: {step.description.lower()}." if step else f"There is nothing to {verb}.")
