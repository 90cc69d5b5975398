"""KEMatch: logistic regression on the vectors of the query and of one candidate."""

import random
from collections.abc import Sequence
from itertools import combinations
from statistics import fmean
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits

from newspath_engine.context.extractor import best_rows
from newspath_engine.lab.contextual.extraction.survey import (
    AVERAGE_ENTITY,
    CONTEXTUAL_QUERY,
    MENTION_PARAGRAPH,
    TITLE_AND_PARAGRAPH,
    Surveyed,
)
from newspath_engine.lab.train.loop import Trainer, in_steps
from newspath_engine.models.device import device_of
from newspath_engine.models.encoder import EMBEDDING_WIDTH

NEGATIVES_A_POSITIVE = 10
_COMBINATIONS = ("concatenation", "Hadamard", "subtraction", "all")
VARIANTS = (
    *((AVERAGE_ENTITY, combination) for combination in _COMBINATIONS),
    *((MENTION_PARAGRAPH, combination) for combination in _COMBINATIONS),
    (TITLE_AND_PARAGRAPH, "concatenation"),  # twice as wide as an entity's vector, so nothing else fits
    *((CONTEXTUAL_QUERY, combination) for combination in _COMBINATIONS),
)


class KeMatch(nn.Module):
    def __init__(self, representation: str, combination: str) -> None:
        super().__init__()
        self.representation, self.combination = representation, combination
        query = torch.zeros(1, EMBEDDING_WIDTH * (2 if representation == TITLE_AND_PARAGRAPH else 1))
        self.weigh = nn.Linear(self._combined(query, torch.zeros(1, EMBEDDING_WIDTH)).shape[1], 1)
        nn.init.zeros_(self.weigh.weight)

    def forward(self, queries: Tensor, entities: Tensor) -> Tensor:
        """Row by row, the logit that the entity matches the query."""
        scale = EMBEDDING_WIDTH**0.5  # gives a unit vector's numbers unit variance
        return self.weigh(self._combined(scale * queries, scale * entities))[:, 0]

    @torch.inference_mode()
    def choose(self, described: Surveyed) -> list[int]:
        entities = torch.from_numpy(described.texts).to(device_of(self))
        query = entities.new_tensor(described.queries[self.representation])
        return best_rows(self(query.expand(len(entities), -1), entities))

    def _combined(self, queries: Tensor, entities: Tensor) -> Tensor:
        parts = []
        if self.combination in ("concatenation", "all"):
            parts += [queries, entities]
        if self.combination in ("Hadamard", "all"):
            parts.append(queries * entities)
        if self.combination in ("subtraction", "all"):
            parts.append(queries - entities)
        return torch.cat(parts, 1)


class Matching(NamedTuple):
    surveyed: Surveyed
    positives: list[int]
    common: NDArray[np.int64]
    """[entities, entities]: how many neighbours in the graph two candidates share."""


def usual_overlap(matchings: Sequence[Matching]) -> float:
    """The paper's δ: the neighbours that two entities of one right route share, on average."""
    return fmean(m.common[pair] for m in matchings for pair in combinations(m.positives, 2))


def negatives(matching: Matching, delta: float, rng: random.Random) -> list[int]:
    """A candidate that shares more than δ neighbours with the route may well be relevant, and is spared."""
    overlaps = matching.common[:, matching.positives].sum(1)
    distant = [
        row for row, overlap in enumerate(overlaps) if overlap <= delta and row not in matching.positives
    ]
    return rng.sample(distant, min(len(distant), NEGATIVES_A_POSITIVE * len(matching.positives)))


def fit_kematch(model: KeMatch, matchings: Sequence[Matching], epochs: int, rng: random.Random) -> None:
    delta, device = usual_overlap(matchings), device_of(model)
    examples = [(m, [*m.positives, *negatives(m, delta, rng)]) for m in matchings]

    def loss_of(batch: Sequence[tuple[Matching, list[int]]]) -> Tensor:
        queries = np.array([m.surveyed.queries[model.representation] for m, rows in batch for _ in rows])
        entities = np.vstack([m.surveyed.texts[rows] for m, rows in batch])
        logits = model(torch.from_numpy(queries).to(device), torch.from_numpy(entities).to(device))
        right = [row in m.positives for m, rows in batch for row in rows]
        return binary_cross_entropy_with_logits(logits, logits.new_tensor(right))

    trainer = Trainer(model, [{"params": model.parameters(), "lr": 3e-3}], epochs)
    for _ in range(epochs):
        trainer.run_epoch([[batch] for batch in in_steps(examples, 32, rng)], loss_of)
