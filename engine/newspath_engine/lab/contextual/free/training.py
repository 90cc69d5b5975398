"""Trains the paper's generator, with no mask: every wrong token competes with the right ones."""

import logging
import random
from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor

from newspath_engine.lab.contextual.free.generator import choices_of
from newspath_engine.lab.contextual.free.network import Encoded, FreeNmcpgt
from newspath_engine.lab.contextual.free.problem import FreeProblem, Tokens
from newspath_engine.lab.contextual.free.tree import FreeTree
from newspath_engine.lab.train.oracles import Oracle, imitate, oracle_policy

log = logging.getLogger(__name__)


class FreeExercise(NamedTuple):
    problem: FreeProblem
    right: list[Tokens]


def fit_free_generator(
    network: FreeNmcpgt,
    exercises: Sequence[FreeExercise],
    oracle: Oracle,
    epochs: int,
    rate: float,
    rng: random.Random,
) -> None:
    losses = imitate(network, exercises, free_loss, lambda e: len(e.right[0]), oracle, epochs, rate, rng)
    for epoch, loss in enumerate(losses, 1):
        log.info("generator epoch %d of %d: loss %.3f", epoch, epochs, loss)


def free_loss(network: FreeNmcpgt, batch: Sequence[FreeExercise], uniform_share: float) -> Tensor:
    """Cross-entropy against the oracle, summed over trees that the oracle itself grows."""
    encoded = network.encode([exercise.problem for exercise in batch])
    visited = grown_by_oracle(network, encoded, batch, uniform_share)
    owners, trees = zip(*((number, tree) for number, tree in visited if tree.slots), strict=True)
    policy = network.policy(encoded, owners, trees)
    return -(oracle_policy(choices_of(trees, policy), policy, uniform_share) * policy).sum() / len(batch)


@torch.no_grad()
def grown_by_oracle(
    network: FreeNmcpgt, encoded: Encoded, batch: Sequence[FreeExercise], uniform_share: float
) -> list[tuple[int, FreeTree]]:
    """Each exercise's number with its tree, at every stage from the first to the finished one."""
    trees = {number: FreeTree.begin(network.left_to_right, e.right) for number, e in enumerate(batch)}
    visited = list(trees.items())
    while trees := {number: tree for number, tree in trees.items() if tree.slots}:
        valid = choices_of(list(trees.values()), encoded.absent)
        # The learner is asked only when its preference could matter.
        coaches = uniform_share < 1 and valid.sum() > len(trees)
        policy = network.policy(encoded, list(trees), list(trees.values())) if coaches else valid
        picks = torch.multinomial(oracle_policy(valid, policy, uniform_share), 1)[:, 0].tolist()
        trees = {number: tree.grow(pick) for (number, tree), pick in zip(trees.items(), picks, strict=True)}
        visited += trees.items()
    return visited
