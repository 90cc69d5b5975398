"""What the side panel's answers have in common: hops to choose, and to judge without losing one's place."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from newspath.desk.reading import Reading
from newspath.path_panel.hops import HopRow
from newspath.widgets.layouts import column, refill
from newspath_engine import Edge, Hop


class Answer(QWidget):
    pointed = Signal(object, int)  # sentences to light up, and the number of their hop on the path
    judged = Signal()

    def __init__(self, reading: Reading) -> None:
        super().__init__()
        self.reading = reading
        self.rows: list[HopRow] = []
        self._body = column(spacing=2)
        self.setLayout(self._body)

    def hop_row(self, hop: Hop, labels: Mapping[str, str], number: int = -1) -> HopRow:
        assert self.reading.analysis
        made = HopRow(self.reading, self.reading.analysis, hop, labels, number)
        made.chosen.connect(self.choose)
        made.judged.connect(self.judged)
        return made

    def edge_row(self, edge: Edge) -> HopRow:
        hop = replace(edge.hop, denied_by=edge.denied_by) if edge.denied_by else edge.hop
        return self.hop_row(hop, {edge.hop.head: edge.head_label, edge.hop.tail: edge.tail_label})

    def fill(self, widgets: Iterable[QWidget] = ()) -> None:
        widgets, focus = list(widgets), self._focused()
        left = self.rows[focus] if focus >= 0 else None
        if left:
            self.setFocus()  # Otherwise it would wander off when its row goes.
        refill(self._body, widgets)
        self.rows = [widget for widget in widgets if isinstance(widget, HopRow)]
        if left and self.rows:
            # The keys stay with their hop, and pass to another only when the analyst has dealt with it.
            same = [each for each in self.rows if each.hop.key == left.hop.key]
            if same or left.is_judged:
                (same or self.rows[min(focus, len(self.rows) - 1) :])[0].setFocus()

    def choose(self, chosen: HopRow) -> None:
        for each in self.rows:
            each.mark_chosen(each is chosen)
        self.pointed.emit(chosen.evidence, chosen.number)

    def _focused(self) -> int:
        focus = self.window().focusWidget()
        return next((n for n, each in enumerate(self.rows) if focus and each.isAncestorOf(focus)), -1)
