"""Small maps of a story: around one entity, joining several, or of a whole article."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import TYPE_CHECKING

from newspath_engine.context.links import Links
from newspath_engine.errors import NewspathError
from newspath_engine.graph.hop import Hop
from newspath_engine.graph.traits import INCIDENTAL
from newspath_engine.inference.analysis import Analysis
from newspath_engine.library.record.shelf import ArticleEntry, entries
from newspath_engine.library.web.edges import Citation, Edge, Web, is_fact
from newspath_engine.library.web.layout import NODE_SIZE, lay_out
from newspath_engine.library.web.routes import Route, Walk, cheapest, cost_of
from newspath_engine.paths.connection import Path

if TYPE_CHECKING:
    from newspath_engine.library.library import Library

MOST_CHOSEN = 8
_MOST_IN_OVERVIEW = 12


@dataclass(frozen=True)
class Node:
    id: str
    label: str
    type: str
    x: float
    y: float
    """The centre of a box of NODE_SIZE."""
    chosen: bool


@dataclass(frozen=True)
class Map:
    nodes: tuple[Node, ...]
    edges: tuple[Edge, ...]
    """One for a pair. Each has room for a label of LABEL_SIZE halfway along."""
    width: float
    height: float

    @property
    def unconnected(self) -> tuple[Node, ...]:
        joined = {end for edge in self.edges for end in (edge.hop.head, edge.hop.tail)}
        return tuple(node for node in self.nodes if node.id not in joined)


class Maps:
    def __init__(self, library: "Library") -> None:
        self._library = library

    def strongest(self, analysis: Analysis, entity: str, most: int = 8) -> list[Edge]:
        """An entity's direct connections in this article, strongest first."""
        entity = analysis.entity_named(entity)
        own = [hop for hop in self._firm_hops(analysis) if entity in (hop.head, hop.tail)]
        return self.cited(analysis, list(_one_a_pair(own).values())[:most])

    def around(self, analysis: Analysis, entity: str, most: int = 8) -> Map:
        return self._drawn([analysis.entity_named(entity)], self.strongest(analysis, entity, most), analysis)

    def joining(self, names: Sequence[str], analysis: Analysis | None = None, guesses: bool = True) -> Map:
        """The cheapest routes that join them all, in one article or else across the library."""
        find = analysis.entity_named if analysis else lambda name: self._library.entities.find(name).id
        chosen = list(dict.fromkeys(map(find, names)))
        if not 2 <= len(chosen) <= MOST_CHOSEN:
            raise NewspathError(f"Choose from 2 to {MOST_CHOSEN} different entities for a map.")
        walks = [walk for pair in combinations(chosen, 2) for walk in self._walks(*pair, analysis, guesses)]
        group = {entity: {entity} for entity in chosen}
        hops: list[Hop] = []
        for _, (ids, walked) in sorted(walks, key=lambda walk: walk[0]):
            if ids[-1] not in group[ids[0]] or len(walked) == 1:
                hops += walked
                joined = set().union(*(group.get(id_, {id_}) for id_ in ids))
                group |= dict.fromkeys(joined, joined)
        hops = list(_one_a_pair(hops).values())
        if analysis:
            return self._drawn(chosen, self.cited(analysis, hops), analysis)
        return self._drawn(chosen, Web(self._library.store).cited(hops, self._library.entities.labels))

    def overview(self, analysis: Analysis, guesses: bool = True) -> Map:
        """The best connected entities of an article, with the strongest edges that hold them together."""
        firm = (hop for hop in self._firm_hops(analysis) if is_notable(hop) and (guesses or is_fact(hop)))
        hops = list(_one_a_pair(firm).values())
        weight = Counter(
            end for hop in hops if hop.relation not in INCIDENTAL for end in (hop.head, hop.tail)
        )
        weight.update({entity: len(analysis.entities.get(entity, ())) for entity in weight})
        group = {entity: {entity} for entity, _ in weight.most_common(_MOST_IN_OVERVIEW)}
        kept = []
        for hop in hops:
            if {hop.head, hop.tail} <= group.keys() and hop.tail not in group[hop.head]:
                kept.append(hop)
                joined = group[hop.head] | group[hop.tail]
                group |= dict.fromkeys(joined, joined)
        return self._drawn([], self.cited(analysis, kept), analysis)

    def edges(self, analysis: Analysis) -> list[Edge]:
        """All that firmly joins the article's entities, strongest first."""
        return self.cited(analysis, self._firm_hops(analysis))

    def route(self, analysis: Analysis, path: Path) -> Route:
        """A path from `Library.connect`, with its sources."""
        labels = dict(zip(path.entities, path.labels, strict=True))
        return Route(path.entities, path.labels, tuple(self.cited(analysis, path.hops, labels)))

    def cited(
        self, analysis: Analysis, hops: Sequence[Hop], labels: Mapping[str, str] | None = None
    ) -> list[Edge]:
        """Quotes only this article, and the one in which an edge was confirmed."""
        ends = {end for hop in hops for end in (hop.head, hop.tail)}
        labels = {**self._library.entities.labels(ends), **analysis.labels, **(labels or {})}
        with self._library.store.reading() as connection:
            held = entries(connection, {hop.verdict.article for hop in hops if hop.verdict})
        a = analysis.article
        here = ArticleEntry(analysis.id, a.title, a.source, "", a.published, a.publisher, a.address)

        def support(hop: Hop) -> Iterable[Citation]:
            ruling = hop.verdict
            if (
                ruling
                and ruling.article in held
                and (ruling.kind == "confirmed" or ruling.article == here.id)
            ):
                own = hop.evidence if ruling.article == here.id else ()
                yield Citation(
                    held[ruling.article],
                    ruling.quote,
                    own,
                    hop.status,
                    hop.confidence,
                    ruling.kind,
                    ruling.note,
                )
            if hop.evidence and not (ruling and ruling.article == here.id):
                yield Citation(here, analysis.quote(hop.evidence), hop.evidence, hop.status, hop.confidence)

        return [
            Edge(hop, labels[hop.head], labels[hop.tail], tuple(support(hop)), denied_by=denier)
            for hop, denier in zip(hops, Web(self._library.store).denied_by(hops), strict=True)
        ]

    def _firm_hops(self, analysis: Analysis) -> list[Hop]:
        # A pair shows one confirmed edge on a path, but may have several.
        own = (j for j in self._library.verdicts(analysis) if j.verdict.kind == "confirmed")
        story = self._library.stories.of(analysis)
        ends = {end for judged in own for end in (judged.hop.head, judged.hop.tail)}
        confirmed = self._library.stories.knowledge(analysis).facts_among(ends) if ends else []
        hops = {(hop.key, hop.status): hop for hop in _firm(story.links)}
        for hop in confirmed:
            if hop.origin == "confirmed":
                hops.setdefault((hop.key, hop.status), hop)
        return sorted(hops.values(), key=_weakness)

    def _walks(
        self, start: str, goal: str, analysis: Analysis | None, guesses: bool
    ) -> list[tuple[float, Walk]]:
        if analysis is None:
            return self._library.connections.walks(start, goal, 1, guesses)
        story = self._library.stories.of(analysis)
        hops = _firm(story.links | story.candidates(start, goal).links)

        def tolls(ids: Collection[str]) -> dict[str, float]:
            named = analysis.entities
            return {id_: 2.0 if id_ not in named else 1.5 * (named[id_][0].type == "LOC") for id_ in ids}

        return cheapest(start, goal, (hop for hop in hops if guesses or is_fact(hop)), tolls, 1)

    def _drawn(self, chosen: Sequence[str], edges: Sequence[Edge], analysis: Analysis | None = None) -> Map:
        pairs = [(edge.hop.head, edge.hop.tail) for edge in edges]
        ids = list(dict.fromkeys([*chosen, *(end for pair in pairs for end in pair)]))
        described = {e.id: (e.label, e.type) for e in self._library.entities.get(ids).values()}
        described |= {m.entity: (m.label, m.type) for m in analysis.mentions} if analysis else {}
        places = lay_out(ids, pairs)
        nodes = tuple(Node(id_, *described.get(id_, (id_, "")), *places[id_], id_ in chosen) for id_ in ids)
        width, height = (
            max((p[axis] + NODE_SIZE[axis] / 2 for p in places.values()), default=0) for axis in (0, 1)
        )
        return Map(nodes, tuple(edges), width, height)


def is_notable(hop: Hop) -> bool:
    """Not a guess that is more likely wrong than right, nor a birthplace that the article never gives."""
    if hop.origin == "graph":
        return bool(hop.evidence) or hop.relation not in INCIDENTAL
    return hop.origin == "confirmed" or hop.confidence >= 0.5


def _firm(links: Links) -> list[Hop]:
    return [link.hop for ways in links.values() for link in ways if link.is_firm]


def _weakness(hop: Hop) -> float:
    return cost_of(hop) + 1.0 * (hop.relation in INCIDENTAL) + 0.5 * (not hop.evidence)


def _one_a_pair(hops: Iterable[Hop]) -> dict[frozenset[str], Hop]:
    """A denial must not be hidden by the fact that it denies."""
    first: dict[frozenset[str], Hop] = {}
    for hop in hops:
        pair = frozenset((hop.head, hop.tail))
        if pair not in first or hop.status == "denied":
            first[pair] = hop
    return first
