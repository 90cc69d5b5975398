"""Queries with their candidates and right answers: what both stages learn from."""

import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain

from newspath_engine.context.features import Described, describe
from newspath_engine.context.search import Route
from newspath_engine.context.story import Candidates, Story
from newspath_engine.graph.inverses import Triple, canonical
from newspath_engine.inference.analysis import Analysis
from newspath_engine.lab.data.documents import Document, Query
from newspath_engine.lab.data.graphs import ThinnedGraph
from newspath_engine.lab.data.hints import hinted_stories
from newspath_engine.lab.data.judged_routes import with_graph_ids
from newspath_engine.lab.data.readings import Reading, linked
from newspath_engine.lab.data.routes import story_queries, strict_queries
from newspath_engine.lab.data.walks import walk_stories
from newspath_engine.linking.ranker_network import Ranker
from newspath_engine.models.encoder import TextEncoder
from newspath_engine.store.database import Store

_BY_RULE = 5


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
    ranker: Ranker
    rng: random.Random
    judged: Mapping[str, list[Query]] = field(default_factory=dict)
    """A reader's answers for pairs in the news articles."""

    def from_walks(self, count: int) -> Iterator[Lesson]:
        for document in chain(
            walk_stories(self.pack, count, self.rng), hinted_stories(self.pack, count // 2, self.rng)
        ):
            story = Story(Analysis(document.article, document.mentions, ()), ThinnedGraph(self.pack))
            yield from self._lessons("walks", document, story, document.queries)

    def from_reading(self, reading: Reading) -> Iterator[Lesson]:
        if reading.corpus == "encyclopedia":
            yield from self._from_encyclopedia(reading)
            return
        graph, document = ThinnedGraph(self.pack), reading.document
        queries = story_queries(document, self.rng)
        queries = self.rng.sample(queries, min(len(queries), _BY_RULE))
        if reading.corpus == "news":
            judged, with_graph = (
                self.judged.get(document.id, []),
                linked(reading, graph, self.encoder, self.ranker),
            )
            story, renamed = Story(with_graph.analysis, graph), with_graph_ids(judged, reading, with_graph)
            yield from self._lessons("judged", with_graph.document, story, renamed)
            yield from self._lessons("judged", document, Story(reading.analysis, graph), judged)
            # Where the rules and a reader's judgement answer the same pair, the judgement stands.
            by_pair = {frozenset(q.pair): q for q in (*queries, *strict_queries(document, self.rng))}
            settled = {frozenset(query.pair) for query in judged}
            queries = [query for pair, query in by_pair.items() if pair not in settled]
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
