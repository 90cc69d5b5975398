"""The form that adds an edge by hand, or amends one."""

from collections.abc import Callable, Mapping, Sequence

from PySide6.QtWidgets import QWidget

from newspath.captions import sentence
from newspath.desk.desk import Desk
from newspath.desk.jobs import Latest
from newspath.desk.reading import Reading
from newspath.widgets.basics import plain_label, small_button
from newspath.widgets.forms import Form, choice_box
from newspath.widgets.layouts import row
from newspath.widgets.pickers import relation_picker
from newspath_engine import Hop, Library
from newspath_engine.articles import Span
from newspath_engine.graph.hop import STATED
from newspath_engine.library.web.phrases import doer_first, is_passive

Amend = Callable[[Library, str, bool, str], object]
"""Takes the new relation, whether to reverse it, and the new status; each is empty if unchanged."""
_STATUSES = {"asserted": "Stated as a fact", "claimed": "Only claimed or planned", "denied": "Denied"}


class EdgeForm(Form):
    """Reads the edge back as a sentence, because a property's direction is easy to get wrong."""

    def __init__(
        self, parent: QWidget, desk: Desk, title: str, labels: Mapping[str, str], ends: Sequence[str]
    ) -> None:
        super().__init__(parent, title, "Confirm")
        self._labels, self._previewing = labels, Latest(desk.reads, self)
        choices = dict(sorted(labels.items(), key=lambda pair: pair[1].casefold()))
        first, second, *_ = dict.fromkeys([*ends, *choices])
        self.first, self.second = choice_box("From", choices, first), choice_box("To", choices, second)
        self.relation, self.preview = relation_picker(desk), plain_label(role="name")
        self.swap = small_button("&Swap", self._swap)
        self.add("From", self.first)
        self.add("Relation", row((self.relation, 1), self.swap))
        self.add("To", self.second)
        self.status = self.add_choice("Status", _STATUSES)
        self.add("Reads", self.preview)
        self.preview.setMinimumHeight(2 * self.fontMetrics().height() + 8)
        self.relation.textChanged.connect(self._read_back)
        for box in (self.first, self.second, self.status):
            box.currentIndexChanged.connect(self._read_back)

    @property
    def entered(self) -> tuple[str, str, str, str]:
        return (
            self.first.currentData(),
            self.relation.text(),
            self.second.currentData(),
            self.status.currentData(),
        )

    def _swap(self) -> None:
        first, second = self.first.currentIndex(), self.second.currentIndex()
        self.first.setCurrentIndex(second)
        self.second.setCurrentIndex(first)

    def _read_back(self) -> None:
        head, words, tail, status = self.entered

        def read(library: Library) -> str:
            named = library.entities.relation(words)
            relation, label = (named.id, named.label) if named else (STATED, words.strip())
            hop = doer_first(Hop(head, relation, tail, label, "confirmed", status))
            return sentence(hop, self._labels[hop.head], self._labels[hop.tail])

        self._previewing.run(read, self.preview.setText, lambda _: self.preview.clear())


def add_edge(parent: QWidget, reading: Reading, ends: Sequence[str], selected: Span | None) -> None:
    analysis, desk = reading.analysis, reading.desk
    if analysis is None or len(analysis.entities) < 2:
        desk.told.emit("An edge needs two names; select words and right-click them to make one.")
        return

    def submit() -> None:
        head, words, tail, status = form.entered
        evidence, note = [spans[quotes.currentIndex() - 1]] if quotes.currentIndex() else [], notes.text()
        desk.change(
            lambda library: library.corrections.add_edge(analysis, head, words, tail, evidence, status, note),
            form.succeed,
            form.fail,
        )

    spans = [*filter(None, [selected]), *analysis.article.sentences]
    named = [m.entity for m in analysis.mentions if selected and selected[0] <= m.start < selected[1]]
    form = EdgeForm(parent, desk, "Add an Edge", analysis.labels, [*ends, *named])
    sentences = {str(number): analysis.quote([span])[:110] for number, span in enumerate(spans)}
    quotes = form.add_choice("Evidence", {"": "No sentence"} | sentences, "0" if selected else "")
    quotes.setSizeAdjustPolicy(quotes.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    notes = form.add_line("Note")
    form.ask(submit)
    form.relation.setFocus()


def change_hop(parent: QWidget, desk: Desk, hop: Hop, labels: Mapping[str, str], amend: Amend) -> Form:
    ends = (hop.tail, hop.head) if is_passive(hop.relation, hop.label) else (hop.head, hop.tail)

    def submit() -> None:
        head, words, tail, status = form.entered
        relation = "" if words == hop.label else words
        if head == tail or not words.strip():
            form.fail("An edge needs two different entities, and a relation or words to join them.")
            return
        desk.change(
            lambda library: amend(library, relation, head != ends[0], "" if status == hop.status else status),
            form.succeed,
            form.fail,
        )

    form = EdgeForm(parent, desk, "Change an Edge", {end: labels[end] for end in ends}, ends)
    form.status.setCurrentIndex(form.status.findData(hop.status))
    form.relation.setText(hop.label)
    form.ask(submit)
    form.relation.setFocus()
    form.relation.selectAll()
    return form
