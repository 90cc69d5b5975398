"""The one way off the window's thread."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

Result = TypeVar("Result")


class Lane(QObject):
    """Runs jobs one after another on its own thread, and reports on the window's."""

    failed = Signal(object)
    _finished = Signal(object, object, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._executor = ThreadPoolExecutor(1)
        self._pending: set[Future[Any]] = set()
        self._finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return bool(self._pending)

    def run(
        self,
        job: Callable[[], Result],
        done: Callable[[Result], None],
        failed: Callable[[], None] = lambda: None,
    ) -> None:
        future = self._executor.submit(job)
        self._pending.add(future)
        future.add_done_callback(lambda _: self._finished.emit(future, done, failed))

    def stop(self, finish_jobs: bool) -> None:
        """No further result is reported."""
        self._pending.clear()
        self._executor.shutdown(wait=finish_jobs, cancel_futures=not finish_jobs)

    def _deliver(self, future: Future[Any], done: Callable[[Any], None], failed: Callable[[], None]) -> None:
        if future not in self._pending:
            return
        self._pending.remove(future)
        if error := future.exception():
            failed()
            self.failed.emit(error)
        else:
            done(future.result())
