"""The panel's smaller parts: the chosen entities, the other paths, and the verdicts given."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QComboBox, QFormLayout, QFrame, QWidget

from newspath.captions import VERDICT_NAMES, dotted, sentence
from newspath.desk.reading import Reading
from newspath.widgets.basics import ENTER_KEYS, plain_label
from newspath.widgets.deciding import deciding_button
from newspath.widgets.layouts import row
from newspath.wording import route_line
from newspath_engine import Analysis, JudgedEdge, Path
from newspath_engine.library.web.maps import MOST_CHOSEN
from newspath_engine.library.web.phrases import percent


class Chooser(QWidget):
    """Mirrors the clicks in the article, and serves those who prefer the keyboard."""

    chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.boxes = [QComboBox() for _ in range(MOST_CHOSEN)]
        self._entities = QStandardItemModel(0, 1, self)
        self._form = QFormLayout(self)
        self._form.setContentsMargins(0, 0, 0, 0)
        self._form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        for number, box in enumerate(self.boxes):
            name = ("From", "To", "And")[min(number, 2)]
            box.setModel(self._entities)
            box.setAccessibleName(name)
            box.setPlaceholderText("Click a name" if number < 2 else "Shift-click more names for a map")
            box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
            box.activated.connect(self._changed)
            self._form.addRow(name, box)

    def offer(self, analysis: Analysis | None) -> None:
        entities = sorted((analysis.labels if analysis else {}).items(), key=lambda pair: pair[1].casefold())
        items = [QStandardItem(label) for _, label in entities]
        for item, (entity, _) in zip(items, entities, strict=True):
            item.setData(entity, Qt.ItemDataRole.UserRole)
        self._entities.setRowCount(0)
        self._entities.invisibleRootItem().appendRows(items)

    def show_selection(self, entities: tuple[str, ...]) -> None:
        for number, box in enumerate(self.boxes):
            box.setCurrentIndex(box.findData(entities[number]) if number < len(entities) else -1)
            self._form.setRowVisible(number, number <= max(len(entities), 1))

    def _changed(self) -> None:
        self.chosen.emit(tuple(box.currentData() for box in self.boxes if box.currentIndex() >= 0))


class AlternativeRow(QFrame):
    chosen = Signal(object)

    def __init__(self, path: Path) -> None:
        super().__init__()
        self.setObjectName("hop")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        is_predicted = any(hop.origin == "predicted" for hop in path.hops)
        self.path, way = path, dotted(route_line(path), "◇ predicted" * is_predicted)
        self.setAccessibleName(way)
        score = plain_label(percent(path.score), "muted", wrap=False)
        self.setLayout(row((plain_label(way), 1), score, margins=(6, 4, 6, 4)))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.chosen.emit(self.path)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Space, *ENTER_KEYS):
            self.chosen.emit(self.path)
        else:
            super().keyPressEvent(event)


class VerdictRow(QWidget):
    def __init__(self, reading: Reading, analysis: Analysis, edge: JudgedEdge) -> None:
        super().__init__()
        line = f"{VERDICT_NAMES[edge.verdict.kind]}: {sentence(edge.hop, edge.head_label, edge.tail_label)}"
        labels = {edge.hop.head: edge.head_label, edge.hop.tail: edge.tail_label}
        self.withdraw = deciding_button("Withdraw", lambda: reading.judge(analysis, edge.hop, None, labels))
        self.withdraw.setAccessibleDescription(line)
        self.setLayout(row((plain_label(line), 1), self.withdraw, margins=(6, 2, 0, 2)))
