"""The queue of inferred edges across the library, most useful first."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from sqlalchemy import Connection, Row

from newspath_engine.errors import NewspathError
from newspath_engine.graph.hop import STATED, Hop
from newspath_engine.graph.inverses import SYMMETRIC
from newspath_engine.inference.analysis import Analysis
from newspath_engine.library.judging.history import OUTDATED, VERBS
from newspath_engine.library.record.actions import acting, counted
from newspath_engine.library.record.shelf import load_article, spans_of
from newspath_engine.library.record.verdicts import (
    BY_HAND,
    Claim,
    check_kind,
    record_amendment,
    record_verdict,
)
from newspath_engine.library.web.edges import EDGE_IS, Edge, Web, key_values, tallied_hop
from newspath_engine.library.web.phrases import clause
from newspath_engine.store.sql import Page, paging, run, snapshot

if TYPE_CHECKING:
    from newspath_engine.library.library import Library

# Head of government, birthplace, place of death, head of state, capital, headquarters, chief executive,
# head coach, chair, parent organization: a second value is either news or a mistake.
_ONE_VALUE = frozenset({"P6", "P19", "P20", "P35", "P36", "P159", "P169", "P286", "P488", "P749"})
_KIND_IN = {"open": "", "unsure": "unsure"}


@dataclass(frozen=True)
class ReviewItem:
    hop: Hop
    head_label: str
    tail_label: str
    stories: int
    """The separate stories that say so. Near copies count once."""
    conflicts: tuple[str, ...]
    """Sentences on how it contradicts the graph, a verdict or another article."""
    latest: int
    """Marks the library's newest article when it was listed, so that a verdict skips later ones."""


