"""`newspath lab inductive` and `newspath lab predictor`. Their imports wait, because they bring in torch."""

from argparse import Namespace, _SubParsersAction
from pathlib import Path

from newspath.cli.lab_setup import DEFAULT_WORK, log_progress
from newspath_engine import NewspathError
from newspath_resources import WEIGHTS


def add_commands(actions: _SubParsersAction) -> None:
    paper = actions.add_parser(
        "inductive",
        description="Reproduce the tables of inductive linking and ranking. Run it again to resume.",
    )
    paper.add_argument("--size", choices=("small", "full"), default="small", help="full is for a GPU")
    paper.add_argument(
        "--irt2", type=Path, nargs="+", default=[], metavar="FOLDER", help="data sets in IRT2's layout"
    )
    paper.add_argument("--split", choices=("validation", "test"), default="test")
    paper.set_defaults(run=_reproduce)

    predictor = actions.add_parser("predictor", description="Train or measure the model behind suggestions.")
    predictor.add_argument("step", choices=("train", "evaluate", "paths"))
    predictor.add_argument("--tables", type=Path, default=Path("training/suggestions"), help="our own tables")
    predictor.add_argument("--split", choices=("dev", "test"), default="test")
    predictor.add_argument(
        "--weights", type=Path, default=WEIGHTS, help="a folder of weights (default: ours)"
    )
    predictor.set_defaults(run=_predictor)

    for action in (paper, predictor):
        action.add_argument(
            "--data", type=Path, required=action is predictor, help="the folder that holds the data sets"
        )
        action.add_argument(
            "--work", type=Path, default=DEFAULT_WORK, help="where weights, splits and tables go"
        )


def _reproduce(options: Namespace) -> None:
    if not options.data and not options.irt2:
        raise NewspathError("Give the data sets with --data, or folders in IRT2's layout with --irt2.")
    from newspath_engine.lab.inductive.experiment import SETTINGS, Experiment

    log_progress()
    print(
        Experiment(options.work, SETTINGS[options.size]).run(options.data, options.irt2, options.split),
        end="",
    )


def _predictor(options: Namespace) -> None:
    from newspath_engine.lab.evaluate.report import markdown
    from newspath_engine.lab.inductive.shipped import completions, measures, training
    from newspath_engine.library.models import Models

    log_progress()
    data, models = options.data, Models(options.weights)
    if options.step == "train":
        training.train_predictor(data, options.tables, options.work)
    elif options.step == "evaluate":
        print(
            *map(markdown, measures.evaluate_suggestions(data, options.tables, models, options.split)),
            sep="\n\n",
        )
    else:
        print(markdown(completions.evaluate_completions(data, options.work, models, options.split)))
