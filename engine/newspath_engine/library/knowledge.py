"""The graph as one article sees it: with the confirmed edges, and without those struck out."""

from collections.abc import Collection
from dataclasses import replace

from newspath_engine.graph.graph import Entity, Graph
from newspath_engine.graph.hop import EdgeKey, Hop
from newspath_engine.library.verdicts import JudgedEdge, verdicts_touching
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
                if end in local and judged.verdict.article != self._article:
                    found[end] = Entity(end, label)
        return found

    def facts_among(self, ids: Collection[str]) -> list[Hop]:
        facts = self._amended(super().facts_among(ids), ids)
        return [fact for fact in facts if fact.head in ids and fact.tail in ids]

    def facts_around(self, ids: Collection[str]) -> list[Hop]:
        return self._amended(super().facts_around(ids), ids)

    def judged(self, hops: list[Hop]) -> list[Hop | None]:
        verdicts = self._verdicts({hop.head for hop in hops})
        struck = self._struck(verdicts)
        notes = {_claim(j.hop): j.verdict for j in verdicts if j.verdict.kind in ("rejected", "unsure")}
        return [
            None if _claim(hop) in struck else replace(hop, verdict=notes.get(_claim(hop))) for hop in hops
        ]

    def _amended(self, facts: list[Hop], ids: Collection[str]) -> list[Hop]:
        verdicts = self._verdicts(ids)
        confirmed = {
            (judged.hop.key, judged.hop.status): replace(
                judged.hop,
                origin="confirmed",
                verdict=judged.verdict,
                evidence=judged.hop.evidence if judged.verdict.article == self._article else (),
            )
            for judged in verdicts
            if judged.verdict.kind == "confirmed"
        }
        struck = self._struck(verdicts)
        return [fact for fact in (*facts, *confirmed.values()) if _claim(fact) not in struck]

    def _struck(self, verdicts: list[JudgedEdge]) -> set[tuple[EdgeKey, bool]]:
        return {
            _claim(judged.hop)
            for judged in verdicts
            if judged.verdict.kind == "false"
            or (judged.verdict.kind == "rejected" and judged.verdict.article == self._article)
        }

    def _verdicts(self, ids: Collection[str]) -> list[JudgedEdge]:
        """This article's come last, so that they prevail."""
        with self._store.reading() as connection:
            verdicts = verdicts_touching(connection, ids)
        return sorted(verdicts, key=lambda judged: judged.verdict.article == self._article)


def _claim(hop: Hop) -> tuple[EdgeKey, bool]:
    """Striking out a denial must not strike out the fact that it denies."""
    return hop.key, hop.status == "denied"
