"""The one way off the window's thread."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal
from shiboken6 import isValid

from newspath_engine import Library, NewspathError, UnusableLibrary

Result = TypeVar("Result")
Job = Callable[[Library], Result]
Failed = Callable[[str], object]
"""Takes the sentence that says why, and shows it in place of the banner."""


class Cancelled(NewspathError):
    """Raised from a job's progress callback to end it."""


def ignore(_: object) -> None:
    pass


class Lane(QObject):
    """Runs jobs one after another on its own thread, and reports on the window's."""

    refused = Signal(str)
    crashed = Signal(object)
    unusable = Signal(object)
    gave_up = Signal()  # on any job, however that was reported
    idle = Signal()
    _finished = Signal(object, object, object)

    def __init__(self, parent: QObject, library: "Future[Library]", finishes: bool) -> None:
        super().__init__(parent)
        self._library, self.finishes = library, finishes
        self._executor = ThreadPoolExecutor(1)
        self._pending: set[Future[Any]] = set()
        self._stopped = False
        self._finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return bool(self._pending)

    def run(
        self, job: Job[Result], done: Callable[[Result], object] = ignore, failed: Failed | None = None
    ) -> None:
        self.run_alone(lambda: job(self._library.result()), done, failed)

    def run_alone(
        self, job: Callable[[], Result], done: Callable[[Result], object], failed: Failed | None = None
    ) -> None:
        """For a job that needs no library."""
        if self._stopped:
            return
        future = self._executor.submit(job)
        self._pending.add(future)

        def report(_: object) -> None:
            if not self._stopped:
                self._finished.emit(future, done, failed)

        future.add_done_callback(report)

    def stop(self) -> None:
        """No further result is reported. A lane that `finishes` still runs the jobs that it has."""
        self._stopped = True
        self._pending.clear()
        self._executor.shutdown(wait=False, cancel_futures=not self.finishes)

    def join(self) -> None:
        """Waits, after `stop`, for its last job."""
        self._executor.shutdown()

    def _deliver(self, future: Future[Any], done: Callable[[Any], object], failed: Failed | None) -> None:
        if future not in self._pending:
            return
        self._pending.remove(future)
        try:
            if error := future.exception():
                self._report(error, failed)
            else:
                done(future.result())
        finally:  # The queue and quitting wait for this, even if showing the result went wrong.
            if not self._pending:
                self.idle.emit()

    def _report(self, error: BaseException, failed: Failed | None) -> None:
        self.gave_up.emit()
        if isinstance(error, NewspathError):
            (failed or self.refused.emit)(str(error))
            if isinstance(error, UnusableLibrary):
                self.unusable.emit(error)
        else:
            self.crashed.emit(error)
            (failed or ignore)("Something unexpected went wrong.")


class Latest:
    """Questions of which only the newest matters. The others are skipped, or their answers dropped."""

    def __init__(self, lane: Lane, owner: QObject) -> None:
        self._lane, self._owner = lane, owner
        self._asked = self._answered = 0

    @property
    def waiting(self) -> bool:
        return self._answered != self._asked

    def run(self, job: Job[Result], done: Callable[[Result], object], failed: Failed | None = None) -> None:
        self._asked = request = self._asked + 1

        def answer(show: Callable[[Any], object]) -> Callable[[Any], None]:
            def unless_overtaken(result: Any) -> None:
                if request == self._asked and isValid(self._owner):
                    self._answered = request
                    show(result)

            return unless_overtaken

        self._lane.run(
            lambda library: job(library) if request == self._asked else None,
            answer(done),
            answer(failed or self._lane.refused.emit),
        )

    def drop(self) -> None:
        self._answered = self._asked = self._asked + 1

    def progress(self) -> Callable[[float], None]:
        """For the next job: it ends that job early once another has overtaken it."""
        request = self._asked + 1

        def check(_: float) -> None:
            if request != self._asked:
                raise Cancelled

        return check
