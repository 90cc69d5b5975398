"""One hop of the open article, with its sentence and the buttons that judge it."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent, QMouseEvent
from PySide6.QtWidgets import QMenu, QPushButton

from newspath.captions import sentence, standing
from newspath.correcting.edges import change_hop
from newspath.desk.reading import Reading
from newspath.widgets.basics import plain_label, quote_label, shortcut, small_button
from newspath.widgets.deciding import deciding_button
from newspath.widgets.edges import Railed
from newspath.widgets.forms import Form
from newspath.widgets.layouts import STRETCH, row
from newspath.wording import article_of, report_line
from newspath_engine import Analysis, Hop
from newspath_engine.library.searching.excerpts import spellings

_STATUS_NOTES = {"claimed": "Only claimed, planned or conditional", "denied": "Denied in the article"}


class HopRow(Railed):
    chosen = Signal(object)
    judged = Signal()

    def __init__(
        self, reading: Reading, analysis: Analysis, hop: Hop, labels: Mapping[str, str], number: int = -1
    ) -> None:
        super().__init__(hop.origin)
        self.setObjectName("hop")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.hop, self.number, self.evidence = hop, number, hop.evidence
        self.buttons: dict[str, QPushButton] = {}
        self._reading, self._labels, self.is_judged = reading, labels, False
        self._analysis = analysis
        self._own = hop.verdict if hop.verdict and hop.verdict.article == analysis.id else None
        names = labels[hop.head], labels[hop.tail]
        self._statement = sentence(hop, *names)
        self.setAccessibleName(f"{self._statement}. {standing(hop)}")

        self.body.addWidget(
            plain_label(f"{number + 1}.  {self._statement}" if number >= 0 else self._statement)
        )
        if hop.status in _STATUS_NOTES and hop.evidence:
            self.body.addWidget(plain_label(_STATUS_NOTES[hop.status], "warning"))
        self._standing = row((plain_label(standing(hop), "muted"), 1))
        self.body.addLayout(self._standing)
        for quote in filter(None, (_quote(analysis, hop), report_line(hop))):
            self.body.addWidget(quote_label(quote, {*names, *spellings(analysis, (hop.head, hop.tail))}))
        if hop.verdict and hop.verdict.note:
            self.body.addWidget(plain_label(f"Your note: {hop.verdict.note}", "muted"))
        self._add_buttons()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.chosen.emit(self)

    def focusInEvent(self, event: QFocusEvent) -> None:
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            self.chosen.emit(self)

    def _judge(self, verdict: str | None) -> None:
        """Once: the row is replaced when the verdict is on disk."""
        if not self.is_judged:
            self.is_judged = True
            self.setFocus()
            for button in self.buttons.values():
                button.setEnabled(False)
            self.judged.emit()
            self._reading.judge(self._analysis, self.hop, verdict, self._labels)

    def _add_buttons(self) -> None:
        offered: dict[str, str | None] = {}
        menu = QMenu()
        if self.hop.origin in ("text", "predicted"):
            offered = {"Confirm": "confirmed", "Reject": "rejected"}
            menu.addAction("Unsure", partial(self._judge, "unsure"))
            for key, verdict in (("C", "confirmed"), ("R", "rejected"), ("U", "unsure")):
                shortcut(self, key, partial(self._judge, verdict))
        elif self.hop.verdict:
            offered = {"Withdraw": None} if self._own else {"Reject here": "rejected"}
        if self.hop.origin != "graph":
            menu.addAction("Change relation or direction…", self._change)
        if self._own:
            menu.addAction("Note…", self._note)
        menu.addAction("This is false, in every article", partial(self._judge, "false"))
        self.buttons = {
            text: deciding_button(text, partial(self._judge, kind)) for text, kind in offered.items()
        }
        self.buttons["More"] = small_button("More…", menu)
        if offered:
            self.body.addLayout(row(*self.buttons.values(), STRETCH))
        else:
            self.buttons["More"].setObjectName("quiet")
            self._standing.addWidget(self.buttons["More"])

    def _change(self) -> None:
        analysis, hop = self._analysis, self.hop
        change_hop(
            self,
            self._reading.desk,
            hop,
            self._labels,
            lambda library, *change: library.corrections.change_hop(analysis, hop, *change),
        )

    def _note(self) -> None:
        if own := self._own:
            form = Form(self, "Note", "Save", self._statement)
            note = form.add_line("Note", text=own.note)
            form.ask_then(
                lambda: self._reading.judge(
                    self._analysis, self.hop, own.kind, self._labels, note.text().strip()
                )
            )


def _quote(analysis: Analysis, hop: Hop) -> str:
    """A confirmed hop quotes what the analyst read when confirming it."""
    if hop.origin == "confirmed" and hop.verdict and hop.verdict.article != analysis.id:
        return f"{hop.verdict.quote} From {article_of(hop.verdict)}.".strip()
    return analysis.quote(hop.evidence)
