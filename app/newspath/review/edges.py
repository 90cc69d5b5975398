"""The queue of inferred edges, each with every sentence for it and against it."""

from collections.abc import Hashable, Iterator, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from newspath.captions import VERDICT_NAMES, counted, dotted, edge_sentence, sentence, standing
from newspath.correcting.edges import change_hop
from newspath.desk.desk import Desk
from newspath.desk.jobs import Job
from newspath.review.queue import Queue
from newspath.widgets.basics import line_edit, plain_label, shortcut, small_button
from newspath.widgets.edges import quoted
from newspath.widgets.layouts import row
from newspath.widgets.paged_list import Fetch
from newspath.widgets.pickers import EntityPicker
from newspath.widgets.rows import Row
from newspath_engine import Citation, Edge, Library, ReviewItem
from newspath_engine.library.searching.excerpts import spellings
from newspath_engine.library.web.phrases import percent

_EMPTY = {
    "open": "Nothing waits for review. Edges that the articles state are listed here as you add articles.",
    "unsure": "Edges that you mark as unsure wait here for a second look.",
}
_FIRST_QUOTED, _SPELLED_FROM = 12, 4


class EdgeQueue(Queue):
    def __init__(self, desk: Desk, state: str) -> None:
        super().__init__(desk, f"{state.capitalize()} edges", _row, _key, _EMPTY[state])
        self._state, self._drafts = state, dict[Hashable, str]()
        self._edge: Edge | None = None
        self._names: set[str] = set()
        self.about = EntityPicker(desk, "Only edges of", "Only the edges of…")
        self.about.setClearButtonEnabled(True)
        self.about.changed.connect(self.narrow)
        self.above.addLayout(row(self.about, margins=(0, 2, 6, 0)))
        self.note = line_edit("Note", "N adds a note, which is saved with your verdict")
        self.note.textEdited.connect(self._keep_draft)
        self.note.returnPressed.connect(self.list.setFocus)
        self.foot.insertWidget(0, self.note)
        for verb, verdict in (("Confirm", "confirmed"), ("Reject", "rejected"), ("Unsure", "unsure")):
            self.offer(verb, verb[0], partial(self._judge, verdict))
        self.offer("False everywhere", "F", partial(self._judge, "false"))
        self.offer("Amend", "A", self._amend)
        self.offer("Read the article", "O", self._open)
        shortcut(self, "N", self.note.setFocus)
        self.list.opened.connect(self._open)
        self.list.chosen.connect(self._show_draft)

    def narrow(self) -> None:
        self.restart()
        if self.about.entity:
            self.list.setFocus()

    def fetcher(self) -> Fetch:
        state, entity = self._state, self.about.entity.id if self.about.entity else ""
        return lambda library, offset, limit: library.review.queue(offset, limit, state, entity)

    def look_into(self, item: ReviewItem) -> Job[tuple[Edge, set[str]]]:
        def evidence(library: Library) -> tuple[Edge, set[str]]:
            edge, names = library.review.evidence(item), {item.head_label, item.tail_label}
            for citation in edge.support[:_SPELLED_FROM]:
                if analysis := library.holdings.stored(citation.article.id):
                    names |= spellings(analysis, (item.hop.head, item.hop.tail))
            return edge, names

        return evidence

    def present(self, item: ReviewItem, found: tuple[Edge, set[str]]) -> Sequence[QWidget]:
        self._edge, self._names = found
        return list(self._parts(item, self._edge, _FIRST_QUOTED))

    def _parts(self, item: ReviewItem, edge: Edge, most: int | None) -> Iterator[QWidget]:
        def section(heading: str, role: str, citations: Sequence[Citation]) -> Iterator[QWidget]:
            if citations:
                yield plain_label(f"{heading} {counted(len(citations), 'story', 'stories')}", role)
            for citation in citations[:most]:
                yield quoted(self.desk.go, citation, self._names, "passage")
            if citations[most:] and most:
                whole = partial(self._parts, item, edge, None)
                yield small_button(
                    f"Show all {len(citations):,}", lambda: self.case.fill(whole(), keep_place=True)
                )

        yield plain_label(edge_sentence(edge), "title")
        yield plain_label(standing(edge.hop), "muted")
        yield from (plain_label(f"! {conflict}", "warning") for conflict in item.conflicts)
        yield from section("Said in", "heading", edge.support)
        yield from section("Contradicted in", "warning", edge.against)

    def _judge(self, verdict: str, items: Sequence[ReviewItem]) -> None:
        note = self.note.text().strip() or None
        what = _row(items[0]).title if len(items) == 1 else counted(len(items), "edge")
        leaving = () if verdict == self._state else items
        self.save(
            lambda library: library.review.judge(items, verdict, note),
            f"{VERDICT_NAMES[verdict]}: {what}",
            leaving,
        )

    def _citation(self) -> Citation | None:
        """The sentence that still waits for a verdict, if there is one."""
        support = self._edge.support if self._edge and len(self.list.selected) == 1 else ()
        return min(support, key=lambda citation: citation.verdict == "confirmed", default=None)

    def _open(self, _: object) -> None:
        if citation := self._citation():
            self.desk.go.article.emit(citation.article.id, citation.evidence)

    def _amend(self, items: Sequence[ReviewItem]) -> None:
        item, *others = items
        if others:
            self.desk.told.emit("Amend one edge at a time.")
            return
        labels = {item.hop.head: item.head_label, item.hop.tail: item.tail_label}
        form = change_hop(
            self, self.desk, item.hop, labels, lambda library, *change: library.review.amend(item, *change)
        )
        form.accepted.connect(self.keep_order)

    def _keep_draft(self, note: str) -> None:
        self._drafts[tuple(map(_key, self.list.selected))] = note

    def _show_draft(self) -> None:
        self.note.setText(self._drafts.get(tuple(map(_key, self.list.selected)), ""))


def _key(item: ReviewItem) -> Hashable:
    return item.hop.key, item.hop.status == "denied"


def _row(item: ReviewItem) -> Row:
    detail = dotted(percent(item.hop.confidence), counted(item.stories, "story", "stories"))
    title = sentence(item.hop, item.head_label, item.tail_label)
    return Row(title, detail, badge="! conflict" if item.conflicts else "", alert=True)
