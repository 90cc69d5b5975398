"""Starts the window."""

import os
import signal
import sys

from PySide6.QtWidgets import QApplication

from newspath.desk import Desk
from newspath.theme import apply_theme
from newspath.window import Window
from newspath_engine import Library


def run_window(library: str | None, sources: list[str]) -> None:
    app = QApplication(sys.argv[:1])
    app.setApplicationName("Newspath")
    apply_theme(app)
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    desk = Desk(lambda: Library(library))
    window = Window(desk)
    window.show()
    desk.start(sources)
    status = app.exec()
    # Every verdict is on disk by now. Python would also wait for a download or a model that is still loading.
    os._exit(status)
