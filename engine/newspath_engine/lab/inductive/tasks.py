"""The two tasks, and the one interface through which every model answers both."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

import torch
from torch import Tensor

from newspath_engine.inference.prediction.contexts import Context
from newspath_engine.lab.inductive.closed_world import Answers, answers_of, directed
from newspath_engine.lab.inductive.irt2 import Benchmark
from newspath_engine.lab.inductive.ranks import filtered_ranks, hits, mrr

Texts = list[list[Context]]
"""Each mention's contexts."""
Scores = Callable[[int], tuple[Tensor, Tensor]]
"""For a directed relation, a mention by entity table for linking and one for ranking."""
_LAST_RANK = 100  # As in IRT2's evaluation, a lower place counts for nothing.


class Model(Protocol):
    def read(self, mentions: Texts) -> Scores: ...


@dataclass(frozen=True)
class Mentions:
    texts: Texts
    answers: Answers
    """The closed-world entities of each mention and directed relation."""


class World:
    """A benchmark with its closed-world entities, and each part's mentions, numbered from 0."""

    def __init__(self, benchmark: Benchmark) -> None:
        closed = sorted({end for head, _, tail in benchmark.triples for end in (head, tail)})
        entity = {vertex: number for number, vertex in enumerate(closed)}
        relation = {id_: number for number, id_ in enumerate(benchmark.relations)}
        self.entities, self.relations = len(entity), len(relation)
        self.triples = sorted((entity[h], relation[r], entity[t]) for h, r, t in set(benchmark.triples))
        self.answers = answers_of(self.triples)

        train = benchmark.parts["train"]
        known = [m for m, vertex in train.vertex_of.items() if vertex in entity and m in train.sentences]
        self.known_entities = [entity[train.vertex_of[m]] for m in known]
        self.known_texts = [[sentence.context() for sentence in train.sentences[m]] for m in known]

        self.open: dict[str, Mentions] = {}
        for name in ("validation", "test"):
            part = benchmark.parts[name]
            numbers = {mention: number for number, mention in enumerate(part.vertex_of)}
            answers = defaultdict(list)
            for backwards, samples in ((False, part.heads), (True, part.tails)):
                for mention, id_, vertex in sorted(set(samples)):
                    if vertex in entity:
                        answers[numbers[mention], directed(relation[id_], backwards)].append(entity[vertex])
            texts = [[s.context() for s in part.sentences.get(m, ())] or [Context("", "")] for m in numbers]
            self.open[name] = Mentions(texts, dict(answers))


@torch.no_grad()
def measure(model: Model, mentions: Mentions) -> dict[str, float]:
    """Filtered ranks in both directions, averaged over facts."""
    asked: dict[int, dict[int, list[int]]] = defaultdict(dict)
    for (mention, relation), targets in mentions.answers.items():
        asked[relation][mention] = targets
    scores, linked, ranked = model.read(mentions.texts), [], []
    for relation, answers in asked.items():
        for_linking, for_ranking = scores(relation)
        holders = defaultdict(list)
        for mention, targets in answers.items():
            linked.append(filtered_ranks(for_linking[mention], targets, targets))
            for target in targets:
                holders[target].append(mention)
        ranked += [filtered_ranks(for_ranking[:, target], true, true) for target, true in holders.items()]
    linking, ranking = torch.cat(linked), torch.cat(ranked)
    return {
        "Linking, Hits@10": hits(linking, 10),
        "Linking, MRR": mrr(linking, _LAST_RANK),
        "Ranking, Hits@100": hits(ranking, 100),
    }
