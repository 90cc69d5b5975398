"""The reading view: highlights to hover over and click, with the path drawn between them."""

from bisect import bisect_left

from PySide6.QtCore import QEvent, QPoint, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen, QResizeEvent

from newspath.reading.arcs import Arc, draw_arc, plan_arcs
from newspath.reading.card import Card
from newspath.reading.page import Page
from newspath.theme import EVIDENCE, TYPE_COLOURS, tint
from newspath_engine import Analysis, Article, Mention, Path
from newspath_engine.articles import Span
from newspath_engine.library.cards import EntityCard

_HOVER_MS = 350
_LONGEST_MENTION = 200


class ReadingView(Page):
    picked = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Article")
        self.viewport().setMouseTracking(True)
        self.card = Card(self)
        self.arcs: list[Arc] = []
        self.evidence: tuple[Span, ...] = ()
        self._analysis: Analysis | None = None
        self._cards: dict[str, EntityCard] = {}
        self._selection: tuple[str, ...] = ()
        self._path: Path | None = None
        self._hop = -1
        self._hovered: Mention | None = None
        self._hover_timer = QTimer(self, singleShot=True, interval=_HOVER_MS)
        self._hover_timer.timeout.connect(self._show_card)
        self.verticalScrollBar().valueChanged.connect(self._scrolled)

    def show_text(self, article: Article) -> None:
        self._analysis = None
        self._hover(None)
        self.set_article(article)

    def show_analysis(self, analysis: Analysis) -> None:
        self._analysis, self._cards = analysis, {}
        self.show_path(None)

    def set_cards(self, cards: dict[str, EntityCard]) -> None:
        self._cards = cards

    def show_selection(self, entities: tuple[str, ...]) -> None:
        self._selection = entities
        self.show_path(None)

    def show_path(self, path: Path | None) -> None:
        self._path, self._hop, self.evidence = path, -1, ()
        self.arcs = plan_arcs(self._analysis, path) if path and self._analysis else []
        if self.arcs:
            self.reveal((min(arc.upper.start for arc in self.arcs), max(arc.lower.end for arc in self.arcs)))
        self.viewport().update()

    def show_hop(self, number: int) -> None:
        if self._path:
            self._hop, self.evidence = number, self._path.hops[number].evidence
            if self.evidence:
                self.reveal(self.evidence[-1])
            self.viewport().update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for sentence in self.evidence:
                for box in self.boxes(sentence):
                    painter.fillRect(box.adjusted(-2, -3, 2, 3), QColor(EVIDENCE))
            bottom = self.viewport().rect().bottomRight()
            for mention in self._mentions_near(
                self.offset_at(QPoint(0, -40)), self.offset_at(bottom + QPoint(0, 40))
            ):
                self._paint_highlight(painter, mention)
        super().paintEvent(event)
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            badges: list[QRectF] = []
            for arc in self.arcs:
                upper, lower = self.highlight_boxes(arc.upper), self.highlight_boxes(arc.lower)
                if upper and lower:
                    faint = self._hop >= 0 and self._hop not in arc.hops
                    draw_arc(painter, arc, upper[-1], lower[0], faint, badges)

    def highlight_boxes(self, mention: Mention) -> list[QRectF]:
        return [box.adjusted(-1.5, 0.5, 1.5, -0.5) for box in self.boxes((mention.start, mention.end))]

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        self._hover(self._mention_at(event.position().toPoint()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        mention = self._mention_at(event.position().toPoint())
        if mention and event.button() == Qt.MouseButton.LeftButton and not self.textCursor().hasSelection():
            self._hover_timer.stop()
            self.card.hide()
            self.picked.emit(mention.entity)

    def leaveEvent(self, event: QEvent) -> None:
        super().leaveEvent(event)
        self._hover(None)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._hover(None)

    def _scrolled(self) -> None:
        self._hover(None)

    def _paint_highlight(self, painter: QPainter, mention: Mention) -> None:
        colour = TYPE_COLOURS[mention.type]
        chosen = mention.entity in self._selection
        on_path = self._path is not None and mention.entity in self._path.entities
        hovered = self._hovered is not None and mention.entity == self._hovered.entity
        painter.setBrush(tint(colour, 0.28 if chosen or on_path or hovered else 0.09 if self._path else 0.16))
        painter.setPen(QPen(QColor(colour), 1.4) if chosen else Qt.PenStyle.NoPen)
        for box in self.highlight_boxes(mention):
            painter.drawRoundedRect(box, 4, 4)

    def _mentions_near(self, start: int, end: int) -> tuple[Mention, ...]:
        mentions = self._analysis.mentions if self._analysis else ()
        first, stop = (
            bisect_left(mentions, at, key=lambda m: m.start) for at in (start - _LONGEST_MENTION, end + 1)
        )
        return mentions[first:stop]

    def _mention_at(self, point: QPoint) -> Mention | None:
        offset = self.offset_at(point)
        nearby = self._mentions_near(offset, offset)
        return next((m for m in nearby if any(box.contains(point) for box in self.highlight_boxes(m))), None)

    def _hover(self, mention: Mention | None) -> None:
        if mention != self._hovered:
            self._hovered = mention
            self.viewport().setCursor(
                Qt.CursorShape.PointingHandCursor if mention else Qt.CursorShape.IBeamCursor
            )
            self.card.hide()
            self._hover_timer.start()
            self.viewport().update()

    def _show_card(self) -> None:
        if self._hovered and (card := self._cards.get(self._hovered.entity)):
            self.card.show_beside(
                card, self.highlight_boxes(self._hovered)[-1].toRect(), self.viewport().rect()
            )
