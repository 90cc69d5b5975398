"""Reports an unexpected error, in a dialog and a log that never hold an article's words.

Messages are left out altogether: an exception's, and a log record's, can quote text or SQL parameters.
"""

import logging
import sys
import threading
import traceback
from contextlib import suppress
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path

from PySide6 import __version__ as qt_version
from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QFontDatabase, QGuiApplication
from PySide6.QtWidgets import QDialog, QPlainTextEdit, QWidget

from newspath.widgets.basics import plain_label, small_button
from newspath.widgets.layouts import STRETCH, column, row

_LARGEST_LOG = 1_000_000


def versions() -> str:
    from importlib.metadata import version  # slow to import, and not needed to show the window

    return f"Newspath {version('newspath')}, Qt {qt_version}, Python {sys.version.split()[0]}, {sys.platform}"


def outline(error: BaseException | None) -> str:
    """The kind of each error in the chain, and the lines of our code and others' that it passed through."""
    chain: list[BaseException] = []
    while error is not None and error not in chain:
        chain.append(error)
        error = error.__cause__ or error.__context__
    lines = []
    for link in chain:
        kind, code = type(link), getattr(link, "sqlite_errorname", None) or getattr(link, "errno", None)
        lines.append(f"{kind.__module__}.{kind.__qualname__}" + (f" ({code})" if code else ""))
        lines += [
            f"  {'/'.join(Path(frame.filename).parts[-3:])}:{frame.lineno} in {frame.name}"
            for frame in traceback.extract_tb(link.__traceback__)
        ]
    return "\n".join(lines)


class FaultLog(logging.Handler):
    def __init__(self, path: Path) -> None:
        super().__init__(logging.WARNING)
        self.path = path

    def emit(self, record: logging.LogRecord) -> None:
        where = f"{record.levelname} from {record.name}:{record.lineno}"
        self.write(f"{where}\n{outline(record.exc_info[1] if record.exc_info else None)}")

    def write(self, entry: str) -> None:
        # A full disk is a likely cause of the error, and must not hide it.
        with suppress(OSError):
            self.path.parent.mkdir(parents=True, exist_ok=True)
            if self.path.exists() and self.path.stat().st_size > _LARGEST_LOG:
                self.path.replace(self.path.with_suffix(".old"))
            with self.path.open("a", encoding="utf-8") as file:
                file.write(f"{datetime.now(UTC):%Y-%m-%d %H:%M:%S} {entry.strip()}\n")


class FaultDialog(QDialog):
    def __init__(self, window: QWidget, log: Path) -> None:
        super().__init__(window)
        self.setWindowTitle("Something Went Wrong")
        self.details = QPlainTextEdit(readOnly=True, lineWrapMode=QPlainTextEdit.LineWrapMode.NoWrap)
        self.details.setAccessibleName("Details")
        self.details.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.copy = small_button(
            "Copy details", lambda: QGuiApplication.clipboard().setText(self.details.toPlainText())
        )
        advice = (
            "That step did not finish, but what you had saved is safe and you can go on working. The details "
            f"hold no article text, so you can send them with a report. They are also in {log}."
        )
        heading = plain_label("Newspath ran into an unexpected error", "name")
        buttons = row(self.copy, STRETCH, small_button("Close", self.accept))
        self.setLayout(
            column(heading, plain_label(advice), self.details, buttons, margins=(18, 16, 18, 14), spacing=10)
        )
        self.resize(640, 400)


class Faults(QObject):
    repeated = Signal(str)
    _happened = Signal(str)

    def __init__(self, window: QWidget, log: Path) -> None:
        super().__init__(window)
        self._window, self._log, self._seen = window, FaultLog(log), set[str]()
        self._happened.connect(self._show, Qt.ConnectionType.QueuedConnection)

    @cached_property
    def dialog(self) -> FaultDialog:
        return FaultDialog(self._window, self._log.path)

    def catch_everything(self) -> None:
        """For the whole process: errors in the window's own code, in other threads, and in logs."""
        sys.excepthook = lambda _, error, __: self.report(error)
        threading.excepthook = lambda failure: self.report(failure.exc_value)
        logging.getLogger().addHandler(self._log)

    def report(self, error: BaseException | None) -> None:
        self._happened.emit(f"{versions()}\n{outline(error)}")

    def _show(self, details: str) -> None:
        # An error in painting comes back with every frame, and must not bury the window in dialogs.
        if details not in self._seen:
            self._seen.add(details)
            self._log.write(details)
            self.dialog.details.setPlainText(details)
            self.dialog.show()
        else:
            self.repeated.emit("The same unexpected error happened again.")
