"""A button that gives a verdict."""

from collections.abc import Callable

from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QPushButton

from newspath.widgets.basics import small_button


class _SingleClick(QPushButton):
    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """By the second click the next edge is under the pointer, and nobody has read it."""


def deciding_button(text: str, action: Callable[[], object]) -> QPushButton:
    return small_button(text, action, _SingleClick)
