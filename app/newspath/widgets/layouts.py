"""Rows, columns, frames and splitters, written as expressions."""

from collections.abc import Iterable, Sequence
from itertools import islice

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLayout,
    QScrollArea,
    QSplitter,
    QVBoxLayout,
    QWidget,
)

from newspath.widgets.basics import plain_label

STRETCH = None
Part = QWidget | QLayout | tuple[QWidget | QLayout, int] | None
"""A widget or layout, perhaps with its share of the spare room, or STRETCH."""
Margins = tuple[int, int, int, int]
_SCREENFUL = 10


def row(*parts: Part, margins: Margins = (0, 0, 0, 0), spacing: int = 6) -> QBoxLayout:
    return _filled(QHBoxLayout(), parts, margins, spacing)


def column(*parts: Part, margins: Margins = (0, 0, 0, 0), spacing: int = 6) -> QBoxLayout:
    return _filled(QVBoxLayout(), parts, margins, spacing)


def framed(layout: QLayout, name: str = "") -> QFrame:
    """`name` chooses its look in theme.qss."""
    frame = QFrame()
    frame.setObjectName(name)
    frame.setLayout(layout)
    return frame


def split(name: str, *panes: tuple[QWidget, int], grows: int = -1, upright: bool = False) -> QSplitter:
    """Its sizes are remembered under the name. Unless one pane `grows`, all keep their shares."""
    splitter = QSplitter(childrenCollapsible=False, handleWidth=1)
    splitter.setObjectName(name)
    splitter.setOrientation(Qt.Orientation.Vertical if upright else Qt.Orientation.Horizontal)
    for pane, _ in panes:
        splitter.addWidget(pane)
    if grows >= 0:
        splitter.setStretchFactor(grows, 1)
    splitter.setSizes([size for _, size in panes])
    splitter.splitterMoved.connect(lambda: splitter.setProperty("moved", True))
    return splitter


def refill(layout: QLayout, widgets: Iterable[QWidget] = ()) -> None:
    """A generator is drawn on a screenful at a time, so that a hundred cards do not freeze the window."""

    def add_some() -> None:
        if layout.property("filling") == filling:
            _add_all(layout, some := list(islice(rest, most)))
            if len(some) == most:
                QTimer.singleShot(1, layout, add_some)

    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()
    rest, most = iter(widgets), None if isinstance(widgets, Sequence) else _SCREENFUL
    layout.setProperty("filling", filling := (layout.property("filling") or 0) + 1)
    add_some()


def _add_all(layout: QLayout, widgets: list[QWidget]) -> None:
    """Left to Qt, each would be shown by itself, and all the others laid out again every time."""
    holder = layout.parentWidget()
    outermost = (holder and holder.layout()) or layout
    outermost.setEnabled(False)
    for widget in widgets:
        layout.addWidget(widget)
        if holder and not widget.testAttribute(Qt.WidgetAttribute.WA_WState_ExplicitShowHide):
            widget.show()
    outermost.setEnabled(True)


def _filled(layout: QBoxLayout, parts: Iterable[Part], margins: Margins, spacing: int) -> QBoxLayout:
    layout.setContentsMargins(*margins)
    layout.setSpacing(spacing)
    for part in parts:
        item, share = part if isinstance(part, tuple) else (part, 0)
        if item is None:
            layout.addStretch(1)
        elif isinstance(item, QWidget):
            layout.addWidget(item, share)
        else:
            layout.addLayout(item, share)
    return layout


class Sheet(QScrollArea):
    """A scrolling column of cards. Lists of any length belong in a PagedList."""

    def __init__(self, name: str, look: str = "paper", margins: Margins = (28, 20, 28, 20)) -> None:
        super().__init__(widgetResizable=True)
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMinimumWidth(280)
        self.body = column(spacing=8)
        self.setWidget(framed(column(self.body, STRETCH, margins=margins), look))

    def fill(self, widgets: Iterable[QWidget], keep_place: bool = False) -> None:
        refill(self.body, widgets)
        if not keep_place:
            self.verticalScrollBar().setValue(0)

    def say(self, sentence: str) -> None:
        self.fill([plain_label(sentence, "muted")])
