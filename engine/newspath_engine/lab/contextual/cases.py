"""Queries made ready once, for every extractor and generator to share."""

import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
from numpy.typing import NDArray

from newspath_engine.articles.article import Article
from newspath_engine.context.features import describe
from newspath_engine.context.story import Story
from newspath_engine.graph.inverses import canonical
from newspath_engine.inference.analysis import Analysis
from newspath_engine.inference.text_edge import TextEdge
from newspath_engine.lab.contextual.elements import Elements, spellings
from newspath_engine.lab.contextual.extraction.survey import Surveyed, survey, with_facts
from newspath_engine.lab.data.documents import Document, LabelledHop, Query
from newspath_engine.lab.data.graphs import ThinnedGraph
from newspath_engine.lab.data.lessons import Lesson
from newspath_engine.lab.data.synthetic import walk_starts
from newspath_engine.lab.data.walks import random_walk
from newspath_engine.linking.mention import Mention
from newspath_engine.models.encoder import TextEncoder
from newspath_engine.paths.finder import PathFinder
from newspath_engine.store.database import Store

_NO_TEXT = Article("", "", ((0, 0),))
_REACH_WITHOUT_TEXT = 3  # hops: the candidates are then the neighbours of the two ends


@dataclass(frozen=True)
class Case:
    document: str
    lesson: Lesson
    gold: list[Elements]
    surveyed: Surveyed
    with_facts: Surveyed | None = None
    """The same, with each entity's graph facts in its text."""
    common: NDArray[np.int64] | None = None
    """[entities, entities]: how many neighbours in the graph two candidates share."""

    def answer_of(self, finder: PathFinder) -> Elements:
        """The first path that the product would show, if any."""
        candidates = self.lesson.candidates
        shown = finder.connect(candidates.story, *candidates.pair, top=1).paths
        return spellings(shown[0].entities, (hop.key[:3] for hop in shown[0].hops))[0] if shown else ()


@dataclass(frozen=True)
class CaseMaker:
    store: Store
    encoder: TextEncoder

    def of(
        self, document: Document, drop: int = 0, salt: str = "", edges: tuple[TextEdge, ...] = ()
    ) -> Iterator[Case]:
        graph = ThinnedGraph(self.store, drop, salt)
        story = Story(Analysis(document.article, document.mentions, edges), graph)
        facts = frozenset(canonical(hop.head, hop.relation, hop.tail) for hop in document.hops)
        for query in document.queries:
            candidates = story.candidates(*query.pair)
            surveyed = survey(candidates, describe(candidates, self.encoder), self.encoder)
            gold = [path for route in query.routes for path in spellings(route, facts)]
            yield Case(document.id, Lesson("", candidates, surveyed, query.routes, facts), gold, surveyed)

    def for_matching(self, document: Document, facts: bool) -> Iterator[Case]:
        """With what KEMatch draws its negatives by, and with the stand-in for K-BERT if `facts`."""
        graph = ThinnedGraph(self.store)
        wording = cache(lambda entity: with_facts(entity, graph))

        @cache
        def neighbours(entity: str) -> set[str]:
            return {end for fact in graph.facts_around([entity]) for end in (fact.head, fact.tail)} - {entity}

        for case in self.of(document):
            candidates = case.lesson.candidates
            around = [neighbours(entity.id) for entity in candidates.entities]
            yield replace(
                case,
                with_facts=survey(candidates, case.surveyed, self.encoder, wording) if facts else None,
                common=np.array([[len(one & other) for other in around] for one in around]),
            )

    def without_text(self, document: Document) -> Iterator[Case]:
        """Each pair alone with the graph."""
        named = {mention.entity: replace(mention, start=0, end=0) for mention in document.mentions}
        for query in document.queries:
            ends = tuple(named[end] for end in query.pair)
            yield from self.of(replace(document, article=_NO_TEXT, mentions=ends, queries=(query,)))

    def walks(self, count: int, rng: random.Random) -> Iterator[Case]:
        """What pretraining learns from: `count` tries at a random walk, posed with no text."""
        graph, starts = ThinnedGraph(self.store), walk_starts(self.store)
        for _ in range(count):
            walk = random_walk(graph, rng.choice(starts), rng.randint(1, _REACH_WITHOUT_TEXT), rng, (), True)
            if walk.facts:
                pair = walk.route[0], walk.route[-1]
                ends = [Mention(0, 0, e.id, e.label, e.type or "MISC") for e in graph.entities(pair).values()]
                hops = [LabelledHop(f.head, f.relation, f.tail) for facts in walk.facts for f in facts]
                queries = (Query(pair, (tuple(walk.route),)),)
                yield from self.without_text(Document("", _NO_TEXT, tuple(ends), tuple(hops), queries))


def among(cases: Iterable[Case], documents: Sequence[Document]) -> list[Case]:
    ids = {document.id for document in documents}
    return [case for case in cases if case.document in ids]
