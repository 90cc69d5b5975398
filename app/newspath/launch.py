"""Starts the window."""

import os
import signal
import sys
from collections.abc import Sequence
from pathlib import Path

from platformdirs import user_config_path, user_log_path
from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QApplication

from newspath.desk.desk import Desk
from newspath.window import Window
from newspath_engine import Library


def run_window(library: str | None, sources: list[str]) -> None:
    app = QApplication(sys.argv[:1])
    app.setApplicationName("Newspath")
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    # One frame calls into Python many times, and each call may wait this long for a busy job to let go.
    sys.setswitchinterval(0.0005)
    chosen = os.environ.get("NEWSPATH_SETTINGS")
    folder = Path(chosen or user_config_path("newspath", False))
    settings = QSettings(str(folder / "window.ini"), QSettings.Format.IniFormat)
    log = Path(chosen or user_log_path("newspath", False)) / "newspath.log"
    windows = []

    def show(desk: Desk, opened: Sequence[str] = ()) -> None:
        windows.append(window := Window(desk, settings, log))
        window.faults.catch_everything()
        window.restoring.handed_over.connect(show)
        window.show()
        window.start(opened)

    show(Desk(lambda: Library(library)), sources)
    status = app.exec()
    # Every verdict is on disk by now. Python would also wait for a download or a model that is still loading.
    os._exit(status)
