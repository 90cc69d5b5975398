"""The reading view: highlights to hover over and choose, by mouse or by keyboard."""

from collections.abc import Mapping

from PySide6.QtCore import QEvent, QPoint, Qt, QTimer, Signal
from PySide6.QtGui import QContextMenuEvent, QFocusEvent, QKeyEvent, QMouseEvent, QResizeEvent, QWheelEvent

from newspath.reading.highlights import HighlightedPage
from newspath.widgets.basics import ENTER_KEYS
from newspath.widgets.card import Card, card_line
from newspath_engine import Article, Mention
from newspath_engine.library.reading.cards import EntityCard

_HOVER_MS = 350
_ADDING = Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.ControlModifier


class ReadingView(HighlightedPage):
    picked = Signal(str, bool)  # an entity, and whether it joins those already chosen
    zoomed = Signal(float)
    menu_wanted = Signal(object, QPoint)  # the mention there, if any

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Article")
        self.setAccessibleDescription("Left and Right move between names, and Enter chooses one.")
        self.viewport().setMouseTracking(True)
        self.card = Card(self)
        self.cards: Mapping[str, EntityCard] = {}
        self._hover_timer = QTimer(self, singleShot=True, interval=_HOVER_MS)
        self._hover_timer.timeout.connect(self._show_card)
        self.verticalScrollBar().valueChanged.connect(self._scrolled)

    def show_text(self, article: Article | None) -> None:
        self._hover(None)
        super().show_text(article)

    def ask_for_menu(self) -> None:
        """At the selected words, or the name that the keyboard is on."""
        mention = None if self.selected_span else self.focused
        boxes = self.highlight_boxes(mention) if mention else [self.cursorRect().toRectF()]
        self._open_menu(mention, boxes[-1].bottomLeft().toPoint())

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if event.reason() == QContextMenuEvent.Reason.Mouse:
            self._open_menu(self.mention_at(event.pos()), event.pos())
        else:
            self.ask_for_menu()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self._step(1 if event.key() == Qt.Key.Key_Right else -1)
        elif event.key() in ENTER_KEYS and self.focused:
            self._pick(self.focused, event.modifiers())
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        # Qt would take Shift and a click for selecting the text in between.
        if not (event.modifiers() & _ADDING and self.mention_at(event.position().toPoint())):
            super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        self._hover(self.mention_at(event.position().toPoint()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        mention = self.mention_at(event.position().toPoint())
        was_a_click = event.modifiers() & _ADDING or not self.selected_span
        if mention and event.button() == Qt.MouseButton.LeftButton and was_a_click:
            self.focused, self.by_keyboard = mention, False
            self._pick(mention, event.modifiers())

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.zoomed.emit(event.angleDelta().y() / 120)
        else:
            super().wheelEvent(event)

    def leaveEvent(self, event: QEvent) -> None:
        super().leaveEvent(event)
        self._hover(None)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._hover(None)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._hover(None)

    def _scrolled(self) -> None:
        self._hover(None)

    def _pick(self, mention: Mention, held: Qt.KeyboardModifier) -> None:
        self._hide_card()
        self.picked.emit(mention.entity, bool(held & _ADDING))

    def _open_menu(self, mention: Mention | None, point: QPoint) -> None:
        self._hide_card()
        self.menu_wanted.emit(mention, self.viewport().mapToGlobal(point))

    def _step(self, by: int) -> None:
        """From the selected words, or the last name that was reached, or else the top of the screen."""
        if not self.mentions:
            return
        if self.focused and not self.selected_span:
            number = self.mentions.index(self.focused) + by
        else:
            start = self.selected_span[0] if self.selected_span else self.offset_at(QPoint(0, 0))
            number = sum(mention.end <= start for mention in self.mentions) + min(by, 0)
        self.focused = mention = self.mentions[number % len(self.mentions)]
        self.by_keyboard = True
        self.unselect()
        self.reveal((mention.start, mention.end))
        self._hover(mention)
        if card := self.cards.get(mention.entity):
            self.setAccessibleDescription(f"{card.label}. {card_line(card)}")

    def _hover(self, mention: Mention | None) -> None:
        if mention != self.hovered:
            self.hovered = mention
            self.viewport().setCursor(
                Qt.CursorShape.PointingHandCursor if mention else Qt.CursorShape.IBeamCursor
            )
            self.card.hide()
            self._hover_timer.start()
            self.viewport().update()

    def _hide_card(self) -> None:
        self._hover_timer.stop()
        self.card.hide()

    def _show_card(self) -> None:
        if self.hovered and (card := self.cards.get(self.hovered.entity)):
            self.card.show_beside(
                card, self.highlight_boxes(self.hovered)[-1].toRect(), self.viewport().rect()
            )
