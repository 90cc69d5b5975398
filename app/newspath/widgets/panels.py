"""Panels that keep up with the library, and tabs to put them in."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QStackedWidget, QTabBar, QWidget

from newspath.desk.desk import Desk
from newspath.widgets.basics import STRETCH, Part, column, framed, row


class LivePanel(QWidget):
    """Refreshes when the library changes, or if hidden then, when it is next shown."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk, self._stale = desk, True
        desk.changed.connect(self.catch_up)
        desk.grew.connect(self._grew)

    def refresh(self) -> None:
        raise NotImplementedError

    def follow_growth(self) -> None:
        """Articles or facts have arrived in the background while the panel is in view."""
        self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if self._stale:
            self._stale = False
            self.refresh()

    def catch_up(self) -> None:
        self._stale = not self.isVisible()
        if not self._stale:
            self.refresh()

    def _grew(self) -> None:
        self._stale = True
        if self.isVisible():
            self.follow_growth()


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


def bring_forward(page: QWidget) -> None:
    """Turns every set of tabs around it to the right page."""
    ancestor = page.parentWidget()
    while ancestor:
        if isinstance(ancestor, Tabs):
            holds = [each.isAncestorOf(page) for each in ancestor.pages.values()]
            ancestor.bar.setCurrentIndex(holds.index(True))
        ancestor = ancestor.parentWidget()
    page.setFocus()
