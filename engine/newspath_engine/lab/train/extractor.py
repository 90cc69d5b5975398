"""Trains stage 1 to rank entities on the right route above the story's others, and those above the rest."""

import logging
import random
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from newspath_engine.context.extractor import CONTEXT_SIZE, Ltrmhsa
from newspath_engine.lab.data.lessons import Lesson
from newspath_engine.lab.evaluate.report import percent
from newspath_engine.lab.train.loop import Trainer, in_steps
from newspath_engine.models.device import best_device
from newspath_engine.models.layers import padded

log = logging.getLogger(__name__)
EPOCHS = 2
_ON_ROUTE = 2


def train_extractor(train: Sequence[Lesson], dev: Sequence[Lesson], rng: random.Random) -> Ltrmhsa:
    model = Ltrmhsa().to(best_device())
    fit_extractor(model, train, dev, EPOCHS, rng)
    return model


def fit_extractor(
    model: Ltrmhsa,
    train: Sequence[Lesson],
    dev: Sequence[Lesson],
    epochs: int,
    rng: random.Random,
    rate: float = 1.5e-3,
    off_route_weight: float = 0.03,
) -> None:
    """Being named is given as a feature, so the pairs that involve the route are the ones to learn. The
    paper weighs all pairs alike, which is an `off_route_weight` of 1."""
    trainer = Trainer(model, [{"params": model.parameters(), "lr": rate}], epochs)
    teachable = [lesson for lesson in train if lesson.routes]
    for epoch in range(1, epochs + 1):
        steps = [[batch] for batch in in_steps(teachable, 32, rng)]
        loss = trainer.run_epoch(steps, lambda batch: _loss(model, batch, off_route_weight))
        if dev:
            kept = _recall(model, dev)
            log.info("extractor epoch %d: loss %.3f, dev routes kept whole %s%%", epoch, loss, kept)


def _relevance(lesson: Lesson) -> list[int]:
    on_route = {entity for route in lesson.routes for entity in route}
    named = lesson.candidates.story.named
    return [
        _ON_ROUTE if entity.id in on_route else entity.id in named for entity in lesson.candidates.entities
    ]


def _loss(model: Ltrmhsa, batch: Sequence[Lesson], off_route_weight: float) -> Tensor:
    logits = model([lesson.described for lesson in batch])
    relevance = padded([np.array(_relevance(lesson)) for lesson in batch], logits.device, -1)
    one, other = relevance[:, :, None], relevance[:, None]
    on_route = torch.maximum(one, other) == _ON_ROUTE
    weight = ((one >= 0) & (other >= 0)) * torch.where(on_route, 1.0, off_route_weight)
    return (
        binary_cross_entropy_with_logits(logits, (one > other).float(), weight, reduction="sum")
        / weight.sum()
    )


def _recall(model: Ltrmhsa, lessons: Sequence[Lesson]) -> str:
    kept = []
    for lesson in lessons:
        if lesson.routes and len(lesson.candidates.entities) > CONTEXT_SIZE + 2:
            chosen = {lesson.candidates.entities[row].id for row in model.choose(lesson.described)}
            kept.append(any(chosen.issuperset(route) for route in lesson.routes))
    return percent(kept)
