"""An analysed article beside the graph, and the candidate entities for one pair in it."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Protocol

import numpy as np

from newspath_engine.articles.article import sentence_at
from newspath_engine.context.links import Links, Pair, merge_links, text_hop
from newspath_engine.context.search import RouteSearch, tolls
from newspath_engine.graph.graph import HUB_DEGREE, Entity
from newspath_engine.graph.hop import Hop
from newspath_engine.graph.traits import INCIDENTAL
from newspath_engine.inference.analysis import Analysis

_MOST_NAMED = 28
_MOST_UNNAMED = 10
_FAR_APART = 15


class Knowledge(Protocol):
    """The graph as one article should see it."""

    def entities(self, ids: Collection[str]) -> dict[str, Entity]: ...
    def facts_among(self, ids: Collection[str]) -> list[Hop]: ...
    def facts_around(self, ids: Collection[str]) -> list[Hop]: ...
    def relation_labels(self, ids: Collection[str]) -> dict[str, str]: ...
    def judged(self, hops: list[Hop]) -> list[Hop | None]:
        """Each text hop with its verdict, or None where the analyst struck it out."""


@dataclass(frozen=True)
class Candidates:
    story: "Story"
    pair: Pair
    entities: list[Entity]
    """The pair first."""
    links: Links
    tolls: dict[str, float]

    def narrowed_to(self, ids: Collection[str]) -> "Candidates":
        kept = [entity for entity in self.entities if entity.id in ids]
        return Candidates(self.story, self.pair, kept, _among(self.links, ids), self.tolls)

    @cached_property
    def search(self) -> RouteSearch:
        return RouteSearch(self.links, self.tolls)


class Story:
    def __init__(self, analysis: Analysis, knowledge: Knowledge) -> None:
        self.analysis = analysis
        self._knowledge = knowledge
        self.in_graph = knowledge.entities(analysis.entities)
        self.named = {
            entity: replace(self.in_graph.get(entity) or Entity(entity, first.label), type=first.type)
            for entity, (first, *_) in analysis.entities.items()
        }
        labels = knowledge.relation_labels({edge.relation for edge in analysis.edges})
        hops = knowledge.judged([text_hop(edge, labels) for edge in analysis.edges])
        read = [(edge, hop) for edge, hop in zip(analysis.edges, hops, strict=True) if hop]
        self.links = merge_links(knowledge.facts_among(self.named), read)

    @cached_property
    def sentences_of(self) -> dict[str, list[int]]:
        sentences = self.analysis.article.sentences
        return {
            entity: sorted({sentence_at(sentences, mention.start) for mention in mentions})
            for entity, mentions in self.analysis.entities.items()
        }

    def sentences_apart(self, one: str, other: str) -> int:
        """At their nearest, up to a limit that also stands for an entity which is not named."""
        here, there = (np.array(self.sentences_of.get(entity, ()), int) for entity in (one, other))
        return int(abs(here[:, None] - there).min(initial=_FAR_APART))

    def candidates(self, start: str, goal: str) -> Candidates:
        """The story's entities and the pair's graph neighbours, cut to those nearest the way between."""
        unnamed, outer_links = self._neighbours(start, goal)
        links = self.links | outer_links
        prices = tolls(links, self.named)
        search = RouteSearch(links, prices)
        from_start, from_goal = search.distances(start), search.distances(goal)

        def detour(entity: str) -> tuple[float, int, str]:
            through = from_start.get(entity, 99.0) + from_goal.get(entity, 99.0)
            return round(through, 3), -sum(other in self.named for other in search.neighbours[entity]), entity

        named = sorted(self.named.keys() - {start, goal}, key=detour)[:_MOST_NAMED]
        bridges = sorted((entity for entity in unnamed if len(search.neighbours[entity]) > 1), key=detour)
        ids = [start, goal, *named, *bridges[:_MOST_UNNAMED]]
        entities = [self.named.get(entity) or unnamed[entity] for entity in ids]
        return Candidates(self, (start, goal), entities, _among(links, set(ids)), prices)

    def _neighbours(self, start: str, goal: str) -> tuple[dict[str, Entity], Links]:
        around = [
            fact for fact in self._knowledge.facts_around((start, goal)) if fact.relation not in INCIDENTAL
        ]
        found = self._knowledge.entities(
            {end for f in around for end in (f.head, f.tail)} - self.named.keys()
        )
        unnamed = {id_: entity for id_, entity in found.items() if entity.degree <= HUB_DEGREE}
        facts = [
            fact
            for fact in (self._knowledge.facts_among({*unnamed, *self.named}) if unnamed else ())
            if fact.relation not in INCIDENTAL and (fact.head in unnamed or fact.tail in unnamed)
        ]
        return unnamed, merge_links(facts, ())


def _among(links: Links, ids: Collection[str]) -> Links:
    return {pair: ways for pair, ways in links.items() if pair[0] in ids and pair[1] in ids}
