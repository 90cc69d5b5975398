"""Corrections within one article. Each is one undo step, needs no model, and returns the new analysis."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import count
from typing import TYPE_CHECKING

from sqlalchemy import Connection

from newspath_engine.articles.article import Span, occurrences
from newspath_engine.errors import NewspathError
from newspath_engine.graph.entity_types import ENTITY_TYPES
from newspath_engine.graph.hop import STATED, Hop
from newspath_engine.graph.names import name_key
from newspath_engine.inference.analysis import Analysis, is_unknown
from newspath_engine.inference.vocabulary import STATUSES
from newspath_engine.library.judging.history import OUTDATED
from newspath_engine.library.record.actions import acting
from newspath_engine.library.record.events import (
    DONE,
    current_id,
    dated_events,
    entities_in,
    load_analysis,
    record_correction,
    record_dismissal,
)
from newspath_engine.library.record.index import refresh
from newspath_engine.library.record.replay import Move, Reading, Target, overlaps
from newspath_engine.library.record.shelf import load_findings
from newspath_engine.library.record.verdicts import record_amendment, record_verdict
from newspath_engine.library.web.phrases import doer_first, is_passive
from newspath_engine.linking.mention import Mention
from newspath_engine.store.sql import run, snapshot, storable

if TYPE_CHECKING:
    from newspath_engine.library.library import Library

_LONGEST_NAME = 200


@dataclass(frozen=True)
class _Step:
    connection: Connection
    action: int
    analysis: Analysis

    def move(self, move: Move, teaches: Sequence[str] = ()) -> None:
        record_correction(self.connection, self.action, self.analysis.id, move, teaches)

    def move_mentions(self, mentions: Sequence[Mention], to: Target | None, everywhere: bool) -> None:
        was = mentions[0].entity
        spans = {(mention.start, mention.end) for mention in mentions}
        present = {(mention.start, mention.end) for mention in self.analysis.entities.get(was, ())}
        if not spans <= present:
            raise NewspathError(OUTDATED)
        if to and to.entity == was:
            return
        if everywhere or spans == present:
            self.move(Move(was, to), [self.analysis.fullest_name(was)])
        else:
            self.move(Move(was, to, tuple(sorted(spans))))

    def new_entity(self, name: str, kind: str) -> Target:
        first = self.analysis.unknown_id(name)
        ids = (first if number == 1 else f"{first}~{number}" for number in count(1))
        taken = self.analysis.entities
        free = next(id_ for id_ in ids if id_ not in taken and current_id(self.connection, id_) == id_)
        return Target(free, name, kind)


class Corrections:
    def __init__(self, library: "Library") -> None:
        self._library = library

    def relink(self, analysis: Analysis, mention: Mention, entity: str, everywhere: bool = True) -> Analysis:
        """Links a mention, or all of its entity's in this article, to an entity of the graph or library."""
        with self._step(analysis, "Relink a name") as step:
            step.move_mentions([mention], self._target(step, entity, mention.type), everywhere)
        return self._library.open(analysis.id)

    def remove(self, analysis: Analysis, mention: Mention, everywhere: bool = True) -> Analysis:
        """Marks it as not an entity."""
        with self._step(analysis, "Remove a name") as step:
            step.move_mentions([mention], None, everywhere)
        return self._library.open(analysis.id)

    def split(self, analysis: Analysis, mentions: Sequence[Mention]) -> Analysis:
        """Makes these mentions an unknown entity of their own. Given all, it unlinks or unmerges them."""
        if len({mention.entity for mention in mentions}) != 1:
            raise NewspathError("Choose one or more mentions of a single entity to split off.")
        name = max((analysis.article.text[mention.start : mention.end] for mention in mentions), key=len)
        with self._step(analysis, "Split an entity") as step:
            apart = step.new_entity(name, mentions[0].type)
            step.move_mentions(mentions, apart, everywhere=False)
            record_dismissal(step.connection, step.action, apart.entity, mentions[0].entity)
        return self._library.open(analysis.id)

    def make(
        self, analysis: Analysis, span: Span, type: str = "MISC", entity: str = "", everywhere: bool = True
    ) -> Analysis:
        """Makes selected text a mention of `entity`, or of a new one; `everywhere` adds its repetitions."""
        text, (start, end) = analysis.article.text, span
        name = text[start:end].strip()
        if not 0 <= start < end <= len(text) or not name_key(name) or len(name) > _LONGEST_NAME:
            raise NewspathError(f"Select a name in the text, of at most {_LONGEST_NAME} characters.")
        _check_choice("An entity's type", type, ENTITY_TYPES)
        start = text.index(name, start)
        chosen = (start, start + len(name))
        with self._step(analysis, "Make an entity") as step:
            repeats = occurrences(name, text) if everywhere else []
            # A repetition inside a longer name, or across the selection, stays as it is.
            spans = {
                (a, b)
                for a, b in repeats
                if (b <= chosen[0] or a >= chosen[1])
                and all(a <= m.start and m.end <= b for m in step.analysis.mentions if overlaps(m, [(a, b)]))
            }
            to = self._target(step, entity, type) if entity else step.new_entity(name, type)
            step.move(Move("", to, tuple(sorted({chosen, *spans}))), [name] if everywhere else [])
        return self._library.open(analysis.id)

    def describe(self, analysis: Analysis, entity: str, label: str = "", type: str = "") -> Analysis:
        """Changes an entity's type in this article, or an unknown entity's label."""
        with self._step(analysis, "Describe an entity") as step:
            first = step.analysis.entities[step.analysis.entity_named(entity)][0]
            to = Target(first.entity, storable(label).strip() or first.label, type or first.type)
            _check_choice("An entity's type", to.type, ENTITY_TYPES)
            if to.label != first.label and not is_unknown(first.entity):
                raise NewspathError(f"{first.label} has its label from the graph; relink it instead.")
            if (to.label, to.type) != (first.label, first.type):
                step.move(Move(first.entity, to))
        return self._library.open(analysis.id)

    def add_edge(
        self,
        analysis: Analysis,
        head: str,
        relation: str,
        tail: str,
        evidence: Sequence[Span] = (),
        status: str = "asserted",
        note: str = "",
    ) -> Analysis:
        """Adds a confirmed edge. `relation` is a property's id or label, or else the edge's own words."""
        if not all(0 <= start < end <= len(analysis.article.text) for start, end in evidence):
            raise NewspathError("The evidence must be stretches of the article's text.")
        with self._step(analysis, "Add an edge") as step:
            head, tail = step.analysis.entity_named(head), step.analysis.entity_named(tail)
            hop = self._by_hand(head, relation, tail, status, evidence)
            record_verdict(
                step.connection, step.action, step.analysis, hop, "confirmed", step.analysis.labels, note
            )
        return self._library.open(analysis.id)

    def change_hop(
        self, analysis: Analysis, hop: Hop, relation: str = "", reverse: bool = False, status: str = ""
    ) -> Analysis:
        """Rejects an inferred hop and confirms the amended one, on the same evidence."""
        amended, ends = self.amended(hop, relation, reverse, status), {hop.head, hop.tail}
        with self._step(analysis, "Change an edge") as step:
            if ends & (analysis.entities.keys() - step.analysis.entities.keys()):
                raise NewspathError(OUTDATED)
            labels = self._library.entities.labels(ends) | step.analysis.labels
            record_amendment(step.connection, step.action, step.analysis, hop, amended, labels)
        return self._library.open(analysis.id)

    def amended(self, hop: Hop, relation: str = "", reverse: bool = False, status: str = "") -> Hop:
        """What `change_hop` would confirm."""
        if hop.origin == "graph":
            raise NewspathError("A graph's fact cannot be changed; mark it as false and add an edge.")
        turned = reverse != is_passive(hop.relation, hop.label)
        head, tail = (hop.tail, hop.head) if turned else (hop.head, hop.tail)
        amended = self._by_hand(head, relation or hop.label, tail, status or hop.status, hop.evidence)
        if relation:
            return amended
        return doer_first(replace(amended, head=head, relation=hop.relation, tail=tail, label=hop.label))

    def are_unread(self, article_id: str) -> bool:
        """Whether names were corrected since the last `reread`, as when the program was closed before it."""
        query = f"SELECT kind FROM corrections WHERE article = :id AND {DONE} ORDER BY id DESC"
        with self._library.store.reading() as connection:
            return run(connection, query, id=article_id).scalar() not in (None, "reading")

    def reread(self, article_id: str) -> Analysis:
        """Runs the reader for edges of the corrected entities. They are undone with the latest correction."""
        with snapshot(self._library.store) as connection:
            analysis, moves = _corrected(connection, article_id)
        if not moves:
            return analysis
        read = self._library.models.read(analysis.article, analysis.mentions)
        corrected = entities_in(move for _, move in moves)
        edges = tuple(edge for edge in read if {edge.head, edge.tail} & corrected)
        with self._library.store.writing() as connection:
            if _corrected(connection, article_id) == (analysis, moves):
                record_correction(connection, moves[-1][0], article_id, Reading(edges))
                refresh(connection, [article_id])
            return load_analysis(connection, article_id)

    @contextmanager
    def _step(self, analysis: Analysis, description: str) -> Iterator[_Step]:
        with acting(self._library.store, description) as (connection, action):
            yield _Step(connection, action, load_analysis(connection, analysis.id))

    def _target(self, step: _Step, entity: str, kind: str) -> Target:
        if same := step.analysis.entities.get(entity):
            return Target(entity, same[0].label, same[0].type)
        found = self._library.entities.find(entity)
        return Target(found.id, found.label, found.type or kind)

    def _by_hand(self, head: str, relation: str, tail: str, status: str, evidence: Sequence[Span]) -> Hop:
        _check_choice("An edge's status", status, STATUSES)
        if head == tail:
            raise NewspathError("An edge needs two different entities.")
        named = self._library.entities.relation(relation)
        id_, label = (named.id, named.label) if named else (STATED, " ".join(relation.split()))
        return doer_first(Hop(head, id_, tail, label, "confirmed", status, 1.0, tuple(evidence)))


def _corrected(connection: Connection, article_id: str) -> tuple[Analysis, list[tuple[int, Move]]]:
    analysis = load_analysis(connection, article_id)
    events = dated_events(connection, load_findings(connection, article_id))
    return analysis, [(action, event) for action, event in events if isinstance(event, Move)]


def _check_choice(what: str, value: str, choices: Sequence[str]) -> None:
    if value not in choices:
        raise NewspathError(f"{what} is one of {', '.join(choices)}, not '{value}'.")
