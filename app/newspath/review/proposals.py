"""Proposals that unknown entities are one, or are an entity of the graph."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QCheckBox, QWidget

from newspath.captions import counted, entity_line, entry_line
from newspath.desk.desk import Desk
from newspath.desk.go import Go
from newspath.desk.jobs import Job
from newspath.review.queue import Queue
from newspath.widgets.basics import Link, literal, plain_label, quote_label
from newspath.widgets.forms import choice_box
from newspath.widgets.layouts import column, framed
from newspath.widgets.paged_list import Fetch
from newspath.widgets.rows import Row
from newspath_engine import EntityEntry, Proposal, Sighting

_NO_NAMESAKES = "When several articles name an unknown entity in the same way, you can merge them here."
_NO_LINKS = "When a new source knows a name that was unknown, you can link it here."
_MOST_SHOWN = 30


class ProposalQueue(Queue):
    def __init__(self, desk: Desk, links: bool) -> None:
        name, empty = ("Graph links", _NO_LINKS) if links else ("Namesakes", _NO_NAMESAKES)
        super().__init__(desk, name, _row, _key, empty)
        self._links = links
        self.ticks: dict[EntityEntry, QCheckBox] = {}
        self._into: EntityEntry | None = None
        self.offer("Link" if links else "Merge", "C", partial(self._decide, True))
        self.offer("Different", "R", partial(self._decide, False))

    def fetcher(self) -> Fetch:
        if self._links:
            return lambda library, offset, limit: library.merges.proposed_links(offset, limit)
        return lambda library, offset, limit: library.merges.proposed(offset, limit)

    def look_into(self, item: Proposal) -> Job[dict[str, list[Sighting]]]:
        shown = (item.into, *item.entities[:_MOST_SHOWN])
        return lambda library: {entity.id: library.entities.sentences(entity.id, 1) for entity in shown}

    def present(self, item: Proposal, found: dict[str, list[Sighting]]) -> Sequence[QWidget]:
        self._into, self.ticks = item.into, {}
        return list(self._parts(item, found))

    def _parts(self, item: Proposal, found: dict[str, list[Sighting]]) -> Iterator[QWidget]:
        yield plain_label(
            f"Does this mean {item.into.label}?" if self._links else f"Is this the same {item.into.label}?",
            "title",
        )
        if item.rivals:
            candidates = (item.into, *item.rivals)
            box = choice_box(
                "Entity of the graph", {e.id: f"{e.label} · {entity_line(e)}" for e in candidates}
            )
            box.setSizeAdjustPolicy(box.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
            box.currentIndexChanged.connect(lambda number: setattr(self, "_into", candidates[number]))
            yield plain_label(f"The graph has {len(candidates)} of that name. Choose one:", "warning")
            yield box
        else:
            yield plain_label(entity_line(item.into), "muted")
            yield from (sighted(self.desk.go, s, item.into.label) for s in found[item.into.id])
        yield plain_label("Your decision goes to those that are ticked", "heading")
        for entity in item.entities[:_MOST_SHOWN]:
            self.ticks[entity] = QCheckBox(literal(entity.label))
            self.ticks[entity].setChecked(True)
            yield self.ticks[entity]
            yield from (sighted(self.desk.go, s, entity.label, indent=22) for s in found[entity.id])

    def _decide(self, same: bool, proposals: Sequence[Proposal]) -> None:
        leaving = proposals
        if len(proposals) == 1 and self._into:
            ticked = tuple(entity for entity, tick in self.ticks.items() if tick.isChecked())
            leaving = proposals if ticked == proposals[0].entities else ()
            proposals = [
                replace(proposals[0], entities=ticked, into=self._into if same else proposals[0].into)
            ]
        elif same:
            # In bulk nobody has chosen among rivals, and the likeliest is only a guess.
            leaving = proposals = [proposal for proposal in proposals if not proposal.rivals]
        names = counted(sum(len(proposal.entities) for proposal in proposals), "name")
        skipped = " Those with several candidates need a look, one at a time." * (
            len(proposals) < len(self.list.selected)
        )
        if same:
            told = f"{'Linked' if self._links else 'Merged'} {names}.{skipped}"
            self.save(lambda library: library.merges.accept(proposals), told, leaving)
        else:
            self.save(lambda library: library.merges.dismiss(proposals), f"Kept {names} apart.", leaving)


def sighted(go: Go, sighting: Sighting, name: str, indent: int = 0) -> QWidget:
    article = sighting.article
    link = Link(f"{article.title} · {entry_line(article)}", lambda: go.article.emit(article.id, ()))
    quote = quote_label(" … ".join(sighting.sentences[:2]), [name])
    return framed(column(quote, link, margins=(indent, 0, 0, 6), spacing=2))


def _key(proposal: Proposal) -> Hashable:
    return proposal.into.id, proposal.entities[0].id


def _row(proposal: Proposal) -> Row:
    articles = sum(entity.articles for entity in (proposal.into, *proposal.entities))
    detail = entity_line(replace(proposal.into, articles=articles))
    return Row(
        proposal.into.label, detail, badge=f"{len(proposal.rivals) + 1} candidates" if proposal.rivals else ""
    )
