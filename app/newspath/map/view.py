"""A map to pan, zoom and rearrange."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QResizeEvent, QTransform, QWheelEvent
from PySide6.QtWidgets import QFrame, QGraphicsScene, QGraphicsView

from newspath.captions import edge_sentence, standing
from newspath.map.items import EdgeItem, NodeItem
from newspath.widgets.basics import shortcut
from newspath_engine import Map

_NEAREST, _FARTHEST, _ZOOM_STEP = 3.0, 0.25, 1.25
_ROOM = 4000


class MapView(QGraphicsView):
    edge_chosen = Signal(object)
    entity_opened = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.setScene(QGraphicsScene(self))
        self.setAccessibleName("Map")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing)
        self.setDragMode(QGraphicsView.DragMode.ScrollHandDrag)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSceneRect(-_ROOM, -_ROOM, 3 * _ROOM, 3 * _ROOM)
        self.setAcceptDrops(False)
        self.setMinimumHeight(160)
        self.nodes: dict[str, NodeItem] = {}
        self.arrows: list[EdgeItem] = []
        self._untouched = True
        for key, action in (("+", self.zoom_in), ("=", self.zoom_in), ("-", self.zoom_out), ("0", self.fit)):
            shortcut(self, key, action)

    def show_map(self, drawn: Map | None) -> None:
        """After a verdict the same entities come again, and stay where the analyst put them."""
        places = {id_: item.pos() for id_, item in self.nodes.items()}
        for item in (*self.arrows, *self.nodes.values()):
            self.scene().removeItem(item)
        self.nodes = {node.id: NodeItem(node) for node in (drawn.nodes if drawn else ())}
        edges = drawn.edges if drawn else ()
        self.arrows = [EdgeItem(edge, self.nodes[edge.hop.head], self.nodes[edge.hop.tail]) for edge in edges]
        for item in (*self.arrows, *self.nodes.values()):
            self.scene().addItem(item)
        self.setAccessibleDescription(". ".join(f"{edge_sentence(e)}. {standing(e.hop)}" for e in edges))
        if places.keys() == self.nodes.keys() and not self._untouched:
            for id_, place in places.items():
                self.nodes[id_].setPos(place)
        else:
            self.fit()

    def arranged(self) -> Map:
        """As it now lies, for export."""
        bounds = self.scene().itemsBoundingRect()
        nodes = (
            replace(item.node, x=item.x() - bounds.left(), y=item.y() - bounds.top())
            for item in self.nodes.values()
        )
        return Map(tuple(nodes), tuple(arrow.edge for arrow in self.arrows), bounds.width(), bounds.height())

    def overlaps(self) -> int:
        boxes = [item.sceneBoundingRect() for item in self.nodes.values()]
        boxes += [arrow.label_box.adjusted(-8, -6, 8, 6) for arrow in self.arrows]
        return sum(one.intersects(other) for one, other in combinations(boxes, 2))

    def fit(self) -> None:
        bounds = self.scene().itemsBoundingRect().adjusted(-20, -16, 20, 16)
        room = QRectF(self.viewport().rect())
        scale = max(min(room.width() / bounds.width(), room.height() / bounds.height(), 1.0), _FARTHEST)
        self.setTransform(QTransform.fromScale(scale, scale))
        self.centerOn(bounds.center())
        self._untouched = True

    def zoom_in(self) -> None:
        self._zoom(_ZOOM_STEP, self.ViewportAnchor.AnchorViewCenter)

    def zoom_out(self) -> None:
        self._zoom(1 / _ZOOM_STEP, self.ViewportAnchor.AnchorViewCenter)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._zoom(_ZOOM_STEP ** (event.angleDelta().y() / 240), self.ViewportAnchor.AnchorUnderMouse)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._untouched:
            self.fit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if isinstance(item := self.itemAt(event.position().toPoint()), EdgeItem):
            self.edge_chosen.emit(item.edge)
        else:
            self._untouched = False
        super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        dragged = self.scene().mouseGrabberItem()
        super().mouseReleaseEvent(event)
        if isinstance(dragged, NodeItem):
            self._settle(dragged)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if isinstance(item := self.itemAt(event.position().toPoint()), NodeItem):
            self.entity_opened.emit(item.node.id)

    def _zoom(self, factor: float, anchor: QGraphicsView.ViewportAnchor) -> None:
        now, self._untouched = self.transform().m11(), False
        factor = min(max(now * factor, _FARTHEST), _NEAREST) / now
        self.setTransformationAnchor(anchor)
        self.scale(factor, factor)

    def _settle(self, node: NodeItem) -> None:
        """A box dropped on another, or on a label, slides to the nearest free spot."""
        dropped = node.pos()
        for shift in _outwards():
            node.setPos(dropped + shift)
            if not self.overlaps():
                return
        node.setPos(dropped)


def _outwards() -> Iterator[QPointF]:
    yield QPointF()
    for radius in range(20, 400, 20):
        for angle in (number * math.tau / 12 for number in range(12)):
            yield QPointF(math.cos(angle), math.sin(angle)) * radius
