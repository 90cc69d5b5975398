"""An entity in brief: in the side panel, and beside a highlight under the pointer."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtWidgets import QFrame, QWidget

from newspath.captions import counted, dotted
from newspath.widgets.basics import plain_label, say
from newspath.widgets.layouts import column
from newspath.wording import TYPE_NAMES
from newspath_engine.library.reading.cards import EntityCard

_WIDTH = 310
_GAP = 6
_SURE_FROM = 0.85


class Summary(QFrame):
    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setObjectName("card")
        self.name, self.description = plain_label(role="name"), plain_label()
        self.facts, self._footer = plain_label(role="muted"), plain_label(role="muted")
        self.body = column(self.name, self.description, self.facts, self._footer, margins=(12, 10, 12, 10))
        self.setLayout(self.body)

    def show_card(self, card: EntityCard) -> None:
        self.name.setText(card.label)
        say(self.description, card.description[:1].upper() + card.description[1:])
        say(self.facts, "\n".join(f"{label}: {', '.join(values)}" for label, values in card.facts))
        self._footer.setText(card_line(card))


class Card(Summary):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()

    def show_beside(self, card: EntityCard, anchor: QRect, room: QRect) -> None:
        self.show_card(card)
        self.body.activate()
        height = self.body.totalHeightForWidth(_WIDTH)
        below = anchor.bottom() + _GAP
        top = below if below + height < room.bottom() else anchor.top() - _GAP - height
        self.setGeometry(
            max(min(anchor.left(), room.right() - _WIDTH - _GAP), 0), max(top, 0), _WIDTH, height
        )
        self.show()


def card_line(card: EntityCard) -> str:
    match = card.id if card.confidence >= _SURE_FROM else f"perhaps {card.id}"
    link = match if card.in_graph else "not in the graph"
    return dotted(TYPE_NAMES[card.type], link, counted(card.mentions, "mention"))
