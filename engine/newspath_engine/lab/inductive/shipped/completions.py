"""What predicted edges do to the paths of `news-hops`, at each threshold of confidence."""

from collections.abc import Iterator, Mapping
from itertools import combinations
from pathlib import Path

from tqdm import tqdm

from newspath_engine.context.links import Link, pair_of
from newspath_engine.context.search import RouteSearch
from newspath_engine.graph.hop import Hop
from newspath_engine.inference.prediction.predictor import TARGETS_FILE
from newspath_engine.inference.prediction.targets import Targets
from newspath_engine.lab.data.documents import Document, read_news_hops
from newspath_engine.lab.evaluate.report import Table
from newspath_engine.library.library import Library
from newspath_engine.library.models import Models
from newspath_engine.linking.mention import GivenMention
from newspath_engine.paths.completion import BRIDGES, DOUBTFUL_FROM

_THRESHOLDS = (DOUBTFUL_FROM, 0.5, 0.7, 0.8, 0.85, 0.9, 0.95)
_RIGHT, _OTHER, _UNCONNECTED = _OUTCOMES = ("right route", "another route", "labelled as unconnected")


def evaluate_completions(data: Path, work: Path, models: Models, split: str) -> Table:
    """Counts the pairs that have no path until a predicted edge gives them one.

    Mentions are given, and only the predictor's targets are linked, so nearly every entity is unknown.
    """
    targets = Targets.load(models.weights / TARGETS_FILE).listed.values()
    ids = {name: target.id for target in reversed(targets) for name in target.names}
    with Library(work / "starter.sqlite", models) as library:
        documents = tqdm(read_news_hops(data, split), leave=False, disable=None)
        outcomes = [outcome for document in documents for outcome in _outcomes(library, document, ids)]
    return {
        f"from {threshold:.2f}": {
            column: str(sum(sure >= threshold and outcome == column for sure, outcome in outcomes))
            for column in _OUTCOMES
        }
        for threshold in _THRESHOLDS
    }


def _outcomes(library: Library, document: Document, ids: Mapping[str, str]) -> Iterator[tuple[float, str]]:
    id_of = {m.entity: ids.get(m.label, m.entity) if m.type != "PER" else m.entity for m in document.mentions}
    given = [GivenMention(m.start, m.end, id_of[m.entity], m.type) for m in document.mentions]
    analysis = library.analyse(document.article, given)
    hops = [
        Hop(id_of[h.head], h.relation, id_of[h.tail], "", "graph")
        for h in document.hops
        if {h.head, h.tail} <= id_of.keys()
    ]
    search = RouteSearch({pair_of(hop.head, hop.tail): [Link(hop)] for hop in hops}, {}, lambda _: 1.0)
    relations = {entity: library.suggestions.relations_to(entity).keys() for entity in analysis.entities}
    has_bridge = any(BRIDGES & own for own in relations.values())
    for start, goal in combinations(analysis.entities, 2):
        if has_bridge or relations[start] or relations[goal]:
            found = library.connect(analysis, start, goal, top=16)
            for path in (*found.paths, *found.weak):
                if predicted := [hop.confidence for hop in path.hops if hop.origin == "predicted"]:
                    routes = list(search.cheapest(start, goal, 3))
                    right = path.entities in routes and len(path.entities) == len(routes[0])
                    yield predicted[0], _RIGHT if right else _OTHER if routes else _UNCONNECTED
                    break
