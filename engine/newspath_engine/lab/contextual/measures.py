"""The paper's measures. Each is kept as a list with a value for each query, so that folds can be pooled."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from newspath_engine.context.links import pair_of
from newspath_engine.lab.contextual.cases import Case
from newspath_engine.lab.contextual.elements import (
    Elements,
    Step,
    edges_of,
    is_finished,
    is_well_formed,
    step_from,
)
from newspath_engine.lab.contextual.ontology import Ontology
from newspath_engine.lab.data.graphs import is_dropped

Scores = dict[str, list[float]]
Results = dict[tuple[str, str], Scores]
"""By the method and its condition."""
PRECISION, RECALL = "precision", "recall"
RECOVERED, SIMILARITY, NGEO_E, NGEO_R = "%Recov", "PW Sim", "NGEO(E)", "NGEO(R)"
UNFINISHED, ILL_FORMED, UNSUPPORTED, NO_PATH = "%unfinished", "%ill formed", "%unsupported", "%no path"
DROPPED, DROPPED_RECOVERED = "%gold edges dropped", "%of those recovered"


def pooled(parts: Iterable[Scores]) -> Scores:
    scores: Scores = defaultdict(list)
    for part in parts:
        for measure, values in part.items():
            scores[measure] += values
    return dict(scores)


def pairwise_similarity(path: Elements, gold: Elements) -> float:
    return len({*path} & {*gold}) / len({*path} | {*gold})


def context_scores(case: Case, rows: Sequence[int]) -> Scores:
    """The pair is given, so only bridges count, and a query of one hop has no score."""
    chosen = {case.lesson.candidates.entities[row].id for row in rows[2:]}
    bridges = max((set(route[1:-1]) for route in case.lesson.routes), key=lambda ids: len(ids & chosen))
    if not bridges:
        return {}
    found = len(bridges & chosen)
    return {PRECISION: [found / max(len(chosen), 1)], RECALL: [found / len(bridges)]}


def path_scores(case: Case, path: Elements, ontology: Ontology, drop: int = 0) -> Scores:
    """Where several paths are right, the one most like the answer is its gold."""
    candidates = case.lesson.candidates
    gold = max(case.gold, key=lambda right: (right == path, pairwise_similarity(path, right)))
    entities = [element for element in path if isinstance(element, str)]
    steps = [element for element in path if isinstance(element, Step)]
    edges = edges_of(path)
    supported = all(
        any(
            step_from(one, link.hop.key[:3]) == step for link in candidates.links.get(pair_of(one, other), ())
        )
        for one, step, other in edges
    )
    unfinished = bool(path) and not is_finished(path, candidates.pair)
    ill_formed = bool(path) and not unfinished and not is_well_formed(path)
    dropped = [edge for edge in edges_of(gold) if is_dropped(edge[0], edge[2], drop)]
    return {
        RECOVERED: [path == gold],
        SIMILARITY: [pairwise_similarity(path, gold)],
        NGEO_E: [ontology.ngeo(entities, [str(entity) for entity in gold[::2]], ontology.of_entity)],
        NGEO_R: [ontology.ngeo(steps, gold[1::2], ontology.of_relation)],
        # An answer has at most one of these four faults.
        NO_PATH: [not path],
        UNFINISHED: [unfinished],
        ILL_FORMED: [ill_formed],
        UNSUPPORTED: [not (supported or unfinished or ill_formed)],
        DROPPED: [edge in dropped for edge in edges_of(gold)],
        DROPPED_RECOVERED: [edge in edges for edge in dropped],
    }
