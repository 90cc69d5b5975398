"""The graph as one article sees it: with the confirmed edges, and without those struck out."""

from collections.abc import Collection
from dataclasses import replace

from newspath_engine.graph.graph import Entity, Graph
from newspath_engine.graph.hop import Hop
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
        # This article's own doubt comes last, so that it is the one shown.
        verdicts.sort(key=lambda judged: judged.verdict.article == self._article)
        notes = {j.hop.key: j.verdict for j in verdicts if j.verdict.kind in ("rejected", "unsure")}
        return [None if hop.key in struck else replace(hop, verdict=notes.get(hop.key)) for hop in hops]

    def _amended(self, facts: list[Hop], ids: Collection[str]) -> list[Hop]:
        verdicts = self._verdicts(ids)
        struck = self._struck(verdicts)
        verdicts.sort(key=lambda judged: judged.verdict.article == self._article)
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
        return [fact for fact in (*facts, *confirmed.values()) if fact.key not in struck]

    def _struck(self, verdicts: list[JudgedEdge]) -> set[tuple[str, ...]]:
        return {
            judged.hop.key
            for judged in verdicts
            if judged.verdict.kind == "false"
            or (judged.verdict.kind == "rejected" and judged.verdict.article == self._article)
        }

    def _verdicts(self, ids: Collection[str]) -> list[JudgedEdge]:
        with self._store.reading() as connection:
            return verdicts_touching(connection, ids)