class Review:
    def __init__(self, library: "Library") -> None:
        self._library, self._web = library, Web(library.store)

    def queue(
        self,
        offset: int = 0,
        limit: int | None = 50,
        state: str = "open",
        entity: str = "",
        conflicts: bool = True,
    ) -> Page[ReviewItem]:
        """`state` is open, or unsure for those set aside. `entity` narrows it to one entity's edges.

        Looking for `conflicts` is the slow part of a very long page.
        """
        if state not in _KIND_IN:
            raise NewspathError(f"The queue's state is open or unsure, not '{state}'.")
        chosen, id_ = "FROM tallies WHERE state = :state", entity and self._library.entities.find(entity).id
        if entity:
            chosen = "FROM tallies WHERE +state = :state AND (head = :id OR tail = :id)"
        with snapshot(self._library.store) as connection:
            query = f"SELECT * {chosen} ORDER BY priority DESC" + paging(offset, limit)
            rows = run(connection, query, state=state, id=id_).all()
            total = run(connection, f"SELECT count(*) {chosen}", state=state, id=id_).scalar_one()
            latest = run(connection, "SELECT max(number) FROM catalogue").scalar_one()
            flags = self._flags(connection, rows) if conflicts else [()] * len(rows)
        items = (
            ReviewItem(tallied_hop(row), row.head_label, row.tail_label, row.stories, flagged, latest)
            for row, flagged in zip(rows, flags, strict=True)
        )
        return Page(tuple(items), total)

    def evidence(self, item: ReviewItem, most: int | None = None) -> Edge:
        """The edge with its supporting sentences from every story, and those that deny it."""
        labels = {item.hop.head: item.head_label, item.hop.tail: item.tail_label}
        return self._web.cited([item.hop], lambda _: labels, most)[0]

    def judge(self, items: Sequence[ReviewItem], verdict: str | None, note: str | None = None) -> None:
        """One undo step. It gives the verdict wherever the edge is open or unsure, or else everywhere."""
        check_kind(verdict)
        description = f"{VERBS[verdict]} {counted(len(items), 'edge')}"
        with acting(self._library.store, description) as (connection, action):
            for analysis, hop, labels in _claims(connection, items, everywhere=verdict is None):
                record_verdict(connection, action, analysis, hop, verdict, labels, note)

    def amend(self, item: ReviewItem, relation: str = "", reverse: bool = False, status: str = "") -> None:
        """As `Corrections.change_hop`, in each article that `judge` would reach, as one undo step."""
        amended = self._library.corrections.amended(item.hop, relation, reverse, status)
        with acting(self._library.store, "Change an edge") as (connection, action):
            for analysis, hop, labels in _claims(connection, [item], everywhere=False):
                own = replace(amended, evidence=hop.evidence, status=status or hop.status)
                record_amendment(connection, action, analysis, hop, own, labels)

    def _flags(self, connection: Connection, rows: Sequence[Row[Any]]) -> Sequence[tuple[str, ...]]:
        facts = defaultdict(list)
        ends = {end for row in rows if row.relation != STATED for end in (row.head, row.tail)}
        for fact in self._web.facts_of(ends, _ONE_VALUE & {row.relation for row in rows}):
            facts[fact.key[:2]].append(fact)
        return [
            (
                *self._conflicts(
                    connection, row, facts[row.head, row.relation] + facts[row.tail, row.relation]
                ),
                *([f"It is denied by {denier}."] if denier else []),
            )
            for row, denier in zip(rows, self._web.denied_by(list(map(tallied_hop, rows))), strict=True)
        ]

    def _conflicts(self, connection: Connection, row: Row[Any], facts: list[Hop]) -> Iterator[str]:
        hop = tallied_hop(row)
        for fact in facts:
            if row.denied:
                clashes = fact.key == hop.key
            else:
                turned = (fact.head, fact.tail) == (hop.tail, hop.head) and hop.relation not in SYMMETRIC
                rival = hop.relation in _ONE_VALUE and fact.head == hop.head
                clashes = (
                    (turned or rival)
                    and hop.relation != STATED
                    and all(other.key != hop.key for other in facts)
                )
            if clashes:
                labels = self._library.entities.labels((fact.head, fact.tail))
                who = "The graph says" if fact.origin == "graph" else "You confirmed"
                yield f"{who} that {clause(fact, labels[fact.head], labels[fact.tail])}."
        if row.rejected:
            yield f"You rejected it in {counted(row.rejected, 'other article')}."
        query = (
            f"SELECT * FROM tallies WHERE {EDGE_IS} AND denied != :denied AND state != 'false' AND stories"
        )
        if opposite := run(connection, query, denied=row.denied, **key_values(hop.key)).first():
            stories = "1 story" if opposite.stories == 1 else f"{opposite.stories} stories"
            confirmed = ", and you confirmed that" if opposite.confirmed else ""
            yield f"It is {'asserted' if row.denied else 'denied'} in {stories}{confirmed}."


def _claims(
    connection: Connection, items: Sequence[ReviewItem], everywhere: bool
) -> Iterator[tuple[Analysis, Hop, dict[str, str]]]:
    """Each item's edge as each article states it, with the labels of its ends."""
    query = f"""
        SELECT k.*, article FROM claims k JOIN catalogue USING (number)
        WHERE {EDGE_IS} AND denied = :denied AND number <= :latest"""
    claims: dict[str, dict[Claim, Row[Any]]] = defaultdict(dict)
    for item in items:
        denied = item.hop.status == "denied"
        rows = run(connection, query, denied=denied, latest=item.latest, **key_values(item.hop.key)).all()
        if not rows:
            raise NewspathError(OUTDATED)
        undecided = [row for row in rows if not everywhere and row.kind in _KIND_IN.values()]
        for row in undecided or rows:
            claims[row.article][item.hop.key, denied] = row
    for article, by_edge in claims.items():
        # A verdict needs only the text to quote, and an edge may be in hundreds of articles.
        analysis = Analysis(load_article(connection, article), (), ())
        for row in by_edge.values():
            yield analysis, _claimed_hop(row), {row.head: row.head_label, row.tail: row.tail_label}


def _claimed_hop(row: Row[Any]) -> Hop:
    evidence = spans_of(row.evidence)
    hop = Hop(row.head, row.relation, row.tail, row.label, row.origin, row.status, row.confidence, evidence)
    return replace(hop, origin="confirmed") if row.origin == BY_HAND else hop
