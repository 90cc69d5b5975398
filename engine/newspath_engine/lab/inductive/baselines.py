"""The two models that learn nothing."""

import math
import re
from collections import Counter, defaultdict

import torch
from torch import Tensor

from newspath_engine.inference.prediction.contexts import Context
from newspath_engine.lab.inductive.tasks import Scores, Texts, World

_NEIGHBOURS = 20
_K1, _B = 1.2, 0.75


class MostFrequent:
    """Reads nothing: it links every mention to the relation's commonest targets, and ranks them by lot."""

    def __init__(self, world: World) -> None:
        self.counts = torch.zeros(2 * world.relations, world.entities)
        for (_, relation), targets in world.answers.items():
            self.counts[relation, targets] += 1

    def read(self, mentions: Texts) -> Scores:
        shape = len(mentions), self.counts.shape[1]
        lots = torch.rand(shape, generator=torch.Generator().manual_seed(0))
        return lambda relation: (self.counts[relation] + lots / 2, lots)


class BagOfWords:
    """BM25 between an unknown mention's contexts and each known one's.

    Linking takes a vote of the nearest known mentions that have the relation. Ranking orders the unknown
    mentions by their mean likeness to the known ones that have the fact.
    """

    def __init__(self, world: World) -> None:
        self._world, self._fallback = world, MostFrequent(world)
        bags = [_bag(contexts) for contexts in world.known_texts]
        spread = Counter(word for bag in bags for word in bag)
        usual = sum(bag.total() for bag in bags) / len(bags)
        postings = defaultdict(list)
        for number, bag in enumerate(bags):
            damping = _K1 * (1 - _B + _B * bag.total() / usual)
            for word, count in bag.items():
                rarity = math.log(1 + (len(bags) - spread[word] + 0.5) / (spread[word] + 0.5))
                postings[word].append((number, rarity * count * (_K1 + 1) / (count + damping)))
        self._postings = {
            word: (torch.tensor([n for n, _ in listed]), torch.tensor([weight for _, weight in listed]))
            for word, listed in postings.items()
        }

    def read(self, mentions: Texts) -> Scores:
        likeness = torch.zeros(len(mentions), len(self._world.known_texts))
        for row, contexts in zip(likeness, mentions, strict=True):
            for word in _bag(contexts):
                if word in self._postings:
                    row.index_add_(0, *self._postings[word])
        # A mention with many words is like everything.
        likeness = torch.nn.functional.normalize(likeness)
        fallback = self._fallback.read(mentions)

        def scores(relation: int) -> tuple[Tensor, Tensor]:
            facts = torch.zeros(len(self._world.known_entities), self._world.entities)
            for row, entity in zip(facts, self._world.known_entities, strict=True):
                row[self._world.answers.get((entity, relation), [])] = 1
            holders = facts.any(1)
            facts, alike = facts[holders], likeness[:, holders]
            nearest = alike.topk(min(_NEIGHBOURS, len(facts)))
            votes = torch.zeros_like(alike).scatter(1, nearest.indices, nearest.values) @ facts
            counts, lots = fallback(relation)
            # Where no neighbour has a say, the baseline's order holds.
            return votes + 1e-4 * counts / counts.max(), alike @ facts / facts.sum(0).clamp(
                min=1
            ) + 1e-6 * lots

        return scores


def _bag(contexts: list[Context]) -> Counter[str]:
    return Counter(word for context in contexts for word in re.findall(r"\w\w+", context.sentence.lower()))
