"""The graph as one article sees it: with the confirmed edges, and without those struck out."""

from collections import defaultdict
from collections.abc import Callable, Collection
from dataclasses import replace
from functools import cached_property

from sqlalchemy import Connection

from newspath_engine.graph.graph import Entity, Graph
from newspath_engine.graph.hop import Hop, Ruling
from newspath_engine.library.record.verdicts import (
    Claim,
    JudgedEdge,
    claim_of,
    verdicts_among,
    verdicts_touching,
)
from newspath_engine.store.database import Store

_Finder = Callable[[Connection, Collection[str]], list[JudgedEdge]]


class JudgedGraph(Graph):
    """It serves one state of the library, so make a new one after a write."""

    def __init__(self, store: Store, article_id: str) -> None:
        super().__init__(store)
        self._article = article_id

    def entities(self, ids: Collection[str]) -> dict[str, Entity]:
        found = super().entities(ids)
        local = set(ids) - found.keys()
        for judged in self._verdicts(verdicts_touching, local) if local else ():
            for end, label in ((judged.hop.head, judged.head_label), (judged.hop.tail, judged.tail_label)):
                # A predicted tail may be in no article and no graph, so only its verdict can name it.
                outside = judged.verdict.origin == "predicted" and not end.startswith("local:")
                if end in local and (outside or judged.verdict.article != self._article):
                    found[end] = Entity(end, label)
        return found

    def in_graph(self, ids: Collection[str]) -> dict[str, Entity]:
        """Without those that only a verdict names."""
        return super().entities(ids)

    def twins(self, ids: Collection[str]) -> dict[str, list[str]]:
        return super().twins(ids) if self._has_twins else {}

    def facts_among(self, ids: Collection[str]) -> list[Hop]:
        return self._amended(super().facts_among(ids), self._verdicts(verdicts_among, ids))

    def facts_around(self, ids: Collection[str]) -> list[Hop]:
        return self._amended(super().facts_around(ids), self._verdicts(verdicts_touching, ids))

    def judged(self, hops: list[Hop]) -> list[Hop | None]:
        verdicts = self._verdicts(verdicts_among, {end for hop in hops for end in (hop.head, hop.tail)})
        struck, rulings = self._struck(verdicts), _by_claim(verdicts)
        # An edge added by hand needs no sentence to overrule what the reader made of the same pair.
        overruled = [
            {j.hop.head, j.hop.tail}
            for j in verdicts
            if (j.verdict.article, j.verdict.kind, j.hop.origin) == (self._article, "confirmed", "confirmed")
            and not j.hop.evidence
        ]

        def noted(hop: Hop) -> Hop:
            given = rulings.get(claim_of(hop), [])
            doubts = [ruling for ruling in given if ruling.kind in ("rejected", "unsure")]
            return replace(hop, verdict=_among_others(doubts[-1], given) if doubts else None)

        return [
            None if claim_of(hop) in struck or {hop.head, hop.tail} in overruled else noted(hop)
            for hop in hops
        ]

    def _amended(self, facts: list[Hop], verdicts: list[JudgedEdge]) -> list[Hop]:
        struck, rulings = self._struck(verdicts), _by_claim(verdicts)
        latest = {(j.hop.key, j.hop.status): j for j in verdicts if j.verdict.kind == "confirmed"}
        confirmed = [
            replace(
                judged.hop,
                origin="confirmed",
                verdict=_among_others(judged.verdict, rulings[claim_of(judged.hop)]),
                evidence=judged.hop.evidence if judged.verdict.article == self._article else (),
            )
            for judged in latest.values()
        ]
        return [fact for fact in (*facts, *confirmed) if claim_of(fact) not in struck]

    def _struck(self, verdicts: list[JudgedEdge]) -> set[Claim]:
        return {
            claim_of(judged.hop)
            for judged in verdicts
            if judged.verdict.kind == "false"
            or (judged.verdict.kind == "rejected" and judged.verdict.article == self._article)
        }

    def _verdicts(self, find: _Finder, ids: Collection[str]) -> list[JudgedEdge]:
        """This article's come last, so that they prevail."""
        with self._store.reading() as connection:
            verdicts = find(connection, {*ids, *self.twins(ids)})
        if self._has_twins:
            by_id = {judged.verdict: judged for judged in verdicts}
            hops = self.under_one_id([replace(j.hop, verdict=j.verdict) for j in verdicts], ids)
            verdicts = [replace(by_id[hop.verdict], hop=hop) for hop in hops if hop.verdict]
        return sorted(verdicts, key=lambda judged: judged.verdict.article == self._article)

    @cached_property
    def _has_twins(self) -> bool:
        return bool(self._store.rows("SELECT 1 FROM twins LIMIT 1"))


def _by_claim(verdicts: list[JudgedEdge]) -> dict[Claim, list[Ruling]]:
    rulings = defaultdict(list)
    for judged in verdicts:
        rulings[claim_of(judged.hop)].append(judged.verdict)
    return rulings


def _among_others(ruling: Ruling, given: list[Ruling]) -> Ruling:
    return replace(ruling, others=tuple(other for other in given if other.kind != ruling.kind))
