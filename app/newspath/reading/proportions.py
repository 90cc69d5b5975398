"""The sizes that the reading place shares with its preview, so that the text does not jump."""

from PySide6.QtGui import QFont, QFontMetrics
from PySide6.QtWidgets import QSplitter, QWidget

from newspath.widgets.layouts import split


def reading_columns(shelf: QWidget, article: QWidget, panel: QWidget) -> QSplitter:
    return split("read", (shelf, 240), (article, 740), (panel, 380), grows=1)


def masthead_height() -> int:
    """Room for a button, which comes and goes."""
    return QFontMetrics(QFont()).height() + 16
