"""A path as arcs between mentions."""

from dataclasses import dataclass
from itertools import pairwise, product

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPainterPath, QPen

from newspath.theme import colours, origin_pen
from newspath_engine import Analysis, Mention, Path

_HALF_A_GAP, _CORNER = 5, 14.0
_SUREST_FIRST = ("confirmed", "graph", "text", "predicted", "asserted", "claimed", "denied")


@dataclass(frozen=True)
class Arc:
    upper: Mention
    lower: Mention
    hops: range
    """More than one where the path passes through entities that the article does not name."""
    origin: str
    status: str

    @property
    def badge(self) -> str:
        numbers = "·".join(str(number + 1) for number in self.hops)
        caveats = [word for word in (self.status, self.origin) if word in ("claimed", "denied", "predicted")]
        return " ".join([numbers, *caveats])


def plan_arcs(analysis: Analysis, path: Path) -> list[Arc]:
    """Each arc joins the mentions in its hop's evidence, or else the two nearest each other."""
    named = [number for number, entity in enumerate(path.entities) if entity in analysis.entities]
    arcs = []
    for here, there in pairwise(named):
        hop = path.hops[here]
        ends = []
        for mentions in (analysis.entities[path.entities[here]], analysis.entities[path.entities[there]]):
            cited = [m for m in mentions if any(start <= m.start < end for start, end in hop.evidence)]
            ends.append(cited or mentions[:50])
        nearest = min(product(*ends), key=lambda pair: abs(pair[0].start - pair[1].start))
        upper, lower = sorted(nearest, key=lambda mention: mention.start)
        # An arc over several hops is only as sure as the least sure of them.
        origin = max((each.origin for each in path.hops[here:there]), key=_SUREST_FIRST.index)
        status = max((each.status for each in path.hops[here:there]), key=_SUREST_FIRST.index)
        arcs.append(Arc(upper, lower, range(here, there), origin, status))
    return arcs


def draw_arc(
    painter: QPainter, arc: Arc, upper: QRectF, lower: QRectF, faint: bool, badges: list[QRectF]
) -> None:
    """`badges` are those already drawn; this arc's keeps clear of them and joins them."""
    # Two hops often meet at one mention, so each has its own side of it.
    curve = _curve(upper, lower, 0.28 if arc.hops[0] % 2 == 0 else 0.72)
    pen = origin_pen(arc.origin)
    painter.setOpacity(0.45 if faint else 0.9)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.setPen(pen)
    painter.drawPath(curve)

    painter.setOpacity(1)
    badge = QRectF(0, 0, 9 + 6 * len(arc.badge), 15)
    # Next to a mention there is room between the lines; halfway along, the badge would hide a word.
    badge.moveCenter(
        curve.pointAtPercent(0.5)
        if _same_line(upper, lower)
        else curve.pointAtPercent(0) + QPointF(0, _HALF_A_GAP)
    )
    while any(badge.intersects(other) for other in badges):
        badge.translate(6, 0)
    badges.append(badge)
    draw_badge(painter, badge, arc.badge, pen.color())


def draw_badge(painter: QPainter, badge: QRectF, words: str, colour: QColor) -> None:
    painter.setPen(QPen(QColor(colours().paper), 1))
    painter.setBrush(colour)
    painter.drawRoundedRect(badge, 7.5, 7.5)
    font = QFont()
    font.setPixelSize(10)
    font.setBold(True)
    painter.setFont(font)
    painter.drawText(badge, Qt.AlignmentFlag.AlignCenter, words)


def _same_line(upper: QRectF, lower: QRectF) -> bool:
    return abs(upper.top() - lower.top()) < 4


def _curve(upper: QRectF, lower: QRectF, along: float) -> QPainterPath:
    x = upper.left() + along * upper.width()
    end = QPointF(lower.left() + along * lower.width(), lower.top())
    if _same_line(upper, lower):
        start, lift = QPointF(x, upper.top()), QPointF(0, -9)
        controls = start + lift, end + lift
    else:
        start = QPointF(x, upper.bottom())
        if end.y() - start.y() > upper.height():
            return _elbow(start, end)
        drop = QPointF(0, max((end.y() - start.y()) * 0.6, 8))
        controls = start + drop, end - drop
    curve = QPainterPath(start)
    curve.cubicTo(*controls, end)
    return curve


def _elbow(start: QPointF, end: QPointF) -> QPainterPath:
    """Along the gap under its line and then straight down, since a slant would strike the words out."""
    gap, across = start.y() + _HALF_A_GAP, end.x() - start.x()
    turn = max(-_CORNER, min(across / 2, _CORNER))
    curve = QPainterPath(start)
    curve.quadTo(start.x(), gap, start.x() + turn, gap)
    curve.lineTo(end.x() - turn, gap)
    curve.quadTo(end.x(), gap, end.x(), gap + _CORNER)
    curve.lineTo(end)
    return curve
