"""`newspath lab`: training and evaluation. Its imports wait until it runs, because they bring in torch."""

import logging
from argparse import ArgumentParser, Namespace
from pathlib import Path

from platformdirs import user_cache_path

from newspath.cli import lab_inductive, lab_paths
from newspath_resources import WEIGHTS


def add_commands(lab: ArgumentParser) -> None:
    actions = lab.add_subparsers(required=True)
    train = actions.add_parser("train", description="Train one model; its weights are written to --work.")
    train.add_argument("model", choices=("tagger", "reader", "stages", "calibration"))
    train.add_argument(
        "--step", choices=("base", "fold-0", "fold-1", "final"), help="one step of the reader's four"
    )
    train.add_argument(
        "--passages", type=Path, default=Path("training"), help="the project's training folder"
    )
    train.set_defaults(run=_train)

    evaluate = actions.add_parser("evaluate", description="Measure the product beside its baselines.")
    evaluate.add_argument("measure", choices=("paths", "news-hops", "news-paths", "linking"))
    evaluate.add_argument("--split", choices=("dev", "test"), default="test")
    evaluate.add_argument("--drop", type=int, nargs="+", default=[0, 50, 100], metavar="PERCENT")
    evaluate.add_argument("--weights", type=Path, default=WEIGHTS, help="a folder of weights (default: ours)")
    evaluate.set_defaults(run=_evaluate)

    for action in (train, evaluate):
        action.add_argument("--data", type=Path, required=True, help="the folder that holds the data sets")
        work = user_cache_path("newspath", False) / "lab"
        action.add_argument("--work", type=Path, default=work, help="where weights and working graphs go")
    lab_paths.add_commands(actions)
    lab_inductive.add_commands(actions)


def _train(options: Namespace) -> None:
    from newspath_engine.lab.train import calibration, reader, stages, tagger

    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%X")
    logging.getLogger("newspath_engine").setLevel(logging.INFO)
    data, passages, work = options.data, options.passages, options.work
    reader_steps = {
        "base": lambda: reader.train_base(data, work),
        "fold-0": lambda: reader.train_fold(data, passages, work, 0),
        "fold-1": lambda: reader.train_fold(data, passages, work, 1),
        "final": lambda: reader.train_final(data, passages, work),
    }
    jobs = {
        "tagger": [lambda: tagger.train_tagger(data, passages, work)],
        "reader": [job for step, job in reader_steps.items() if options.step in (step, None)],
        "stages": [lambda: stages.train_stages(data, work)],
        "calibration": [lambda: calibration.calibrate(data, work)],
    }
    for job in jobs[options.model]:
        job()


def _evaluate(options: Namespace) -> None:
    from newspath_engine.lab.evaluate import linking, news_hops, news_paths, paths, report
    from newspath_engine.library.models import Models

    given = options.data, options.work, Models(options.weights)
    measures = {
        "paths": lambda: paths.evaluate_paths(*given, options.split, options.drop),
        "news-hops": lambda: news_hops.evaluate_news_hops(*given, options.split),
        "news-paths": lambda: news_paths.evaluate_news_paths(*given),
        "linking": lambda: linking.evaluate_linking(*given, options.split),
    }
    print(report.markdown(measures[options.measure]()))
