"""`newspath lab`'s commands for contextual path generation (docs/papers.md)."""

import random
import sys
from argparse import Namespace, _SubParsersAction
from pathlib import Path

from tqdm import tqdm

from newspath.cli.lab_setup import DEFAULT_WORK, log_progress
from newspath_engine import Library

_DATA_SETS = ("wikipedia", "synthetic")


def add_commands(actions: _SubParsersAction) -> None:
    reproduce = actions.add_parser(
        "reproduce-paths", description="Run Lo and Lim's experiments. Run it again to go on after a stop."
    )
    reproduce.add_argument("--data", type=Path, required=True, help="the folder that holds graph and paths")
    reproduce.add_argument("--work", type=Path, default=DEFAULT_WORK, help="where checkpoints and results go")
    reproduce.add_argument("--size", choices=("small", "full"), default="small", help="full is for a GPU")
    reproduce.add_argument("--only", choices=_DATA_SETS, help="one data set; synthetic needs only the graph")
    reproduce.add_argument(
        "--folds", type=int, default=1, metavar="K", help="cross-validate by document in the training split"
    )
    reproduce.set_defaults(run=_reproduce)

    synthesize = actions.add_parser(
        "synthesize", description="Write documents with gold paths from the library's graph."
    )
    synthesize.add_argument("--out", type=Path, required=True, help="the folder to write paths/ in")
    synthesize.add_argument("--documents", type=int, default=2000, help="(default: 2000)")
    synthesize.add_argument("--pairs", type=int, help="in all (default: five for every two documents)")
    synthesize.set_defaults(run=_synthesize)

    train = actions.add_parser(
        "train-on-graph", description="Fine-tune both stages on documents about the library's graph."
    )
    train.add_argument("--data", type=Path, required=True, help="the folder that synthesize wrote")
    train.add_argument("--out", type=Path, required=True, help="a new folder for the weights")
    train.set_defaults(run=_train)

    for action in (reproduce, synthesize, train):
        action.add_argument("--seed", type=int, default=0)


def _reproduce(options: Namespace) -> None:
    from newspath_engine.lab.contextual.reproduce import reproduce
    from newspath_engine.lab.contextual.sizes import SIZES
    from newspath_engine.library.models import Models

    log_progress()
    names = [options.only] if options.only else _DATA_SETS
    tables, plot = reproduce(
        options.data, options.work, Models(), SIZES[options.size], names, options.folds, options.seed
    )
    print(tables.read_text("utf-8"), end="")
    print(f"The tables are in {tables}, and the plot is {plot}.", file=sys.stderr)


def _synthesize(options: Namespace) -> None:
    from newspath_engine.lab.data.synthetic import synthetic_documents, write_splits

    pairs = options.documents * 5 // 2 if options.pairs is None else options.pairs
    with Library(options.library) as library:
        documents = synthetic_documents(library.store, options.documents, pairs, random.Random(options.seed))
        sizes = write_splits(options.out, tqdm(documents, total=options.documents, leave=False, disable=None))
    listed = ", ".join(f"{size} for {split}" for split, size in sizes.items())
    print(f"Wrote {options.documents} documents with {pairs} pairs to {options.out / 'paths'}: {listed}.")


def _train(options: Namespace) -> None:
    from newspath_engine.lab.contextual.own_graph import train_on_graph
    from newspath_engine.lab.evaluate.report import markdown

    log_progress()
    with Library(options.library) as library:
        print(
            markdown(train_on_graph(library.store, options.data, options.out, library.models, options.seed))
        )
