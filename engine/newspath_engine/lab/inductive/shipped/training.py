"""JOINT from multiple contexts over the catalogue's targets, then its calibration on news."""

import logging
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import torch
from torch import Tensor

from newspath_engine.inference.prediction.network import INPUT_LENGTH, TextLinker
from newspath_engine.inference.prediction.predictor import (
    TARGETS_FILE,
    WEIGHTS_FILE,
    Prediction,
    Predictor,
    new_network,
)
from newspath_engine.inference.prediction.relations import RELATIONS
from newspath_engine.inference.prediction.targets import Targets
from newspath_engine.lab.data.documents import read_news_hops
from newspath_engine.lab.inductive.encoded import Encoded
from newspath_engine.lab.inductive.shipped.catalogue import Catalogue
from newspath_engine.lab.inductive.shipped.lessons import (
    Lesson,
    Phrasebook,
    description_lessons,
    news_lessons,
    wikipedia_lessons,
)
from newspath_engine.lab.inductive.shipped.news import News, Subject
from newspath_engine.lab.train.calibration import fit
from newspath_engine.lab.train.loop import Trainer, in_steps, seeded
from newspath_engine.models.device import best_device
from newspath_engine.models.encoder import EMBEDDING_WIDTH, TextEncoder
from newspath_engine.models.weights import load_weights, save_weights

log = logging.getLogger(__name__)
_EPOCHS = 8
_BATCH = 256
_RATE = 3e-3


def train_predictor(data: Path, tables: Path, work: Path) -> None:
    rng, encoder, catalogue = seeded(0), TextEncoder(best_device()), Catalogue(data, tables)
    news = News(catalogue, tables)
    documents = read_news_hops(data, "train") + read_news_hops(data, "dev")
    subjects = [subject for document in documents for subject in news.subjects(document)]
    lessons = [
        *wikipedia_lessons(data, catalogue, rng),
        *description_lessons(catalogue, rng),
        *Phrasebook(catalogue, tables, rng).lessons(),
        *news_lessons((subject for subject in subjects if subject.labelled is None), catalogue),
    ]
    log.info("%d lessons", len(lessons))
    encoded = Encoded(work / "contexts", encoder)
    encoded([context for lesson in lessons for context in lesson.contexts])

    targets = catalogue.targets
    network = _starting_network(targets, encoder)
    trainer = Trainer(network, [{"params": network.parameters(), "lr": _RATE}], _EPOCHS)
    for epoch in range(_EPOCHS):
        steps = [[batch] for batch in in_steps(lessons, _BATCH, rng)]
        loss = trainer.run_epoch(steps, lambda batch: _loss(network, targets, batch, encoded))
        log.info("epoch %d: loss %.3f", epoch + 1, loss)
    save_weights(network, work / WEIGHTS_FILE)
    load_weights(network, work / WEIGHTS_FILE)  # It is the rounded weights that are calibrated.

    samples = defaultdict(list)
    for _, prediction, right in judged(Predictor(network, targets, encoder), subjects):
        samples[prediction.calibration].append((prediction.signals, right))
    targets.calibrations = {group: fit(listed) for group, listed in samples.items()}
    targets.save(work / TARGETS_FILE)


def judged(predictor: Predictor, subjects: Sequence[Subject]) -> Iterator[tuple[Subject, Prediction, bool]]:
    """Each prediction that can be checked, and whether it is right."""
    ties = [id_ for id_, relation in RELATIONS.items() if relation.group == "tie"]
    for subject in subjects:
        relations = ties if subject.labelled is None else RELATIONS
        for prediction in predictor.predict(subject.document.article, subject.mentions, relations):
            number = predictor.targets.numbers[prediction.target.id]
            yield subject, prediction, number in subject.true(prediction.relation)


@torch.no_grad()
def _starting_network(targets: Targets, encoder: TextEncoder) -> TextLinker:
    """It begins by scoring a context's likeness to a target's label, which is all that a rare one has."""
    network = new_network(targets)
    labels = [target.label for target in targets.listed.values()]
    network.graph.entities[1:] = INPUT_LENGTH * torch.from_numpy(encoder.embed(labels))
    network.graph.relations[:, : EMBEDDING_WIDTH // 2] = 1
    network.projection.weight[:] = torch.cat((torch.eye(EMBEDDING_WIDTH) / 2, torch.eye(EMBEDDING_WIDTH)), 1)
    return network


def _loss(network: TextLinker, targets: Targets, batch: Sequence[Lesson], encoded: Encoded) -> Tensor:
    owners = torch.tensor([number for number, lesson in enumerate(batch) for _ in lesson.contexts])
    queries = network(encoded([context for lesson in batch for context in lesson.contexts]), owners)
    total = torch.zeros(())
    for place, relation in enumerate(RELATIONS):
        asked = [number for number, lesson in enumerate(batch) if relation in lesson.facts]
        true = torch.zeros(len(asked), len(network.graph.entities))
        for row, number in enumerate(asked):
            true[row, batch[number].facts[relation]] = 1 / len(batch[number].facts[relation])
        numbers = torch.tensor(targets.ranges[relation])
        total = (
            total - (network.graph(queries[asked], place, numbers).log_softmax(1) * true[:, numbers]).sum()
        )
    return total / len(batch)
