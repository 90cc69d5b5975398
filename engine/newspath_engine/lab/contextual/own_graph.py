"""Fine-tunes the product's two stages on documents about a library's own graph, such as synthetic ones."""

import random
import shutil
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from tqdm import tqdm

from newspath_engine.context.extractor import Ltrmhsa
from newspath_engine.errors import NewspathError
from newspath_engine.graph.graph import Graph
from newspath_engine.lab.contextual.cases import Case, CaseMaker
from newspath_engine.lab.contextual.corpora import DROPS
from newspath_engine.lab.contextual.measures import RECOVERED
from newspath_engine.lab.data.documents import Document, read_paths
from newspath_engine.lab.evaluate.report import Table, percent
from newspath_engine.lab.evaluate.systems import CheapestRoute
from newspath_engine.lab.train.extractor import fit_extractor
from newspath_engine.lab.train.generator import exercise_from, fit_generator
from newspath_engine.lab.train.loop import seeded
from newspath_engine.library.models import Models
from newspath_engine.models.weights import load_weights, save_weights
from newspath_engine.paths.finder import PathFinder
from newspath_engine.paths.generator import BeamGenerator
from newspath_engine.paths.network import Nmcpgt
from newspath_engine.store.database import Store

_EPOCHS = 2
_RATE = 2e-4


def train_on_graph(store: Store, data: Path, out: Path, models: Models, seed: int = 0) -> Table:
    """Writes a whole folder of weights to `out`. Returns %Recov on the dev split, before and after."""
    if out.exists():
        raise NewspathError(f"{out} exists already; choose another folder.")
    rng, maker = seeded(seed), CaseMaker(store, models.encoder)
    splits = [read_paths(data, split) for split in ("train", "dev")]
    named = {mention.entity for document in splits[0] for mention in document.mentions}
    if 2 * len(Graph(store).entities(named)) < len(named):
        raise NewspathError(f"The library's graph lacks most of the entities of the documents in {data}.")
    train, dev = (_read(documents, maker, models, rng) for documents in splits)

    extractor, generator = Ltrmhsa(), Nmcpgt()
    files = {"extractor.safetensors": extractor, "generator.safetensors": generator}
    for name, model in files.items():
        load_weights(model.to(models.device), models.weights / name)
    lessons = [case.lesson for case in train]
    fit_extractor(extractor, lessons, (), _EPOCHS, rng, _RATE)
    exercises = [e for lesson in lessons if (e := exercise_from(lesson, extractor, models.encoder))]
    if not exercises:
        raise NewspathError(f"No pair in {data} has a route to learn from.")
    fit_generator(generator, exercises, (), _EPOCHS, rng, rate=_RATE)
    try:
        shutil.copytree(models.weights, out, copy_function=shutil.copyfile)
        for name, model in files.items():
            save_weights(model, out / name)
    except OSError as error:
        raise NewspathError(f"The weights cannot be written to {out}.") from error

    def recovered(finder: PathFinder) -> dict[str, str]:
        return {f"{RECOVERED} of {len(dev)} dev pairs": percent(c.answer_of(finder) in c.gold for c in dev)}

    return {
        "cheapest route": recovered(replace(models.finder, generator=CheapestRoute())),
        "before": recovered(models.finder),
        "after": recovered(replace(models.finder, extractor=extractor, generator=BeamGenerator(generator))),
    }


def _read(documents: Sequence[Document], maker: CaseMaker, models: Models, rng: random.Random) -> list[Case]:
    """Each document as the reader reads it, beside a graph with gaps of its own."""
    return [
        case
        for d in tqdm(documents, "Reading", leave=False, disable=None)
        for case in maker.of(d, rng.choice(DROPS), d.id, models.reader.read(d.article, d.mentions))
    ]
