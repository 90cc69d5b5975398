"""The boxes and arrows of a map."""

import math
from collections.abc import Iterable
from typing import Any

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPainterPath, QPainterPathStroker, QPen
from PySide6.QtWidgets import QGraphicsItem, QStyleOptionGraphicsItem, QWidget

from newspath.captions import edge_sentence, standing
from newspath.theme import colours, origin_pen, tint, type_colour
from newspath.widgets.basics import tooltip
from newspath_engine import Edge, Node
from newspath_engine.library.web.layout import LABEL_SIZE, NODE_SIZE
from newspath_engine.library.web.phrases import is_passive

CENTRED = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
_LABEL_SIZES = (14, 13, 12, 11, 10)
_BOX = QRectF(-NODE_SIZE[0] / 2, -NODE_SIZE[1] / 2, *NODE_SIZE)


def _fitted(text: str, sizes: Iterable[int], room: QRectF, bold: bool = False) -> tuple[QFont, QRectF]:
    """The largest of the sizes at which the text fits, and the box that it then takes."""
    font = QFont()
    font.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    for size in sizes:
        font.setPixelSize(size)
        if room.contains(needed := QFontMetricsF(font).boundingRect(room, CENTRED, text)):
            break
    return font, needed.intersected(room)


def _shortened(caveat: str, label: str, period: str, room: QRectF) -> str:
    """The label gives way, because clipping would cut off the caveat above it and the period below."""
    font = QFont()
    font.setPixelSize(_LABEL_SIZES[-1])
    for words in (label, *(f"{label[:end].rstrip()}…" for end in range(min(len(label), 90), 0, -3))):
        text = f"{caveat}\n{words} {period}".strip()
        if room.contains(QFontMetricsF(font).boundingRect(room, CENTRED, text)):
            break
    return text


class NodeItem(QGraphicsItem):
    def __init__(self, node: Node) -> None:
        super().__init__()
        self.node = node
        self.arrows: list[EdgeItem] = []
        self._room = _BOX.adjusted(7, 2, -7, -2)
        self._font, _ = _fitted(node.label, (15, 14, 13, 12, 11, 10), self._room, node.chosen)
        self.setFlags(self.GraphicsItemFlag.ItemIsMovable | self.GraphicsItemFlag.ItemSendsGeometryChanges)
        self.setPos(node.x, node.y)
        self.setZValue(1)
        self.setCursor(Qt.CursorShape.SizeAllCursor)
        self.setToolTip(tooltip(f"{node.label}\nDouble-click for its page."))

    def boundingRect(self) -> QRectF:
        return _BOX.adjusted(-2, -2, 2, 2)

    def itemChange(self, change: QGraphicsItem.GraphicsItemChange, value: Any) -> Any:
        if change == self.GraphicsItemChange.ItemPositionHasChanged:
            for arrow in self.arrows:
                arrow.follow()
        return value

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        colour = type_colour(self.node.type)
        painter.setBrush(tint(colour, 0.22 if self.node.chosen else 0.08))
        painter.setPen(QPen(QColor(colour), 2.4 if self.node.chosen else 1))
        painter.drawRoundedRect(_BOX, 9, 9)
        painter.setPen(QColor(colours().ink))
        painter.setFont(self._font)
        painter.drawText(self._room, CENTRED, self.node.label)


class EdgeItem(QGraphicsItem):
    def __init__(self, edge: Edge, head: NodeItem, tail: NodeItem) -> None:
        super().__init__()
        hop = edge.hop
        self.edge, self._ends = edge, (tail, head) if is_passive(hop.relation, hop.label) else (head, tail)
        caveats = [hop.status.upper()] * (hop.status != "asserted") + ["DISPUTED"] * bool(
            edge.against or edge.denied_by
        )
        room = QRectF(-LABEL_SIZE[0] / 2 + 4, -LABEL_SIZE[1] / 2, LABEL_SIZE[0] - 8, LABEL_SIZE[1])
        self.text = _shortened(" ".join(caveats), hop.label, hop.period, room)
        self.font, self._words = _fitted(self.text, _LABEL_SIZES, room)
        self._line = QLineF()
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setToolTip(tooltip(f"{edge_sentence(edge)}\n{standing(hop)}"))
        for end in self._ends:
            end.arrows.append(self)
        self.follow()

    @property
    def label_box(self) -> QRectF:
        return self._words.adjusted(-4, 0, 4, 0).translated(self._line.center())

    def follow(self) -> None:
        self.prepareGeometryChange()
        start, end = (node.pos() for node in self._ends)
        way = end - start
        inset = 1 / max(abs(way.x()) / (_BOX.right() + 3), abs(way.y()) / (_BOX.bottom() + 3), 2)
        self._line = QLineF(start + way * inset, end - way * inset)

    def boundingRect(self) -> QRectF:
        line = QRectF(self._line.p1(), self._line.p2()).normalized()
        return line.adjusted(-12, -12, 12, 12).united(self.label_box)

    def shape(self) -> QPainterPath:
        line = QPainterPath(self._line.p1())
        line.lineTo(self._line.p2())
        outline, label = (
            QPainterPathStroker(QPen(Qt.GlobalColor.black, 16)).createStroke(line),
            QPainterPath(),
        )
        label.addRect(self.label_box)
        return outline.united(label)

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        pen, tip = origin_pen(self.edge.hop.origin), self._line.p2()
        angle = math.atan2(self._line.dy(), self._line.dx())

        def back(turn: float, length: float) -> QPointF:
            return tip - QPointF(math.cos(angle + turn), math.sin(angle + turn)) * length

        painter.setPen(pen)
        painter.drawLine(self._line.p1(), back(0, 9))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(pen.color())
        painter.drawPolygon([tip, back(0.42, 13), back(-0.42, 13)])
        painter.setBrush(QColor(colours().paper))
        painter.drawRoundedRect(self.label_box, 4, 4)
        is_plain = self.edge.hop.status == "asserted" and not (self.edge.against or self.edge.denied_by)
        painter.setPen(QColor(colours().ink if is_plain else colours().warning))
        painter.setFont(self.font)
        painter.drawText(self.label_box, CENTRED, self.text)
