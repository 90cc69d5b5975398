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
from newspath_engine.lab.train.loop import Trainer, like_sized_batches
from newspath_engine.models.device import best_device
from newspath_engine.models.encoder import TextEncoder
from newspath_engine.models.layers import padded
from newspath_engine.paths.generator import BeamGenerator
from newspath_engine.paths.network import MASKED, Nmcpgt
from newspath_engine.paths.problem import Problem, pose_problem
from newspath_engine.paths.tree import Tree

log = logging.getLogger(__name__)
EPOCHS = 2
_BATCH = 32
_ANNEALED_BY = 0.3  # the share of fine-tuning after which the oracle only coaches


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
    _fit(model, walks, dev, 1, rng, annealed_by=2.0)
    # The walks stay in the mix: they are the only lessons with bridges that the text does not name.
    _fit(model, train, dev, EPOCHS, rng, _ANNEALED_BY)
    return model


def _fit(
    model: Nmcpgt,
    train: Sequence[Exercise],
    dev: Sequence[Exercise],
    epochs: int,
    rng: random.Random,
    annealed_by: float,
) -> None:
    trainer = Trainer(model, [{"params": model.parameters(), "lr": 5e-4}], epochs)

    def loss_of(batch: Sequence[Exercise]) -> Tensor:
        return imitation_loss(model, batch, uniform_share=max(1 - trainer.done / annealed_by, 0.0))

    for epoch in range(1, epochs + 1):
        batches = like_sized_batches(train, _BATCH, lambda exercise: exercise.right.shape[1], rng, pool=4)
        loss = trainer.run_epoch([[batch] for batch in batches], loss_of)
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
        coaching = (policy.detach() + MASKED * (1 - valid)).softmax(1) * valid
        oracle = uniform_share * valid / valid.sum(1, True) + (1 - uniform_share) * coaching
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
    return ", ".join(f"{corpus} {ours:.1f} ({search:.1f})" for corpus, (ours, search) in means.items())
