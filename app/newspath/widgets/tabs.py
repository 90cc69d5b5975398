"""Tabs, and pages for them that are filled when first needed."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QStackedWidget, QTabBar, QWidget

from newspath.widgets.layouts import STRETCH, Part, column, framed, row


class Tabs(QWidget):
    def __init__(
        self, name: str, pages: dict[str, QWidget], *beside: Part, below: QWidget | None = None
    ) -> None:
        super().__init__()
        self.bar = QTabBar(drawBase=False, expanding=False, usesScrollButtons=False)
        self.bar.setAccessibleName(name)
        self.bar.setElideMode(Qt.TextElideMode.ElideNone)
        self.pages, self._stack = pages, QStackedWidget()
        for title, page in pages.items():
            self.bar.addTab(title)
            self._stack.addWidget(page)
        self.bar.currentChanged.connect(self._turn)
        top = framed(row(self.bar, STRETCH, *beside, margins=(8, 0, 10, 0)), "bar")
        self.setLayout(column(top, *filter(None, [below]), (self._stack, 1), spacing=0))
        self.setFocusProxy(self.current)

    @property
    def current(self) -> QWidget:
        return list(self.pages.values())[self._stack.currentIndex()]

    def show_count(self, page: QWidget, count: int) -> None:
        number = self._stack.indexOf(page)
        self.bar.setTabText(number, list(self.pages)[number] + (f"  {count:,}" if count else ""))

    def _turn(self, number: int) -> None:
        by_arrow_keys = self.bar.hasFocus()
        self._stack.setCurrentIndex(number)
        self.setFocusProxy(self.current)
        if not by_arrow_keys:
            self.current.setFocus()


class Deferred(QWidget):
    """Calls `fill` as it comes into view, which must see that it holds its widget."""

    def __init__(self, fill: Callable[[], object]) -> None:
        super().__init__()
        self._fill, self._body = fill, column()
        self.setLayout(self._body)

    def hold(self, widget: QWidget) -> None:
        self._body.addWidget(widget)
        self.setFocusProxy(widget)
        widget.show()

    def showEvent(self, event: QShowEvent) -> None:
        self._fill()


def bring_forward(page: QWidget) -> None:
    """Turns every set of tabs around it to the right page."""
    ancestor = page.parentWidget()
    while ancestor:
        if isinstance(ancestor, Tabs):
            holds = [each.isAncestorOf(page) for each in ancestor.pages.values()]
            ancestor.bar.setCurrentIndex(holds.index(True))
        ancestor = ancestor.parentWidget()
    page.setFocus()
