"""Trains KEMatch on the right route's entities, against candidates that share few neighbours with them."""

import random
from collections.abc import Sequence
from itertools import combinations
from statistics import fmean
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from newspath_engine.context.kematch import KeMatch
from newspath_engine.context.survey import Surveyed
from newspath_engine.lab.train.loop import Trainer, in_steps
from newspath_engine.models.device import device_of

NEGATIVES_A_POSITIVE = 10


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
