"""Runs `newspath` as typed, and prints the time when an article's text has been painted."""

import os
import sys
import time
from collections.abc import Callable

from PySide6.QtCore import QTimer
from PySide6.QtGui import QPaintEvent

from newspath.cli import main
from newspath.reading.page import Page


def when_text_is_painted(action: Callable[[], object]) -> None:
    def paint(page: Page, event: QPaintEvent) -> None:
        unwatched(page, event)
        if waiting and not page.document().isEmpty():
            QTimer.singleShot(0, waiting.pop())

    unwatched, waiting = Page.paintEvent, [action]
    Page.paintEvent = paint  # type: ignore[method-assign, assignment]


def _report() -> None:
    print(f'{{"painted": {time.time()}}}', flush=True)
    os._exit(0)


if __name__ == "__main__":
    when_text_is_painted(_report)
    sys.exit(main())
