"""Trains stage 2 by imitation of the annealed coaching oracle: first on walks, then on labelled routes."""

import logging
import random
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from newspath_engine.context.extractor import ContextExtractor
from newspath_engine.context.links import Link, pair_of
from newspath_engine.graph.inverses import Triple
from newspath_engine.lab.data.lessons import Lesson
from newspath_engine.lab.train.oracles import Oracle, imitate, oracle_policy
from newspath_engine.models.device import best_device
from newspath_engine.models.encoder import TextEncoder
from newspath_engine.models.layers import padded
from newspath_engine.paths.generator import BeamGenerator
from newspath_engine.paths.network import Nmcpgt
from newspath_engine.paths.problem import Problem, pose_problem
from newspath_engine.paths.tree import Tree

log = logging.getLogger(__name__)
EPOCHS = 2
_PRETRAINING_ORACLE = Oracle(anneals_from=0.0, anneals_over=2.0)
_FINE_TUNING_ORACLE = Oracle(anneals_from=0.0, anneals_over=0.3)


@dataclass(frozen=True)
class Exercise:
    corpus: str
    problem: Problem
    right: NDArray[np.bool_]
    """[routes, tokens]: the tokens of the right routes, each with its best relation."""


def exercise_from(lesson: Lesson, extractor: ContextExtractor, encoder: TextEncoder) -> Exercise | None:
    problem = pose_problem(lesson.candidates, lesson.described, extractor.choose(lesson.described), encoder)
    if problem is None:
        return None
    routes = np.array([route in lesson.routes for route in problem.routes])
    routes[0] = not routes.any()
    merits = [(pair_of(link.hop.head, link.hop.tail), _merit(link, lesson.facts)) for link in problem.links]
    best = [merit == max(rival for other, rival in merits if other == pair) for pair, merit in merits]
    return Exercise(lesson.corpus, problem, np.outer(routes, [True] * problem.first_relation + best))


def _merit(link: Link, facts: frozenset[Triple]) -> tuple[bool, bool]:
    """A labelled fact is best. Failing that, the text's hop beats a fact that the story is not about."""
    labelled = link.hop.key[:3] in facts
    return labelled, labelled != (link.hop.origin == "text")


def train_generator(train: Sequence[Exercise], dev: Sequence[Exercise], rng: random.Random) -> Nmcpgt:
    model = Nmcpgt().to(best_device())
    walks = [exercise for exercise in train if exercise.corpus == "walks"]
    fit_generator(model, walks, dev, 1, rng, _PRETRAINING_ORACLE)
    # The walks stay in the mix: they are the only lessons with bridges that the text does not name.
    fit_generator(model, train, dev, EPOCHS, rng)
    return model


def fit_generator(
    model: Nmcpgt,
    train: Sequence[Exercise],
    dev: Sequence[Exercise],
    epochs: int,
    rng: random.Random,
    oracle: Oracle = _FINE_TUNING_ORACLE,
    rate: float = 5e-4,
) -> None:
    losses = imitate(model, train, imitation_loss, lambda e: e.right.shape[1], oracle, epochs, rate, rng)
    for epoch, loss in enumerate(losses, 1):
        log.info("generator epoch %d: loss %.3f, dev %s", epoch, loss, _accuracy(model, dev))


def imitation_loss(model: Nmcpgt, batch: Sequence[Exercise], uniform_share: float) -> Tensor:
    """Cross-entropy against the oracle, summed over trees that the oracle itself grows."""
    encoded = model.encode([exercise.problem for exercise in batch])
    trees = {number: Tree.begin(exercise.problem) for number, exercise in enumerate(batch)}
    loss = encoded.routes.new_zeros(())
    while trees:
        policy = model.policy(encoded, list(trees), list(trees.values()))
        valid = torch.zeros_like(policy)
        rows = padded(
            [(tree.choices() & batch[number].right).max(0) for number, tree in trees.items()], policy.device
        )
        valid[:, : rows.shape[1]] = rows
        oracle = oracle_policy(valid, policy, uniform_share)
        loss = loss - (oracle * policy).sum()
        picks = torch.multinomial(oracle, 1)[:, 0].tolist()
        grown = ((number, tree.grow(pick)) for (number, tree), pick in zip(trees.items(), picks, strict=True))
        trees = {number: tree for number, tree in grown if tree.slots}
    return loss / len(batch)


def _accuracy(model: Nmcpgt, dev: Sequence[Exercise]) -> str:
    """Among problems whose right route is on offer, how often it comes first; search is in brackets."""
    generator = BeamGenerator(model)
    results = defaultdict(list)
    for exercise in dev:
        right = exercise.right.max(1)
        if not right[0]:
            best = generator.generate(exercise.problem)[0][0]
            results[exercise.corpus].append((right[exercise.problem.routes.index(best.route)], right[1]))
    means = {corpus: 100 * np.mean(pairs, 0) for corpus, pairs in results.items()}
    return ", ".join(f"{corpus} {ours:.1f} ({search:.1f})" for corpus, (ours, search) in means.items()) or "-"
