"""Queries with their candidates and right answers: what both stages learn from."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from newspath_engine.context.features import Described, describe
from newspath_engine.context.search import Route
from newspath_engine.context.story import Candidates, Story
from newspath_engine.graph.inverses import Triple, canonical
from newspath_engine.inference.analysis import Analysis
from newspath_engine.lab.data.documents import Document, Query
from newspath_engine.lab.data.graphs import ThinnedGraph
from newspath_engine.lab.data.readings import Reading, linked
from newspath_engine.lab.data.routes import story_queries, strict_queries
from newspath_engine.lab.data.walks import walk_stories
from newspath_engine.models.encoder import TextEncoder
from newspath_engine.store.database import Store


@dataclass(frozen=True)
class Lesson:
    corpus: str
    candidates: Candidates
    described: Described
    routes: tuple[Route, ...]
    facts: frozenset[Triple]


@dataclass(frozen=True)
class LessonMaker:
    pack: Store
    pack_with_facts: Store
    """Also holds the encyclopedia documents' own facts."""
    encoder: TextEncoder
    rng: random.Random

    def from_walks(self, count: int) -> Iterator[Lesson]:
        for document in walk_stories(self.pack, count, self.rng):
            story = Story(Analysis(document.article, document.mentions, ()), ThinnedGraph(self.pack))
            yield from self._lessons("walks", document, story, document.queries)

    def from_reading(self, reading: Reading) -> Iterator[Lesson]:
        if reading.corpus == "encyclopedia":
            yield from self._from_encyclopedia(reading)
            return
        graph, document = ThinnedGraph(self.pack), reading.document
        queries = story_queries(document, self.rng)
        if reading.corpus == "passages":
            queries = self.rng.sample(queries, min(len(queries), 5))
        else:
            with_graph = linked(reading, graph, self.encoder)
            more = story_queries(with_graph.document, self.rng)
            yield from self._lessons("news", with_graph.document, Story(with_graph.analysis, graph), more)
            asked = {frozenset(query.pair) for query in queries}
            queries += [
                query for query in strict_queries(document, self.rng) if frozenset(query.pair) not in asked
            ][:5]
        yield from self._lessons(reading.corpus, document, Story(reading.analysis, graph), queries)

    def _from_encyclopedia(self, reading: Reading) -> Iterator[Lesson]:
        document = reading.document
        for drop in (0, 0, *(self.rng.randint(low, low + 20) for low in (20, 40, 40, 60)), 100):
            graph = ThinnedGraph(self.pack_with_facts, drop, str(self.rng.random()))
            story = Story(reading.analysis, graph)
            queries = strict_queries(document, self.rng)
            yield from self._lessons(reading.corpus, document, story, queries)

    def _lessons(
        self, corpus: str, document: Document, story: Story, queries: Sequence[Query]
    ) -> Iterator[Lesson]:
        facts = frozenset(canonical(hop.head, hop.relation, hop.tail) for hop in document.hops)
        for query in queries:
            candidates = story.candidates(*query.pair)
            yield Lesson(corpus, candidates, describe(candidates, self.encoder), query.routes, facts)
