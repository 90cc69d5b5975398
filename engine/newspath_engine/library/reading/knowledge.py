"""The graph as one article sees it: with the confirmed edges, and without those struck out."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace

from newspath_engine.graph.graph import Entity, Graph
from newspath_engine.graph.hop import Hop
from newspath_engine.library.record.verdicts import Claim, JudgedEdge, Ruling, claim_of, verdicts_touching
from newspath_engine.store.database import Store


class JudgedGraph(Graph):
    def __init__(self, store: Store, article_id: str) -> None:
        super().__init__(store)
        self._article = article_id

    def entities(self, ids: Collection[str]) -> dict[str, Entity]:
        found = super().entities(ids)
        local = set(ids) - found.keys()
        for judged in self._verdicts(local) if local else ():
            for end, label in ((judged.hop.head, judged.head_label), (judged.hop.tail, judged.tail_label)):
                # A predicted tail may be in no article and no graph, so only its verdict can name it.
                outside = judged.verdict.origin == "predicted" and not end.startswith("local:")
                if end in local and (outside or judged.verdict.article != self._article):
                    found[end] = Entity(end, label)
        return found

    def in_graph(self, ids: Collection[str]) -> dict[str, Entity]:
        """Without those that only a verdict names."""
        return super().entities(ids)

    def facts_among(self, ids: Collection[str]) -> list[Hop]:
        facts = self._amended(super().facts_among(ids), ids)
        return [fact for fact in facts if fact.head in ids and fact.tail in ids]

    def facts_around(self, ids: Collection[str]) -> list[Hop]:
        return self._amended(super().facts_around(ids), ids)

    def judged(self, hops: list[Hop]) -> list[Hop | None]:
        verdicts = self._verdicts({end for hop in hops for end in (hop.head, hop.tail)})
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

    def _amended(self, facts: list[Hop], ids: Collection[str]) -> list[Hop]:
        verdicts = self._verdicts(ids)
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

    def _verdicts(self, ids: Collection[str]) -> list[JudgedEdge]:
        """This article's come last, so that they prevail."""
        every = {*ids, *self.twins(ids)}
        with self._store.reading() as connection:
            given = {replace(j.hop, verdict=j.verdict): j for j in verdicts_touching(connection, every)}
        by_verdict = {hop.verdict: judged for hop, judged in given.items()}
        verdicts = [replace(by_verdict[hop.verdict], hop=hop) for hop in self.under_one_id(list(given), ids)]
        return sorted(verdicts, key=lambda judged: judged.verdict.article == self._article)


def _by_claim(verdicts: list[JudgedEdge]) -> dict[Claim, list[Ruling]]:
    rulings = defaultdict(list)
    for judged in verdicts:
        rulings[claim_of(judged.hop)].append(judged.verdict)
    return rulings


def _among_others(ruling: Ruling, given: list[Ruling]) -> Ruling:
    return replace(ruling, others=tuple(other for other in given if other.kind != ruling.kind))
