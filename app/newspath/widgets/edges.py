"""Edges and routes as chains down the page, with the sentences behind them."""

from collections.abc import Iterable, Iterator

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QWidget

from newspath.captions import VERDICT_NAMES, counted, credit, dotted, edge_sentence, standing
from newspath.desk.go import Go
from newspath.theme import origin_pen, type_colour
from newspath.widgets.basics import Link, plain_label, quote_label
from newspath.widgets.layouts import column, framed
from newspath.wording import report_line
from newspath_engine import Citation, Edge, Route

_RAIL, _INDENT = 13, 28
_MOST_QUOTED = 2


class EntityDot(QWidget):
    def __init__(self, name: QWidget, kind: str = "", remark: str = "") -> None:
        super().__init__()
        self._name, self._kind = name, kind
        remarks = [plain_label(remark, "muted")] if remark else []
        self.setLayout(column(name, *remarks, margins=(_INDENT, 2, 0, 2), spacing=0))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(type_colour(self._kind)))
            painter.drawEllipse(QPointF(_RAIL, 2 + self._name.fontMetrics().height() / 2), 5.5, 5.5)


class Railed(QFrame):
    """Has its origin's line down the left side."""

    def __init__(self, origin: str) -> None:
        super().__init__()
        self._origin = origin
        self.body = column(margins=(_INDENT - 1, 6, 6, 8), spacing=4)
        self.setLayout(self.body)

    def mark_chosen(self, chosen: bool) -> None:
        self.setProperty("chosen", chosen)
        self.style().polish(self)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(origin_pen(self._origin))
            painter.drawLine(_RAIL, 3, _RAIL, self.height() - 3)


class EdgeCard(Railed):
    def __init__(self, go: Go, edge: Edge) -> None:
        super().__init__(edge.hop.origin)
        self.edge, names = edge, (edge.head_label, edge.tail_label)
        self.setObjectName("hop")
        self.setAccessibleName(f"{edge_sentence(edge)}. {standing(edge.hop)}")
        parts: list[QWidget] = [
            plain_label(edge_sentence(edge), "strong"),
            plain_label(standing(edge.hop), "muted"),
        ]
        if line := report_line(edge.hop):
            parts.append(plain_label(line, "quote"))
        parts += [quoted(go, citation, names) for citation in edge.support[:_MOST_QUOTED]]
        parts += [article_link(go, citation) for citation in edge.support[_MOST_QUOTED:]]
        if edge.against:
            parts.append(plain_label("Contradicted", "warning"))
            parts += [quoted(go, citation, names) for citation in edge.against[:_MOST_QUOTED]]
        if edge.denied_by:
            parts.append(plain_label(f"Denied by {edge.denied_by}", "warning"))
        if edge.rejected:
            parts.append(plain_label("You rejected it elsewhere", "warning"))
            parts += [article_link(go, citation) for citation in edge.rejected[:_MOST_QUOTED]]
        for part in parts:
            self.body.addWidget(part)


def article_link(go: Go, citation: Citation) -> Link:
    remarks = (
        "" if citation.status == "asserted" else citation.status,
        VERDICT_NAMES[citation.verdict].lower() if citation.verdict else "",
        f"and {counted(citation.copies, 'near copy', 'near copies')}" if citation.copies else "",
    )
    article = citation.article
    return Link(
        dotted(article.title, credit(article), *remarks),
        lambda: go.article.emit(article.id, citation.evidence),
    )


def quoted(go: Go, citation: Citation, names: Iterable[str], role: str = "quote") -> QWidget:
    quote = [quote_label(citation.quote, names, role)] if citation.quote else []
    note = [plain_label(f"Your note: {citation.note}", "muted")] if citation.note else []
    return framed(column(*quote, article_link(go, citation), *note, margins=(0, 2, 0, 4), spacing=2))


def route_chain(go: Go, route: Route) -> QWidget:
    def dot(entity: str, label: str) -> QWidget:
        name = Link(label, lambda: go.entity.emit(entity))
        name.setProperty("role", "name")
        return EntityDot(name)

    def parts() -> Iterator[QWidget]:
        for number, (entity, label) in enumerate(zip(route.entities, route.labels, strict=True)):
            yield dot(entity, label)
            yield from (EdgeCard(go, edge) for edge in route.edges[number : number + 1])

    return framed(column(*parts(), spacing=0))
