"""Edges from the graph and from every article together, with the sentences for and against them."""

import json
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from sqlalchemy import Connection, Row

from newspath_engine.articles.article import Span
from newspath_engine.graph.graph import HUB_DEGREE, Graph
from newspath_engine.graph.hop import EdgeKey, Hop
from newspath_engine.graph.inverses import canonical
from newspath_engine.library.shelf import ENTRY, ArticleEntry
from newspath_engine.library.sql import paging, run, snapshot
from newspath_engine.library.verdicts import Claim, claim_of

EDGE_IS = "head = :head AND tail = :tail AND relation = :relation AND words = :words"
Labeller = Callable[[Collection[str]], Mapping[str, str]]


@dataclass(frozen=True)
class Citation:
    article: ArticleEntry
    quote: str
    evidence: tuple[Span, ...]
    status: str
    confidence: float
    verdict: str = ""
    note: str = ""
    copies: int = 0
    """Near copies of the article that say the same."""


@dataclass(frozen=True)
class Edge:
    hop: Hop
    head_label: str
    tail_label: str
    support: tuple[Citation, ...] = ()
    """One for each story: the confirmed first, and then the latest."""
    against: tuple[Citation, ...] = ()
    """Articles that say the opposite."""

    @property
    def is_fact(self) -> bool:
        return is_fact(self.hop)


def is_fact(hop: Hop) -> bool:
    return hop.origin in ("graph", "confirmed") and hop.status == "asserted"


def key_values(key: EdgeKey) -> dict[str, str]:
    return dict(zip(("head", "relation", "tail", "words"), key, strict=True))


def tallied_hop(row: Row[Any]) -> Hop:
    origin = "confirmed" if row.confirmed else "predicted" if row.origin == "predicted" else "text"
    return Hop(row.head, row.relation, row.tail, row.label, origin, row.status, row.confidence)


