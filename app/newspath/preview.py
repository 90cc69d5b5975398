"""What the window shows while the rest of the program loads: the text, just where it is going to be."""

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QWidget

from newspath.reading.page import Page
from newspath.reading.proportions import masthead_height, reading_columns
from newspath.widgets.layouts import column, framed
from newspath.widgets.tabs import Tabs
from newspath.window import Window

PLACES = ("Read", "Review", "Search", "Explore", "Inbox", "Sources")
MENUS = ("&File", "&Edit", "&Article", "&View", "&Help")


class _FirstPage(Page):
    painted = Signal()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.document().isEmpty():
            QTimer.singleShot(0, self, self.painted.emit)


class Preview(QWidget):
    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self.page = _FirstPage()
        self.page.set_size(window.look.size)
        self.painted = self.page.painted
        paper = framed(column(self.page, margins=(0, masthead_height(), 0, 0)), "paper")
        pages = {title: QWidget() for title in PLACES}
        pages["Read"].setLayout(column(reading_columns(QWidget(), paper, QWidget())))
        places = Tabs("Places", pages)
        places.bar.setObjectName("places")
        places.bar.setEnabled(False)
        self.setLayout(column(places))
        window.restore_splitters(self)
        for title in MENUS:
            window.menuBar().addAction(title).setEnabled(False)
        window.statusBar().setSizeGripEnabled(False)
        window.statusBar().showMessage("Opening…")
