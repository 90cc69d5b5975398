"""The panel's smaller parts: the chosen pair, the other paths, and the verdicts given."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QComboBox, QFormLayout, QFrame, QHBoxLayout, QWidget

from newspath.theme import plain_label, small_button
from newspath.wording import fact_line, percent, route_line
from newspath_engine import Analysis, Path
from newspath_engine.library.verdicts import JudgedEdge

_VERDICT_NAMES = {"confirmed": "Confirmed", "rejected": "Rejected", "unsure": "Unsure", "false": "False"}


class PairChooser(QWidget):
    """Mirrors the clicks in the article, and serves those who prefer the keyboard."""

    chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.boxes = QComboBox(), QComboBox()
        layout = QFormLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        for name, box in zip(("From", "To"), self.boxes, strict=True):
            box.setPlaceholderText("Click a name")
            box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
            box.activated.connect(self._changed)
            layout.addRow(name, box)

    def offer(self, analysis: Analysis | None) -> None:
        entities = analysis.entities if analysis else {}
        for box in self.boxes:
            box.clear()
            for label, entity in sorted((mentions[0].label, entity) for entity, mentions in entities.items()):
                box.addItem(label, entity)

    def show_selection(self, entities: tuple[str, ...]) -> None:
        for number, box in enumerate(self.boxes):
            box.setCurrentIndex(box.findData(entities[number]) if number < len(entities) else -1)

    def _changed(self) -> None:
        self.chosen.emit(tuple(box.currentData() for box in self.boxes if box.currentIndex() >= 0))


class AlternativeRow(QFrame):
    chosen = Signal(object)

    def __init__(self, path: Path) -> None:
        super().__init__()
        self.setObjectName("hop")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.path = path
        way = route_line(path)
        self.setAccessibleName(way)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(6, 4, 6, 4)
        layout.addWidget(plain_label(way), 1)
        layout.addWidget(plain_label(percent(path.score), "muted"))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.chosen.emit(self.path)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Space, Qt.Key.Key_Return):
            self.chosen.emit(self.path)
        else:
            super().keyPressEvent(event)


class VerdictRow(QWidget):
    judged = Signal(object, object)

    def __init__(self, edge: JudgedEdge) -> None:
        super().__init__()
        fact = fact_line(edge.hop, edge.head_label, edge.tail_label)
        self.withdraw = small_button("Withdraw")
        self.withdraw.clicked.connect(lambda: self.judged.emit(edge.hop, None))
        layout = QHBoxLayout(self)
        layout.setContentsMargins(6, 2, 0, 2)
        layout.addWidget(plain_label(f"{_VERDICT_NAMES[edge.verdict.kind]}: {fact}"), 1)
        layout.addWidget(self.withdraw)
