"""One path as a chain: entities down the side, and each hop between two of them."""

from functools import partial

from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QColor, QFocusEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QMenu, QPushButton, QVBoxLayout, QWidget

from newspath.theme import (
    MUTED,
    ORIGIN_MARKS,
    TYPE_COLOURS,
    origin_pen,
    plain_label,
    reading_font,
    small_button,
)
from newspath.wording import fact_line, origin_line
from newspath_engine import Analysis, Hop, Path

_RAIL = 13
_INDENT = 28
_STATUS_NOTES = {"claimed": "Only claimed, planned or conditional", "denied": "Denied in the article"}


class EntityRow(QWidget):
    def __init__(self, label: str, kind: str | None) -> None:
        super().__init__()
        self._colour = QColor(TYPE_COLOURS[kind] if kind else MUTED)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(_INDENT, 2, 0, 2)
        layout.setSpacing(0)
        layout.addWidget(plain_label(label, "name"))
        if kind is None:
            layout.addWidget(plain_label("Not named in the article", "muted"))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(self._colour)
            painter.drawEllipse(QPointF(_RAIL, 12), 5.5, 5.5)


class HopRow(QFrame):
    chosen = Signal(int)
    judged = Signal(object, object)

    def __init__(self, analysis: Analysis, path: Path, number: int) -> None:
        super().__init__()
        self.setObjectName("hop")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.hop, self._number = path.hops[number], number
        self.buttons: dict[str, QPushButton] = {}
        hop, labels = self.hop, dict(zip(path.entities, path.labels, strict=True))
        statement = fact_line(hop, labels[hop.head], labels[hop.tail])
        self.setAccessibleName(f"{statement}. {origin_line(hop)}")

        layout = QVBoxLayout(self)
        layout.setContentsMargins(_INDENT - 1, 6, 6, 8)
        layout.setSpacing(4)
        layout.addWidget(plain_label(f"{number + 1}.  {statement}"))
        if hop.status in _STATUS_NOTES:
            layout.addWidget(plain_label(_STATUS_NOTES[hop.status], "warning"))
        source = f" · source: {hop.source}" if hop.source else ""
        layout.addWidget(plain_label(f"{ORIGIN_MARKS[hop.origin]} {origin_line(hop)}{source}", "muted"))
        if quote := _quote(analysis, hop):
            evidence = plain_label(quote)
            evidence.setFont(reading_font(9.5))
            layout.addWidget(evidence)
        layout.addLayout(self._verdict_buttons(analysis))

    def mark_chosen(self, chosen: bool) -> None:
        self.setProperty("chosen", chosen)
        self.style().polish(self)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.chosen.emit(self._number)

    def focusInEvent(self, event: QFocusEvent) -> None:
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            self.chosen.emit(self._number)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(origin_pen(self.hop.origin))
            painter.drawLine(_RAIL, 3, _RAIL, self.height() - 3)

    def _judge(self, verdict: str | None) -> None:
        self.judged.emit(self.hop, verdict)

    def _verdict_buttons(self, analysis: Analysis) -> QHBoxLayout:
        offered: dict[str, str | None] = {}
        rarer = {"This is false, in every article": "false"}
        if self.hop.origin == "text":
            offered = {"Confirm": "confirmed", "Reject": "rejected"}
            rarer = {"Unsure": "unsure"} | rarer
        elif self.hop.verdict:
            offered = (
                {"Withdraw": None} if self.hop.verdict.article == analysis.id else {"Reject here": "rejected"}
            )
        row = QHBoxLayout()
        for text, verdict in offered.items():
            self.buttons[text] = button = small_button(text)
            button.clicked.connect(partial(self._judge, verdict))
            row.addWidget(button)
        self.buttons["More"] = more = small_button("More…")
        menu = QMenu(more)
        for text, verdict in rarer.items():
            menu.addAction(text, partial(self._judge, verdict))
        more.setMenu(menu)
        row.addWidget(more)
        row.addStretch()
        return row


class Chain(QWidget):
    hop_chosen = Signal(int)
    judged = Signal(object, object)

    def __init__(self, analysis: Analysis, path: Path) -> None:
        super().__init__()
        self.rows = [HopRow(analysis, path, number) for number in range(len(path.hops))]
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        for number, (entity, label) in enumerate(zip(path.entities, path.labels, strict=True)):
            mentions = analysis.entities.get(entity)
            layout.addWidget(EntityRow(label, mentions[0].type if mentions else None))
            for row in self.rows[number : number + 1]:
                row.chosen.connect(self._choose)
                row.judged.connect(self.judged)
                layout.addWidget(row)

    def _choose(self, chosen: int) -> None:
        for number, row in enumerate(self.rows):
            row.mark_chosen(number == chosen)
        self.hop_chosen.emit(chosen)


def _quote(analysis: Analysis, hop: Hop) -> str:
    """A confirmed hop quotes what the analyst read when confirming it."""
    if hop.origin == "confirmed" and hop.verdict and hop.verdict.article != analysis.id:
        return f"{hop.verdict.quote} (from “{hop.verdict.article_title}”)"
    return " … ".join(analysis.article.text[start:end] for start, end in hop.evidence)
