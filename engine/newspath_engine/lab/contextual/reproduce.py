"""Runs every experiment on both data sets, and writes the tables and the plot."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from functools import cache, partial
from importlib.util import find_spec
from pathlib import Path

from newspath_engine.context.features import ENTITY_FEATURES
from newspath_engine.errors import NewspathError
from newspath_engine.graph.pack import Pack
from newspath_engine.graph.progress import unwatched
from newspath_engine.lab.checkpoints import digest
from newspath_engine.lab.contextual import tables
from newspath_engine.lab.contextual.corpora import Corpora, Split, folds_of
from newspath_engine.lab.contextual.experiments import Experiments
from newspath_engine.lab.contextual.generators import Generators
from newspath_engine.lab.contextual.measures import Results, pooled
from newspath_engine.lab.contextual.ontology import Ontology
from newspath_engine.lab.contextual.sizes import Size
from newspath_engine.lab.contextual.steps import Steps
from newspath_engine.library.models import Models

_TABLES: dict[str, list[Callable[[Experiments], Results]]] = {
    tables.EXTRACTION: [Experiments.extraction],
    tables.GENERATION: [Experiments.generation],
    tables.ORACLES: [Experiments.oracles],
    tables.DROPPED_EDGES: [Experiments.dropped_edges, Experiments.product],
}


def reproduce(
    data: Path, work: Path, models: Models, size: Size, names: Sequence[str], folds: int = 1, seed: int = 0
) -> tuple[Path, Path]:
    """Returns the files of the tables and of the plot."""
    if not find_spec("matplotlib"):
        raise NewspathError("The plot needs matplotlib; install Newspath with its `lab` extra.")
    folder = work / f"reproduce-paths-{size.name}-seed-{seed}"
    sources = [*Pack(data / "graph", unwatched).files.values(), *data.glob("paths/*.jsonl.gz")]
    steps = Steps(folder / f"checkpoints-{digest(size, ENTITY_FEATURES, *_contents(sources))}", seed)
    results = {}
    with closing(Corpora(data, work, size, steps, models)) as corpora:
        generators = Generators(corpora, size, steps)
        # All folds are drawn first, so that a missing file is found before anything is trained.
        for name, parts in {name: folds_of(name, *corpora.splits(name), folds) for name in names}.items():
            ontology = cache(partial(_ontology, data, parts[0].test))
            runs = [Experiments(fold, size, steps, generators, ontology, models) for fold in parts]
            results[name] = {table: _over_folds(runs, jobs) for table, jobs in _TABLES.items()}
    stem = "-".join([*results, *([f"{folds}-folds"] if folds > 1 else [])])
    text, plot = folder / f"{stem}.md", folder / f"{stem}.png"
    text.write_text("\n".join(tables.tables(name, found) for name, found in results.items()), "utf-8")
    tables.plot({name: found[tables.DROPPED_EDGES] for name, found in results.items()}, plot)
    return text, plot


def _over_folds(runs: Sequence[Experiments], jobs: Sequence[Callable[[Experiments], Results]]) -> Results:
    def finished(run: Experiments, job: Callable[[Experiments], Results]) -> Results:
        # New weights for the product repeat its own rows, and no others.
        weights = [digest(*_contents(run.models.weights.glob("*.*")))] if job is Experiments.product else []
        return run.steps.scored(
            "-".join([run.fold.name, "scores", job.__name__, *weights]), partial(job, run)
        )

    found = [finished(run, job) for run in runs for job in jobs]
    rows = dict.fromkeys(row for results in found for row in results)
    return {row: pooled(results[row] for results in found if row in results) for row in rows}


def _ontology(data: Path, split: Split) -> Ontology:
    kinds = {mention.entity: mention.type for document in split.documents for mention in document.mentions}
    return Ontology.of_pack(data / "graph", kinds)


def _contents(paths: Iterable[Path]) -> Iterator[str]:
    for path in sorted(paths):
        try:
            with path.open("rb") as file:
                yield hashlib.file_digest(file, "sha256").hexdigest()
        except OSError as error:
            raise NewspathError(f"{path} cannot be read.") from error
