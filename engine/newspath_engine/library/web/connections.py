"""How entities connect across the whole library, and what it holds for and against a claim."""

import math
from collections.abc import Collection
from dataclasses import dataclass
from typing import TYPE_CHECKING

from newspath_engine.errors import NewspathError
from newspath_engine.graph.graph import HUB_DEGREE, READY
from newspath_engine.graph.hop import STATED, Hop
from newspath_engine.library.web.edges import EDGE_IS, Citation, Edge, Web, is_fact, key_values
from newspath_engine.library.web.entities import FULL_NAME, UNKNOWN, dismissed
from newspath_engine.library.web.phrases import NAMESAKE, doer_first
from newspath_engine.library.web.routes import Route, Walk, cheapest, cost_of, gather
from newspath_engine.store.sql import run, snapshot

if TYPE_CHECKING:
    from newspath_engine.library.library import Library

# Position, party, membership, employer, sport, industry, field of work, movement and rank: the value is a
# name for some, and for others a common noun such as "independent politician".
_OFTEN_A_KIND = frozenset({"P39", "P102", "P463", "P108", "P641", "P452", "P101", "P135", "P410"})
_MOST_NAMESAKES = 400
_SHORT = 3  # hops
_SPARE = 5
_TOO_DEAR = 25.0
_DETOUR = 2.5  # how much dearer than the best an alternative may be


@dataclass(frozen=True)
class ClaimCheck:
    claim: Edge
    """As it was asked, with what supports it and what denies it."""
    answer: str
    """fact, inferred, claimed, disputed, denied, false (by the analyst) or unknown."""
    graph_source: str
    """The graph source that asserts it, if one does."""
    rejected: tuple[Citation, ...]
    """Where the reader found it and the analyst did not."""
    related: tuple[Edge, ...]
    """Whatever else joins the two, which may be the claim in other words."""


class Connections:
    def __init__(self, library: "Library") -> None:
        self._library, self._web = library, Web(library.store)

    def between(self, first: str, second: str, top: int = 3, guesses: bool = True) -> list[Route]:
        """Best first, and empty for no meaningful connection. Without `guesses`, only facts are used."""
        start, goal = self._pair(first, second)
        if top < 1:
            raise NewspathError("Ask for at least one path.")
        walks = self.walks(start, goal, top, guesses)
        return [self.route(walk) for cost, walk in walks if cost <= walks[0][0] + _DETOUR]

    def check(self, first: str, relation: str, second: str) -> ClaimCheck:
        """`relation` is a property's id or label, or else words such as "sued"."""
        head, tail = self._pair(first, second)
        named = self._library.entities.relation(relation)
        id_, label = (named.id, named.label) if named else (STATED, " ".join(relation.split()))
        asked = doer_first(Hop(head, id_, tail, label, "text", confidence=0.0))
        hops = sorted(self._web.between((head, tail)), key=cost_of)
        same = {hop.status == "denied": hop for hop in hops if hop.key == asked.key}
        labeller = self._library.entities.labels
        (claim,) = self._web.cited([same.get(False, asked)], labeller, most=None)
        (keys,) = self._web.keys_of([asked])
        with snapshot(self._library.store) as connection:
            query = f"SELECT 1 FROM tallies WHERE {EDGE_IS} AND NOT denied AND state = 'false'"
            struck = any(run(connection, query, **key_values(key)).first() for key in keys)
        if struck or not same:
            answer = "false" if struck else "unknown"
        elif True in same:
            answer = "disputed" if False in same else "denied"
        else:
            answer = "fact" if claim.is_fact else "claimed" if claim.hop.status == "claimed" else "inferred"
        related = self._web.cited(
            [
                hop
                for hop in hops
                if hop.key != asked.key or (hop.origin == "graph" and hop.status == "denied")
            ],
            labeller,
        )
        return ClaimCheck(claim, answer, claim.hop.source, claim.rejected, tuple(related))

    def walks(self, start: str, goal: str, most: int, guesses: bool) -> list[tuple[float, Walk]]:
        def around(ids: Collection[str]) -> list[Hop]:
            hops = self._without_kinds(self._web.around(ids, hubs=False), (start, goal))
            return hops + self._namesakes(ids) if guesses else list(filter(is_fact, hops))

        direct = [hop for hop in self._web.between((start, goal)) if guesses or is_fact(hop)]
        hops = [*gather(start, goal, around, self._tolls), *direct]
        found = cheapest(start, goal, hops, self._tolls, most + _SPARE)
        known = self._library.entities.get({id_ for _, (ids, _) in found for id_ in ids})
        named = {entity.id for entity in known.values() if entity.articles}
        # Enough steps through a large graph join anything to anything.
        return [
            (cost, walk)
            for cost, walk in found
            if cost < _TOO_DEAR and len(set(walk[0][1:-1]) - named) <= (2 if len(walk[1]) <= _SHORT else 1)
        ][:most]

    def route(self, walk: Walk, most_citations: int = 5) -> Route:
        ids, hops = walk
        labels = self._library.entities.labels(ids)
        return Route(
            ids,
            tuple(labels[id_] for id_ in ids),
            tuple(self._web.cited(hops, lambda _: labels, most_citations)),
        )

    def _pair(self, first: str, second: str) -> tuple[str, str]:
        one, other = map(self._library.entities.find, (first, second))
        if one.id == other.id:
            raise NewspathError(f"Both names mean {one.label}; choose two different entities.")
        return one.id, other.id

    def _without_kinds(self, hops: list[Hop], ends: Collection[str]) -> list[Hop]:
        """Two who were each some "chairperson" share nothing; two Presidents of France do."""
        values = self._library.graph.entities({hop.tail for hop in hops if hop.relation in _OFTEN_A_KIND})
        kinds = {id_ for id_, entity in values.items() if entity.label.islower() and id_ not in ends}
        return [hop for hop in hops if hop.tail not in kinds]

    def _tolls(self, ids: Collection[str]) -> dict[str, float]:
        query = f"""
            SELECT value, ifnull(degree, 0), ifnull(articles, 0), ifnull(r.type, e.type)
            FROM json_each(:ids) LEFT JOIN entities e ON e.id = value AND {READY}
            LEFT JOIN roster r ON entity = value ORDER BY degree"""
        with self._library.store.reading() as connection:
            return {id_: _toll(*described) for id_, *described in run(connection, query, ids=ids)}

    def _namesakes(self, ids: Collection[str]) -> list[Hop]:
        query = f"""
            WITH unknown AS NOT MATERIALIZED (SELECT * FROM roster WHERE {UNKNOWN} AND {FULL_NAME})
            SELECT a.entity, b.entity FROM unknown a CROSS JOIN unknown b USING (name, type)
            WHERE a.entity IN :ids AND a.entity != b.entity LIMIT {_MOST_NAMESAKES}"""
        with snapshot(self._library.store) as connection:
            pairs, apart = run(connection, query, ids=ids).all(), dismissed(connection)
        return [
            Hop(min(a, b), NAMESAKE, max(a, b), "has the same name as", "predicted", confidence=0.5)
            for a, b in pairs
            if not {(a, b), (b, a)} & apart
        ]


def _toll(degree: int, articles: int, kind: str | None) -> float:
    """What touches everything explains nothing, and a place or a name that no article has explains less."""
    if not articles and degree > HUB_DEGREE:
        return _TOO_DEAR
    return math.log1p((degree + 3 * articles) / 20) + 1.5 * (kind == "LOC") + 1.5 * (not articles)
