"""Every verdict ever given, with the means to restore or withdraw any."""

from collections.abc import Sequence
from operator import attrgetter

from PySide6.QtWidgets import QListView, QWidget

from newspath.captions import VERDICT_NAMES, dotted, sentence
from newspath.desk.desk import Desk
from newspath.review.queue import Queue
from newspath.widgets.basics import Link, plain_label, quote_label
from newspath.widgets.forms import choice_box
from newspath.widgets.layouts import row
from newspath.widgets.paged_list import Fetch
from newspath.widgets.rows import Row
from newspath.wording import day
from newspath_engine import PastVerdict
from newspath_engine.library.record.verdicts import KINDS


class History(Queue):
    def __init__(self, desk: Desk) -> None:
        empty = "Every verdict that you give is listed here, and any can be restored."
        super().__init__(desk, "Verdicts", _row, attrgetter("id"), empty)
        self.list.setSelectionMode(QListView.SelectionMode.SingleSelection)
        self.hint.setText("J and K move")
        self.kind = choice_box("Kind", {"": "All verdicts"} | {kind: VERDICT_NAMES[kind] for kind in KINDS})
        self.kind.currentIndexChanged.connect(self.restart)
        self.above.addLayout(row(self.kind, margins=(0, 2, 6, 0)))
        self.offer("Withdraw", "W", self._withdraw)
        self.offer("Give it again", "G", self._restore)
        self.list.opened.connect(self._open)

    def fetcher(self) -> Fetch:
        kind = self.kind.currentData() or None
        return lambda library, offset, limit: library.history.verdicts(kind, offset, limit)

    def present(self, item: PastVerdict, found: None) -> Sequence[QWidget]:
        edge, verdict, described = item.edge, item.edge.verdict, _row(item)
        self.buttons["Withdraw"].setEnabled(item.stands)
        self.buttons["Give it again"].setEnabled(not item.stands and verdict.kind in KINDS)
        state = "It stands." if item.stands else "A later verdict replaced it." * (verdict.kind in KINDS)
        return [
            plain_label(described.title, "title"),
            plain_label(f"{VERDICT_NAMES[verdict.kind]} on {day(verdict.given)}. {state}", "muted"),
            quote_label(verdict.quote, (edge.head_label, edge.tail_label), "passage"),
            Link(verdict.article_title, lambda: self._open(item)),
            plain_label(verdict.note and f"Your note: {verdict.note}", "muted"),
        ]

    def _withdraw(self, items: Sequence[PastVerdict]) -> None:
        self.save(lambda library: library.history.withdraw(items[0].id), "The edge is unreviewed again.")

    def _restore(self, items: Sequence[PastVerdict]) -> None:
        self.save(lambda library: library.history.restore(items[0].id), "That verdict stands again.")

    def _open(self, item: PastVerdict) -> None:
        self.desk.go.article.emit(item.edge.verdict.article, item.edge.hop.evidence)


def _row(past: PastVerdict) -> Row:
    edge, verdict = past.edge, past.edge.verdict
    replaced = "replaced" if not past.stands and verdict.kind in KINDS else ""
    return Row(
        sentence(edge.hop, edge.head_label, edge.tail_label),
        dotted(day(verdict.given), verdict.article_title),
        badge=dotted(VERDICT_NAMES[verdict.kind], replaced),
    )
