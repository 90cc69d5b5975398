"""Trains the ranker that chooses each name's entity."""

import logging
import random
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor

from newspath_engine.graph.graph import Graph
from newspath_engine.lab.data.graphs import library_with_pack
from newspath_engine.lab.data.link_examples import (
    LinkExample,
    as_register,
    as_wikidata,
    link_example,
    strangers_in,
    with_doubtful_types,
    with_gaps,
    with_namesakes,
    with_twins,
)
from newspath_engine.lab.data.links import read_links
from newspath_engine.lab.train.loop import Trainer, in_steps, seeded
from newspath_engine.library.models import Models
from newspath_engine.linking.ranker_network import Contest, Ranker
from newspath_engine.linking.ranking import RANKER_FILE, contest_of
from newspath_engine.models.encoder import TextEncoder
from newspath_engine.models.weights import save_weights
from newspath_engine.store.database import Store

log = logging.getLogger(__name__)
_EPOCHS = 10
_ARTICLES_A_STEP = 24
_RATE = 6e-3
_DECAY = 1e-4


@dataclass(frozen=True)
class Lesson:
    contest: Contest
    right: Tensor  # [candidates]
    labelled: Tensor  # [names]


def train_linker(data: Path, training: Path, out: Path) -> None:
    models, store = Models(), Store(library_with_pack(data, out))
    documents = [d for corpus in ("news-hops", "paths") for d in read_links(data, training, corpus, "train")]
    examples = [link_example(document, Graph(store), models.tagger) for document in documents]
    store.close()
    save_weights(fit_ranker(lessons_from(examples, models.encoder)), out / RANKER_FILE)


def lessons_from(examples: Sequence[LinkExample], encoder: TextEncoder) -> list[Lesson]:
    rng = random.Random(0)
    strangers = strangers_in(examples)
    varied = []
    for example in examples:
        crowded = [
            with_doubtful_types(with_namesakes(example, strangers, encoder, rng), rng) for _ in range(4)
        ]
        varied += [example, with_gaps(crowded[0], rng), as_wikidata(crowded[1], rng)]
        varied += [as_register(crowded[2], rng), as_register(with_twins(crowded[3], strangers, rng), rng)]
    return [lesson_of(example, encoder) for example in varied if any(example.shortlists.candidates)]


def lesson_of(example: LinkExample, encoder: TextEncoder) -> Lesson:
    pairs = list(zip(example.shortlists.candidates, example.answers, strict=True))
    return Lesson(
        contest_of(example.article, example.clusters, example.shortlists, encoder),
        torch.tensor([c.entity.id in (ids or ()) for listed, ids in pairs for c in listed]),
        torch.tensor([bool(listed) and ids is not None for listed, ids in pairs]),
    )


def fit_ranker(lessons: Sequence[Lesson]) -> Ranker:
    rng = seeded(0)
    ranker = Ranker()
    trainer = Trainer(ranker, [{"params": ranker.parameters(), "lr": _RATE}], _EPOCHS)

    def loss_of(batch: Sequence[Lesson]) -> Tensor:
        size = sum(weights.square().sum() for weights in ranker.parameters())
        return surprise(ranker, batch).mean() + _DECAY * size

    for epoch in range(_EPOCHS):
        loss = trainer.run_epoch([[batch] for batch in in_steps(lessons, _ARTICLES_A_STEP, rng)], loss_of)
        log.info("epoch %d: loss %.3f", epoch + 1, loss)
    return ranker


def surprise(ranker: Ranker, lessons: Sequence[Lesson]) -> Tensor:
    """[labelled names, members]: the negative log-probability of the acceptable answers together."""
    contest = Contest.joined([lesson.contest for lesson in lessons])
    right = torch.cat([lesson.right for lesson in lessons])
    shares, unknown = ranker(contest)
    found = torch.zeros_like(unknown).index_add(0, contest.owners[right], shares[right])
    offered = torch.bincount(contest.owners[right], minlength=contest.names) > 0
    return -torch.where(offered[:, None], found, unknown)[
        torch.cat([each.labelled for each in lessons])
    ].log()
