"""Chooses each name's entity by its spelling, type, fame, context and company, or finds that none fits."""

from dataclasses import dataclass, replace
from pathlib import Path

import torch

from newspath_engine.articles.article import Article
from newspath_engine.graph.graph import Entity, Graph
from newspath_engine.graph.names import name_key
from newspath_engine.linking.candidates import Candidate, Shortlists, shortlist
from newspath_engine.linking.clusters import Cluster
from newspath_engine.linking.coherence import ties
from newspath_engine.linking.features import candidate_features, cluster_features, graph_features
from newspath_engine.linking.ranker_network import FEATURES, Contest, Ranker
from newspath_engine.linking.surroundings import Surroundings
from newspath_engine.linking.teams import as_team
from newspath_engine.models.encoder import TextEncoder
from newspath_engine.models.weights import load_weights

RANKER_FILE = "linker.safetensors"


@dataclass(frozen=True)
class Choice:
    entity: Entity | None
    confidence: float
    """The chance that this is the entity or, with none, that the graph's candidates are all wrong."""


def load_ranker(weights: Path) -> Ranker:
    """It stays on the CPU, being too small to gain from a GPU."""
    ranker = Ranker()
    load_weights(ranker, weights / RANKER_FILE)
    return ranker.eval()


def choose_entities(
    article: Article, clusters: list[Cluster], graph: Graph, encoder: TextEncoder, ranker: Ranker
) -> list[Choice]:
    shortlists = shortlist(article, clusters, graph)
    if not any(shortlists.candidates):
        return [Choice(None, 1.0)] * len(clusters)
    shares, unknown = ranker(contest_of(article, clusters, shortlists, encoder))
    by_name = shares.mean(1).split([len(listed) for listed in shortlists.candidates])
    choices = []
    for listed, own, none in zip(shortlists.candidates, by_name, unknown.mean(1).tolist(), strict=True):
        if listed and own.max() > none:
            choices.append(Choice(listed[int(own.argmax())].entity, float(own.max())))
        else:
            choices.append(Choice(None, none))
    return choices


def contest_of(
    article: Article, clusters: list[Cluster], shortlists: Shortlists, encoder: TextEncoder
) -> Contest:
    clusters = list(map(_as_the_graph_has_it, clusters, shortlists.candidates))
    surroundings = Surroundings(article, clusters, shortlists, encoder)
    of_graph = graph_features(shortlists)
    rows, owners = [], []
    for owner, (cluster, listed) in enumerate(zip(clusters, shortlists.candidates, strict=True)):
        if not listed:
            continue
        shared = [*of_graph, *cluster_features(cluster, listed, encoder.pieces(cluster.names[0]))]
        for candidate, fit in zip(listed, surroundings.features(cluster, listed), strict=True):
            rows.append([*shared, *candidate_features(cluster, candidate, listed), *fit])
            owners.append(owner)
    return Contest(
        torch.tensor(rows, dtype=torch.float32).reshape(len(rows), FEATURES),
        torch.tensor(owners, dtype=torch.long),
        torch.tensor(ties(article, clusters, shortlists), dtype=torch.long).reshape(-1, 3),
        len(clusters),
    )


def _as_the_graph_has_it(cluster: Cluster, listed: list[Candidate]) -> Cluster:
    """An obituary gives a middle name once; the person is judged by the name that the graph knows."""
    if listed and listed[0].way == "team":
        return as_team(cluster, listed[0].entity.label)
    labels = {name_key(candidate.entity.label) for candidate in listed}
    known = [name for name in cluster.names if " " in name and name_key(name) in labels]
    return replace(cluster, names=[*known, *cluster.names]) if known and cluster.type == "PER" else cluster
