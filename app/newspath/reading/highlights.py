"""Paints the highlights, the lit sentences and the path over the page."""

from bisect import bisect_left
from collections.abc import Sequence

from PySide6.QtCore import QPoint, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen

from newspath.reading.arcs import Arc, draw_arc, draw_badge, plan_arcs
from newspath.reading.page import Page
from newspath.theme import colours, tint, type_colour
from newspath_engine import Analysis, Article, Mention, Path
from newspath_engine.articles import Span

_LONGEST_MENTION = 200


class HighlightedPage(Page):
    def __init__(self) -> None:
        super().__init__()
        self.arcs: list[Arc] = []
        self.evidence: tuple[Span, ...] = ()
        self.found: Sequence[Span] = ()
        self.hovered: Mention | None = None
        self.focused: Mention | None = None
        self.by_keyboard = False
        self.hinted: tuple[Mention, ...] = ()
        self._analysis: Analysis | None = None
        self._selection: tuple[str, ...] = ()
        self._path: Path | None = None
        self._hop = -1

    @property
    def mentions(self) -> tuple[Mention, ...]:
        return self._analysis.mentions if self._analysis else ()

    def show_text(self, article: Article | None) -> None:
        self._analysis = self.focused = self.hovered = None
        self.set_article(article)
        self.show_path(None)

    def show_analysis(self, analysis: Analysis) -> None:
        self._analysis, self.hovered = analysis, None
        self.focused = next((m for m in self.mentions if self.focused and m.end > self.focused.start), None)
        self.show_path(None)

    def show_selection(self, entities: tuple[str, ...]) -> None:
        self._selection = entities
        self.show_path(None)
        for mention in self._hints_left()[:1] if len(entities) == 1 else ():
            self.reveal((mention.start, mention.end))

    def point_at(self, mentions: tuple[Mention, ...]) -> None:
        self.hinted = mentions
        self.viewport().update()

    def show_path(self, path: Path | None) -> None:
        is_new = path and (self._path is None or path.entities != self._path.entities)
        self._path, self._hop, self.evidence = path, -1, ()
        self.arcs = plan_arcs(self._analysis, path) if path and self._analysis else []
        if self.arcs and is_new:
            self.reveal((min(arc.upper.start for arc in self.arcs), max(arc.lower.end for arc in self.arcs)))
        self.viewport().update()

    def light(self, evidence: tuple[Span, ...], hop: int = -1) -> None:
        self._hop, self.evidence = hop, evidence
        if evidence:
            self.reveal(evidence[-1])
        self.viewport().update()

    def highlight_boxes(self, mention: Mention) -> list[QRectF]:
        return [box.adjusted(-1.5, 0.5, 1.5, -0.5) for box in self.boxes((mention.start, mention.end))]

    def mention_at(self, point: QPoint) -> Mention | None:
        offset = self.offset_at(point)
        nearby = self._mentions_near(offset, offset)
        return next((m for m in nearby if any(box.contains(point) for box in self.highlight_boxes(m))), None)

    def paintEvent(self, event: QPaintEvent) -> None:
        top = self.offset_at(QPoint(0, -40))
        bottom = self.offset_at(self.viewport().rect().bottomRight() + QPoint(0, 40))
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for sentence in self.evidence:
                for box in self.boxes(sentence):
                    painter.fillRect(box.adjusted(-2, -3, 2, 3), QColor(colours().evidence))
            for mention in self._mentions_near(top, bottom):
                self._paint_highlight(painter, mention)
            for found in self.found[bisect_left(self.found, (top,)) : bisect_left(self.found, (bottom,))]:
                for box in self.boxes(found):
                    painter.fillRect(box, tint("#e8b400", 0.3))
        super().paintEvent(event)
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            badges: list[QRectF] = []
            for arc in self.arcs:
                upper, lower = self.highlight_boxes(arc.upper), self.highlight_boxes(arc.lower)
                if upper and lower:
                    faint = self._hop >= 0 and self._hop not in arc.hops
                    draw_arc(painter, arc, upper[-1], lower[0], faint, badges)
            for mention in () if self._path else self._hints_left():
                self._paint_hint(painter, mention)

    def _hints_left(self) -> list[Mention]:
        return [mention for mention in self.hinted if mention.entity not in self._selection]

    def _paint_hint(self, painter: QPainter, mention: Mention) -> None:
        accent, boxes = QColor(colours().accent), self.highlight_boxes(mention)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(QPen(accent, 2))
        for box in boxes:
            painter.drawRoundedRect(box, 4, 4)
        words = "Click this" if mention == self.hinted[0] else "then this"
        tag = QRectF(boxes[0].left() + 4, boxes[0].top() - 13, 60, 15)
        draw_badge(painter, tag, words, accent)

    def _paint_highlight(self, painter: QPainter, mention: Mention) -> None:
        colour = type_colour(mention.type)
        chosen = mention.entity in self._selection
        on_path = self._path is not None and mention.entity in self._path.entities
        hovered = self.hovered is not None and mention.entity == self.hovered.entity
        for box in self.highlight_boxes(mention):
            painter.setBrush(
                tint(colour, 0.28 if chosen or on_path or hovered else 0.09 if self._path else 0.16)
            )
            painter.setPen(QPen(QColor(colour), 1.4) if chosen else Qt.PenStyle.NoPen)
            painter.drawRoundedRect(box, 4, 4)
            if mention == self.focused and self.by_keyboard and self.hasFocus():
                painter.setPen(QPen(QColor(colours().ink), 2))
                painter.drawLine(box.bottomLeft() + QPoint(2, 2), box.bottomRight() + QPoint(-2, 2))

    def _mentions_near(self, start: int, end: int) -> tuple[Mention, ...]:
        first, stop = (
            bisect_left(self.mentions, at, key=lambda m: m.start)
            for at in (start - _LONGEST_MENTION, end + 1)
        )
        return self.mentions[first:stop]
