"""The card that appears beside a highlight under the pointer."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtWidgets import QFrame, QVBoxLayout, QWidget

from newspath.theme import plain_label
from newspath.wording import TYPE_NAMES
from newspath_engine.library.cards import EntityCard

_WIDTH = 310
_GAP = 6
_SURE_FROM = 0.85


class Card(QFrame):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setObjectName("card")
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.name, self.description = plain_label(role="name"), plain_label()
        self._facts, self._footer = plain_label(role="muted"), plain_label(role="muted")
        self._layout = QVBoxLayout(self)
        self._layout.setContentsMargins(12, 10, 12, 10)
        for label in (self.name, self.description, self._facts, self._footer):
            self._layout.addWidget(label)
        self.hide()

    def show_beside(self, card: EntityCard, anchor: QRect, room: QRect) -> None:
        self.name.setText(card.label)
        self.description.setText(card.description[:1].upper() + card.description[1:])
        self._facts.setText("\n".join(f"{label}: {', '.join(values)}" for label, values in card.facts))
        for label in (self.description, self._facts):
            label.setVisible(bool(label.text()))
        match = card.id if card.confidence >= _SURE_FROM else f"perhaps {card.id}"
        link = match if card.in_graph else "not in the graph"
        times = "1 mention" if card.mentions == 1 else f"{card.mentions} mentions"
        self._footer.setText(f"{TYPE_NAMES[card.type]} · {link} · {times}")
        self._layout.activate()
        height = self._layout.totalHeightForWidth(_WIDTH)
        below = anchor.bottom() + _GAP
        top = below if below + height < room.bottom() else anchor.top() - _GAP - height
        self.setGeometry(
            max(min(anchor.left(), room.right() - _WIDTH - _GAP), 0), max(top, 0), _WIDTH, height
        )
        self.show()
