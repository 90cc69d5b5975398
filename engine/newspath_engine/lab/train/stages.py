"""Trains both stages on the out-of-fold readings, with a few of the stories held out to watch."""

import logging
import random
from pathlib import Path

from newspath_engine.lab.data.documents import read_paths
from newspath_engine.lab.data.graphs import library_with_facts, library_with_pack
from newspath_engine.lab.data.judged_routes import read_judged_routes
from newspath_engine.lab.data.lessons import Lesson, LessonMaker
from newspath_engine.lab.data.readings import link_samples, load_readings, with_links_calibrated
from newspath_engine.lab.train.calibration import fit
from newspath_engine.lab.train.extractor import train_extractor
from newspath_engine.lab.train.generator import exercise_from, train_generator
from newspath_engine.lab.train.loop import seeded
from newspath_engine.lab.train.reader import FOLDS, fold_weights
from newspath_engine.linking.ranking import load_ranker
from newspath_engine.models.device import best_device
from newspath_engine.models.encoder import TextEncoder
from newspath_engine.models.weights import save_weights
from newspath_engine.store.database import Store

log = logging.getLogger(__name__)
WALKS = 2500
_HELD_OUT_EVERY = 15


def train_stages(data: Path, training: Path, out: Path) -> None:
    rng = seeded(5)
    encoder = TextEncoder(best_device(), remembered=1_000_000)
    lessons = _lessons(data, training, out, encoder, rng)
    extractor = train_extractor(*lessons, rng)
    save_weights(extractor, out / "extractor.safetensors")
    train, dev = (
        [exercise for lesson in part if (exercise := exercise_from(lesson, extractor, encoder))]
        for part in lessons
    )
    save_weights(train_generator(train, dev, rng), out / "generator.safetensors")


def _lessons(
    data: Path, training: Path, out: Path, encoder: TextEncoder, rng: random.Random
) -> tuple[list[Lesson], list[Lesson]]:
    with_facts = library_with_facts(data, out, "train", read_paths(data, "train"))
    judged = read_judged_routes(training, "train")
    stores = Store(library_with_pack(data, out)), Store(with_facts)
    maker = LessonMaker(*stores, encoder, load_ranker(out), rng, judged)
    train, dev = list(maker.from_walks(WALKS)), list(maker.from_walks(WALKS // _HELD_OUT_EVERY))
    readings = [reading for fold in FOLDS for reading in load_readings(fold_weights(out, fold))]
    # Calibrated alike, the folds' beliefs mean what the shipped reader's do.
    calibration = fit(link_samples(readings))
    log.info("the folds' links: %s", calibration)
    readings = [with_links_calibrated(reading, calibration) for reading in readings]
    for number, reading in enumerate(readings):
        (train if number % _HELD_OUT_EVERY else dev).extend(maker.from_reading(reading))
        if number % 200 == 0:
            log.info("%d of %d stories prepared: %d lessons", number, len(readings), len(train))
    return train, dev
