"""Plays an article's corrections and verdicts, in order, over what the models found in it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from newspath_engine.articles.article import Span
from newspath_engine.graph.inverses import canonical
from newspath_engine.inference.analysis import Analysis
from newspath_engine.inference.text_edge import TextEdge
from newspath_engine.library.record.verdicts import JudgedEdge
from newspath_engine.linking.mention import Mention


@dataclass(frozen=True)
class Target:
    entity: str
    label: str
    type: str
    confidence: float = 1.0


@dataclass(frozen=True)
class Move:
    """Gives the spans, or without them every mention of `was`, to an entity or to none."""

    was: str
    to: Target | None
    spans: tuple[Span, ...] = ()


@dataclass(frozen=True)
class Reading:
    """Edges that the reader found once the mentions had been corrected."""

    edges: tuple[TextEdge, ...]


Event = Move | Reading | JudgedEdge


def replay(found: Analysis, events: Iterable[Event]) -> tuple[Analysis, list[JudgedEdge]]:
    """The corrected analysis, and the log of verdicts on its entities as they are now."""
    analysis = found
    log: list[JudgedEdge] = []
    for event in events:
        if isinstance(event, JudgedEdge):
            log.append(event)
        elif isinstance(event, Reading):
            named = analysis.entities.keys()
            read = [edge for edge in event.edges if {edge.head, edge.tail} <= named]
            pairs = {frozenset((edge.head, edge.tail)) for edge in analysis.edges}
            new = [edge for edge in read if {edge.head, edge.tail} not in pairs]
            analysis = replace(analysis, edges=(*analysis.edges, *new))
        else:
            moving = _Moving(analysis, event)
            analysis = Analysis(analysis.article, moving.mentions(), moving.edges())
            log = [moved for judged in log if (moved := moving.verdict(judged))]
    return analysis, log


def overlaps(mention: Mention, spans: Sequence[Span]) -> bool:
    return any(mention.start < end and start < mention.end for start, end in spans)


class _Moving:
    def __init__(self, analysis: Analysis, move: Move) -> None:
        self._analysis, self._move = analysis, move
        self._taken: list[Mention] = []
        self._left: list[Mention] = []
        for mention in analysis.mentions:
            taken = overlaps(mention, move.spans) if move.spans else mention.entity == move.was
            (self._taken if taken else self._left).append(mention)
        self._losers = {mention.entity for mention in self._taken} | {move.was}

    def mentions(self) -> tuple[Mention, ...]:
        to = self._move.to
        if to is None:
            return tuple(self._left)
        spans = self._move.spans or [(mention.start, mention.end) for mention in self._taken]
        moved = [Mention(*span, to.entity, to.label, to.type, to.confidence) for span in spans]
        left = [replace(m, label=to.label, type=to.type) if m.entity == to.entity else m for m in self._left]
        return tuple(sorted([*left, *moved], key=lambda mention: mention.start))

    def edges(self) -> tuple[TextEdge, ...]:
        """Still at most one for a pair."""
        best: dict[frozenset[str], TextEdge] = {}
        for edge in self._analysis.edges:
            head, tail = (self._follow(end, edge.evidence) for end in (edge.head, edge.tail))
            if not head or not tail or head == tail:
                continue
            if (head, tail) != (edge.head, edge.tail):
                ids = {edge.head: head, edge.tail: tail}
                readings = tuple((canonical(ids[h], r, ids[t]), share) for (h, r, t), share in edge.readings)
                edge = replace(edge, head=head, tail=tail, readings=readings)
            pair = frozenset((head, tail))
            if pair not in best or edge.link > best[pair].link:
                best[pair] = edge
        return tuple(best.values())

    def verdict(self, judged: JudgedEdge) -> JudgedEdge | None:
        hop, to = judged.hop, self._move.to
        # A graph's fact is about its own entities, whatever this article turns out to mean.
        if judged.verdict.origin == "graph":
            return judged
        head, tail = (self._follow(end, hop.evidence) for end in (hop.head, hop.tail))
        if not head or not tail or head == tail:
            return None
        labels = {to.entity: to.label} if to else {}
        return JudgedEdge(
            replace(hop, head=head, tail=tail),
            judged.verdict,
            labels.get(head, judged.head_label),
            labels.get(tail, judged.tail_label),
        )

    def _follow(self, end: str, evidence: Sequence[Span]) -> str | None:
        """An edge goes with the mentions in its own sentences."""
        if end not in self._losers:
            return end
        left = [mention for mention in self._left if mention.entity == end]
        carried = any(m.entity == end and overlaps(m, evidence) for m in self._taken)
        if left and (not carried or any(overlaps(mention, evidence) for mention in left)):
            return end
        return self._move.to.entity if self._move.to else None
