"""The map with its legend and buttons."""

from collections.abc import Callable

from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from newspath.captions import ORIGIN_NAMES
from newspath.desk.desk import Desk
from newspath.map.view import MapView
from newspath.shell.exporting import Exporting
from newspath.theme import origin_pen
from newspath.widgets.basics import plain_label, say, small_button
from newspath.widgets.layouts import STRETCH, column, framed, refill, row
from newspath_engine import Map


class LegendEntry(QWidget):
    def __init__(self, origin: str) -> None:
        super().__init__()
        self._origin = origin
        self.setLayout(row(plain_label(ORIGIN_NAMES[origin], "muted", wrap=False), margins=(30, 0, 6, 0)))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(origin_pen(self._origin))
            painter.drawLine(2, self.height() // 2, 25, self.height() // 2)


class MapPane(QWidget):
    def __init__(self, desk: Desk, exporting: Exporting, close: Callable[[], object] | None = None) -> None:
        super().__init__()
        self._exporting = exporting
        self.view, self._legend, self.remark = MapView(), row(), plain_label(role="muted")
        self.remark.setContentsMargins(16, 12, 16, 0)
        self.view.entity_opened.connect(desk.go.entity)
        zooms = {
            "Zoom out": small_button("−", self.view.zoom_out),
            "Zoom in": small_button("+", self.view.zoom_in),
        }
        for name, button in zooms.items():
            button.setAccessibleName(name)
        self.export_button = small_button("Export…", self.export)
        buttons = [*zooms.values(), small_button("Fit", self.view.fit), self.export_button]
        buttons += [small_button("Close", close)] if close else []
        foot = framed(row(self._legend, STRETCH, *buttons, margins=(12, 5, 10, 5), spacing=4), "foot")
        self.setLayout(column(framed(column(self.remark, (self.view, 1)), "paper"), foot, spacing=0))
        self.show_map(None)

    def show_map(self, drawn: Map | None) -> None:
        self.view.show_map(drawn)
        used = {edge.hop.origin for edge in drawn.edges} if drawn else set()
        refill(self._legend, (LegendEntry(origin) for origin in ORIGIN_NAMES if origin in used))
        alone = ", ".join(node.label for node in drawn.unconnected) if drawn else ""
        self.say(alone and f"No meaningful connection was found for {alone}.")
        self.export_button.setEnabled(bool(drawn and drawn.nodes))

    def say(self, sentence: str) -> None:
        say(self.remark, sentence)

    def export(self) -> None:
        if self.view.nodes:
            self._exporting.map(self.view.arranged())
