"""Runs `newspath` as typed, and prints the times when the text and then the controls have been painted."""

import os
import sys
import time
from collections.abc import Callable

from PySide6.QtCore import QTimer
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QApplication

from newspath.cli import main
from newspath.launch import Launch
from newspath.reading.page import Page
from newspath.window import Window


def when_text_is_painted(action: Callable[[], object]) -> None:
    def paint(page: Page, event: QPaintEvent) -> None:
        unwatched(page, event)
        if waiting and not page.document().isEmpty():
            QTimer.singleShot(0, waiting.pop())

    unwatched, waiting = Page.paintEvent, [action]
    Page.paintEvent = paint  # type: ignore[method-assign, assignment]


def running_launch() -> Launch:
    (window,) = (each for each in QApplication.topLevelWidgets() if isinstance(each, Window))
    (launch,) = window.findChildren(Launch)
    return launch


def _await_controls() -> None:
    def report() -> None:
        print(f'{{"painted": {painted}, "furnished": {time.time()}}}', flush=True)
        os._exit(0)

    painted, launch = time.time(), running_launch()
    if launch.workspace:
        report()
    launch.furnished.connect(lambda _: when_text_is_painted(report))


if __name__ == "__main__":
    when_text_is_painted(_await_controls)
    sys.exit(main())