class Web(Graph):
    """Gives one hop for each edge, in its canonical direction, without the rejected and the struck out."""

    def around(self, ids: Collection[str], relation: str = "", hubs: bool = True) -> list[Hop]:
        """Denials are not among them."""
        facts = self.facts_around(ids) + (self._facts_of_hubs(ids, relation) if hubs else [])
        return self._joined(
            (fact for fact in facts if fact.status != "denied" and relation in ("", fact.key[1])),
            "NOT denied AND (head IN :ids OR tail IN :ids) AND :relation IN ('', relation)",
            ids=ids,
            relation=relation,
        )

    def facts_of(self, ids: Collection[str], relations: Collection[str]) -> list[Hop]:
        """What the graph asserts or the analyst confirmed among these, or of them with these relations."""
        query = "SELECT tail FROM facts WHERE head IN :ids AND +relation IN :relations"
        with self._store.reading() as connection:
            tails = run(connection, query, ids=ids, relations=relations).scalars().all()
        judged = "head IN :ids AND NOT denied AND (confirmed OR state = 'false')"
        return list(filter(is_fact, self._joined(self.facts_among({*ids, *tails}), judged, ids=ids)))

    def between(self, ids: Collection[str]) -> list[Hop]:
        """With denials."""
        return self._joined(self.facts_among(ids), "head IN :ids AND tail || '' IN :ids", ids=ids)

    def confirmed_around(self, entity: str) -> list[Hop]:
        return self._joined([], "confirmed AND (head = :id OR tail = :id)", id=entity)

    def read(self, guesses: bool) -> list[Edge]:
        """Everything that the articles say, with every article that says it."""
        chosen = "t.state != 'false' AND t.stories AND (t.confirmed OR :guesses)"
        claims = f"""
            SELECT {ENTRY}, k.*, text, ifnull(note, '') AS note, 0 AS copies
            FROM tallies t JOIN claims k USING (head, tail, relation, words, denied)
            JOIN catalogue c USING (number) JOIN articles a ON a.id = c.article
            LEFT JOIN verdicts v ON v.id = k.verdict WHERE {chosen} AND k.kind != 'rejected'"""
        support = defaultdict(list)
        with snapshot(self._store) as connection:
            for row in run(connection, claims, guesses=guesses):
                support[_claim(row)].append(_citation(row))
            return [
                Edge(tallied_hop(row), row.head_label, row.tail_label, tuple(support[_claim(row)]))
                for row in run(connection, f"SELECT * FROM tallies t WHERE {chosen}", guesses=guesses)
            ]

    def cited(self, hops: Sequence[Hop], labeller: Labeller, most: int | None = 5) -> list[Edge]:
        labels = labeller({end for hop in hops for end in (hop.head, hop.tail)})
        with snapshot(self._store) as connection:
            return [
                Edge(
                    hop,
                    labels[hop.head],
                    labels[hop.tail],
                    citations(connection, hop.key, hop.status == "denied", most),
                    citations(connection, hop.key, hop.status != "denied", most),
                )
                for hop in hops
            ]

    def _facts_of_hubs(self, ids: Collection[str], relation: str) -> list[Hop]:
        hubs = {entity.id for entity in self.entities(ids).values() if entity.degree > HUB_DEGREE}
        if not hubs:
            return []
        query = """
            SELECT relation, tail FROM facts WHERE head IN :ids UNION ALL
            SELECT relation, head FROM inbound CROSS JOIN facts USING (head, tail, source)
            WHERE inbound.tail IN :ids"""
        with self._store.reading() as connection:
            rows = run(connection, query, ids={*hubs, *self.twins(hubs)})
            near = {other for spelling, other in rows if relation in ("", canonical("a", spelling, "b")[1])}
        return [fact for fact in self.facts_among(hubs | near) if fact.head in hubs or fact.tail in hubs]

    def _joined(self, facts: Iterable[Hop], condition: str, **values: Any) -> list[Hop]:
        hops = {claim_of(fact): fact for fact in sorted(facts, key=is_fact)}
        labels = self.relation_labels({key[1] for key, _ in hops})
        for claim, fact in hops.items():
            head, relation, tail, _ = claim[0]
            if (fact.head, fact.relation) != (head, relation):
                hops[claim] = replace(fact, head=head, relation=relation, tail=tail, label=labels[relation])
        with self._store.reading() as connection:
            for row in run(connection, f"SELECT * FROM tallies WHERE {condition}", **values):
                claim = _claim(row)
                if row.state == "false":
                    hops.pop(claim, None)
                elif row.stories and claim not in hops:
                    hops[claim] = tallied_hop(row)
        return list(hops.values())


def citations(
    connection: Connection, key: EdgeKey, denied: bool, most: int | None = None, rejected: bool = False
) -> tuple[Citation, ...]:
    """One for each story. With `rejected`, those in which the analyst rejected the edge."""
    query = f"""
        SELECT {ENTRY}, s.*, text, ifnull(note, '') AS note FROM (
            SELECT number, evidence, status, confidence, kind, verdict, day, count(*) - 1 AS copies,
                max((kind = 'confirmed') - 1e-9 * number)
            FROM claims JOIN catalogue USING (number)
            WHERE {EDGE_IS} AND denied = :denied AND (kind = 'rejected') = :rejected AND NOT EXISTS (
                SELECT 1 FROM tallies WHERE {EDGE_IS} AND denied = :denied AND state = 'false')
            GROUP BY story ORDER BY kind != 'confirmed', day DESC, number DESC {paging(0, most)}) s
        JOIN catalogue c USING (number) JOIN articles a ON a.id = c.article
        LEFT JOIN verdicts v ON v.id = s.verdict ORDER BY s.kind != 'confirmed', s.day DESC, number DESC"""
    return tuple(map(_citation, run(connection, query, denied=denied, rejected=rejected, **key_values(key))))


def _citation(row: Row[Any]) -> Citation:
    evidence = tuple(map(tuple, json.loads(row.evidence)))
    quote = " … ".join(row.text[start:end] for start, end in evidence)
    entry = ArticleEntry(*row[: len(ArticleEntry.__dataclass_fields__)])
    return Citation(entry, quote, evidence, row.status, row.confidence, row.kind, row.note, row.copies)


def _claim(row: Row[Any]) -> Claim:
    return (row.head, row.relation, row.tail, row.words), bool(row.denied)
