"""Edges from the graph and from every article together, with the sentences for and against them."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from sqlalchemy import Connection, Row

from newspath_engine.articles.article import Span
from newspath_engine.graph.graph import HUB_DEGREE, READY, Graph
from newspath_engine.graph.hop import EdgeKey, Hop, edge_key
from newspath_engine.graph.inverses import canonical
from newspath_engine.library.record.shelf import ENTRY, ArticleEntry, spans_of
from newspath_engine.library.record.verdicts import Claim, claim_of
from newspath_engine.store.sql import paging, run, snapshot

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
    denied_by: str = ""
    """A graph source, such as a colleague's edges, that denies it."""
    rejected: tuple[Citation, ...] = ()
    """Where the reader found it and the analyst did not."""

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
            ids,
            relation=relation,
        )

    def facts_of(self, ids: Collection[str], relations: Collection[str]) -> list[Hop]:
        """What the graph asserts or the analyst confirmed among these, or of them with these relations."""
        chosen = f"head IN :ids AND +relation IN :relations AND {READY}"
        query = f"SELECT tail FROM facts WHERE {chosen} UNION SELECT tail FROM reports WHERE {chosen}"
        every = {*ids, *self.twins(ids)}
        with self._store.reading() as connection:
            tails = run(connection, query, ids=every, relations=relations).scalars().all()
        judged = "head IN :ids AND NOT denied AND (confirmed OR state = 'false')"
        return list(filter(is_fact, self._joined(self.facts_among({*ids, *tails}), judged, ids)))

    def between(self, ids: Collection[str]) -> list[Hop]:
        """With denials."""
        return self._joined(self.facts_among(ids), "head IN :ids AND tail || '' IN :ids", ids)

    def confirmed_around(self, entity: str) -> list[Hop]:
        return self._joined([], "(confirmed OR state = 'false') AND (head IN :ids OR tail IN :ids)", [entity])

    def denied_by(self, hops: Sequence[Hop]) -> list[str]:
        """For each hop, the graph source that denies it, if the analyst has not struck that denial out."""
        ends = {end for hop in hops for end in (hop.head, hop.tail)}
        denials = self.denials_among(ends)
        standing = self._joined(denials, "state = 'false' AND head IN :ids", ends) if denials else []
        sources = {denial.key: denial.source for denial in standing}
        return ["" if hop.status == "denied" else sources.get(hop.key, "") for hop in hops]

    def keys_of(self, hops: Sequence[Hop]) -> list[list[EdgeKey]]:
        """Each hop's key under every id that its ends have."""
        twins = self.twins({end for hop in hops for end in (hop.head, hop.tail)})
        return [
            [
                edge_key(head, hop.relation, tail, hop.label)
                for head in twins.get(hop.head, [hop.head])
                for tail in twins.get(hop.tail, [hop.tail])
            ]
            for hop in hops
        ]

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
            rows = run(connection, f"SELECT * FROM tallies t WHERE {chosen}", guesses=guesses).all()
            struck = self._struck(run(connection, "SELECT * FROM tallies WHERE state = 'false'"))
        hops = list(map(tallied_hop, rows))
        return [
            Edge(hop, row.head_label, row.tail_label, tuple(support[_claim(row)]), denied_by=denier)
            for row, hop, denier in zip(rows, hops, self.denied_by(hops), strict=True)
            if _claim(row) not in struck
        ]

    def cited(self, hops: Sequence[Hop], labeller: Labeller, most: int | None = 5) -> list[Edge]:
        labels = labeller({end for hop in hops for end in (hop.head, hop.tail)})
        described = zip(hops, self.keys_of(hops), self.denied_by(hops), strict=True)
        with snapshot(self._store) as connection:
            return [
                Edge(
                    hop,
                    labels[hop.head],
                    labels[hop.tail],
                    citations(connection, keys, hop.status == "denied", most),
                    citations(connection, keys, hop.status != "denied", most),
                    denier,
                    citations(connection, keys, hop.status == "denied", most, rejected=True),
                )
                for hop, keys, denier in described
            ]

    def _facts_of_hubs(self, ids: Collection[str], relation: str) -> list[Hop]:
        hubs = {entity.id for entity in self.entities(ids).values() if entity.degree > HUB_DEGREE}
        if not hubs:
            return []
        query = f"""
            SELECT relation, tail FROM facts WHERE head IN :ids AND {READY} UNION ALL
            SELECT relation, head FROM inbound CROSS JOIN facts USING (head, tail, source)
            WHERE inbound.tail IN :ids AND {READY} UNION ALL
            SELECT relation, tail FROM reports WHERE head IN :ids AND {READY} UNION ALL
            SELECT relation, head FROM reports WHERE tail IN :ids AND {READY}"""
        with self._store.reading() as connection:
            rows = run(connection, query, ids={*hubs, *self.twins(hubs)})
            near = {other for spelling, other in rows if relation in ("", canonical("a", spelling, "b")[1])}
        return [fact for fact in self.facts_among(hubs | near) if fact.head in hubs or fact.tail in hubs]

    def _joined(self, facts: Iterable[Hop], condition: str, ids: Collection[str], **values: Any) -> list[Hop]:
        every = {*ids, *self.twins(ids)}
        with self._store.reading() as connection:
            rows = run(connection, f"SELECT * FROM tallies WHERE {condition}", ids=every, **values).all()
        hops = {claim_of(fact): fact for fact in sorted(facts, key=is_fact)}
        for hop in self.under_one_id([tallied_hop(row) for row in rows if row.stories], ids):
            known = hops.setdefault(claim_of(hop), hop)
            # What a colleague only claims must not hide what the analyst has confirmed.
            if hop.origin == "confirmed" and not is_fact(known):
                hops[claim_of(hop)] = hop
        struck, labels = self._struck(rows), self.relation_labels({key[1] for key, _ in hops})
        for claim, hop in hops.items():
            head, relation, tail, _ = claim[0]
            if (hop.head, hop.relation) != (head, relation):
                hops[claim] = replace(hop, head=head, relation=relation, tail=tail, label=labels[relation])
        return [hop for claim, hop in hops.items() if claim not in struck]

    def _struck(self, tallies: Iterable[Row[Any]]) -> set[Claim]:
        false = [tallied_hop(row) for row in tallies if row.state == "false"]
        return set(map(claim_of, self.under_every_id(false))) if false else set()


def citations(
    connection: Connection,
    keys: Sequence[EdgeKey],
    denied: bool,
    most: int | None = None,
    rejected: bool = False,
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
    rows = (
        row
        for key in keys
        for row in run(connection, query, denied=denied, rejected=rejected, **key_values(key))
    )
    by_story: dict[int, Row[Any]] = {}
    for row in sorted(rows, key=lambda row: (row.kind == "confirmed", row.day), reverse=True):
        by_story.setdefault(row.story, row)
    return tuple(map(_citation, by_story.values()))[:most]


def _citation(row: Row[Any]) -> Citation:
    evidence = spans_of(row.evidence)
    quote = " … ".join(row.text[start:end] for start, end in evidence)
    entry = ArticleEntry(*row[: len(ArticleEntry.__dataclass_fields__)])
    return Citation(entry, quote, evidence, row.status, row.confidence, row.kind, row.note, row.copies)


def _claim(row: Row[Any]) -> Claim:
    return (row.head, row.relation, row.tail, row.words), bool(row.denied)
