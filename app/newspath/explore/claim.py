"""Checks a claim: what supports it, what denies it, or that nothing is known."""

from collections.abc import Iterator
from dataclasses import replace

from PySide6.QtWidgets import QWidget

from newspath.captions import sentence
from newspath.desk.desk import Desk
from newspath.desk.jobs import Latest
from newspath.widgets.basics import plain_label, small_button
from newspath.widgets.edges import EdgeCard, quoted
from newspath.widgets.layouts import Sheet, column, framed, row
from newspath.widgets.panels import LivePanel
from newspath.widgets.pickers import EntityPicker, relation_picker
from newspath_engine import ClaimCheck

_HINT = "Choose two entities and a relation, such as Skyfall, director and Sam Mendes."
_ANSWERS = {
    "fact": "A fact: the graph asserts it, or you confirmed it.",
    "inferred": "Inferred from the articles, and not confirmed.",
    "claimed": "Only claimed, planned or conditional.",
    "disputed": "Disputed: it is both asserted and denied.",
    "denied": "Denied, and nothing asserts it.",
    "false": "You marked this as false.",
    "unknown": "Nothing is known for it or against it.",
}
_MOST_QUOTED = 40


class ClaimPanel(LivePanel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._asking = Latest(desk.searches, self)
        self.head, self.tail = EntityPicker(desk, "First entity"), EntityPicker(desk, "Second entity")
        self.relation, self.sheet = relation_picker(desk), Sheet("Answer", margins=(36, 24, 36, 24))
        self.swap = small_button("Swap", self._swap)
        fields = row((self.head, 1), (self.relation, 1), (self.tail, 1), self.swap, margins=(10, 8, 14, 8))
        self.setLayout(column(framed(fields, "bar"), (self.sheet, 1), spacing=0))
        self.setFocusProxy(self.head)
        self.head.picked.connect(lambda _: self.relation.setFocus())
        self.relation.picked.connect(lambda _: self.tail.setFocus())
        for signal in (self.head.changed, self.tail.changed, self.relation.textChanged):
            signal.connect(self.refresh)

    def refresh(self) -> None:
        head, words, tail = self.head.entity, self.relation.text().strip(), self.tail.entity
        if head and words and tail:
            self._asking.run(
                lambda library: library.connections.check(head.id, words, tail.id),
                lambda check: self.sheet.fill(self._parts(check)),
                self.sheet.say,
            )
        else:
            self._asking.drop()
            self.sheet.say(_HINT)

    def follow_growth(self) -> None:
        """The answer stays still while it is being read."""

    def _swap(self) -> None:
        head, tail = self.head.entity, self.tail.entity
        self.head.hold(tail)
        self.tail.hold(head)
        self.refresh()

    def _parts(self, check: ClaimCheck) -> Iterator[QWidget]:
        claim, names = check.claim, (check.claim.head_label, check.claim.tail_label)
        yield plain_label(f"“{sentence(replace(claim.hop, status='asserted'), *names)}”", "title")
        yield plain_label(_ANSWERS[check.answer], "name")
        if check.graph_source:
            yield plain_label(f"● In the graph · {check.graph_source}", "muted")
        for heading, citations in (
            ("What supports it", claim.support),
            ("What denies it", claim.against),
            ("Where you rejected it", check.rejected),
        ):
            if citations:
                shown = (
                    f" (the first {_MOST_QUOTED} of {len(citations):,})" if citations[_MOST_QUOTED:] else ""
                )
                yield plain_label(heading + shown, "heading")
            yield from (
                quoted(self.desk.go, citation, names, "passage") for citation in citations[:_MOST_QUOTED]
            )
        if check.related:
            yield plain_label("What else joins the two", "heading")
        yield from (EdgeCard(self.desk.go, edge) for edge in check.related[:_MOST_QUOTED])
