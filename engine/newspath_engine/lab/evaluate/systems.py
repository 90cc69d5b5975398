"""The product, and its baselines: the same product with one part swapped out."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from newspath_engine.articles.article import Article
from newspath_engine.context.links import pair_of
from newspath_engine.graph.graph import Graph
from newspath_engine.inference.analysis import Analysis
from newspath_engine.lab.contextual.extraction.baselines import AllCandidates, RandomContext
from newspath_engine.library.models import Models
from newspath_engine.linking.mention import GivenMention, Mention
from newspath_engine.paths.generator import Generated
from newspath_engine.paths.problem import Problem

PRODUCT = "two stages"


class CheapestRoute:
    def generate(self, problem: Problem) -> tuple[list[Generated], float]:
        route = problem.routes[1]
        by_cost = sorted(problem.links, key=lambda link: -link.cost)
        links = {pair_of(link.hop.head, link.hop.tail): link for link in by_cost}
        return [Generated(route, tuple(links[pair_of(*step)] for step in pairwise(route)), 1.0)], 1.0


class System(Models):
    """The systems of one run share one analysis of each article."""

    def __init__(
        self, models: Models, shared: dict[str, Analysis], reads: bool = True, **parts: object
    ) -> None:
        super().__init__(models.weights)
        self._models, self._shared, self._reads = models, shared, reads
        self.encoder = models.encoder
        self.finder = replace(models.finder, **parts)  # type: ignore[arg-type]

    def analyse(
        self,
        article: Article,
        graph: Graph,
        given: Sequence[GivenMention] | None = None,
        pinned: Sequence[Mention] = (),
    ) -> Analysis:
        if article.text not in self._shared:
            self._shared[article.text] = self._models.analyse(article, graph, given, pinned)
        analysis = self._shared[article.text]
        return analysis if self._reads else replace(analysis, edges=())


def systems(models: Models) -> dict[str, System]:
    shared: dict[str, Analysis] = {}
    return {
        PRODUCT: System(models, shared),
        "search in place of the generator": System(models, shared, generator=CheapestRoute()),
        "random context in place of the extractor": System(models, shared, extractor=RandomContext()),
        "graph search alone": System(
            models, shared, False, extractor=AllCandidates(), generator=CheapestRoute()
        ),
    }
