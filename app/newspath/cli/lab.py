"""`newspath lab`: training and evaluation. Its imports wait until it runs, because they bring in torch."""

from argparse import ArgumentParser, Namespace
from importlib.util import find_spec
from pathlib import Path

from newspath.cli import lab_inductive, lab_paths
from newspath.cli.lab_setup import DEFAULT_WORK, log_progress
from newspath_engine import NewspathError
from newspath_resources import WEIGHTS

_MEASURES = (
    *("paths", "news-hops", "news-paths", "linking"),
    *("pages", "wrapping", "desk", "rdf", "on-demand", "graph-scale", "faults"),
)


def _refuse(_: Namespace) -> None:
    raise NewspathError(
        "Training and measuring are not part of the installed program; run them from the source."
    )


def add_commands(lab: ArgumentParser) -> None:
    if find_spec("newspath_engine.lab") is None:
        lab.prefix_chars = "\0"  # Whatever follows gets the same answer.
        lab.add_argument("anything", nargs="*")
        lab.set_defaults(run=_refuse)
        return
    actions = lab.add_subparsers(required=True)
    train = actions.add_parser("train", description="Train one model; its weights are written to --work.")
    train.add_argument("model", choices=("tagger", "linker", "reader", "stages", "calibration"))
    train.add_argument(
        "--step", choices=("base", "fold-0", "fold-1", "final"), help="one step of the reader's four"
    )
    train.set_defaults(run=_train)

    evaluate = actions.add_parser("evaluate", description="Measure the product beside its baselines.")
    evaluate.add_argument("measure", choices=_MEASURES)
    evaluate.add_argument("--split", choices=("dev", "test"), default="test")
    evaluate.add_argument("--drop", type=int, nargs="+", default=[0, 50, 100], metavar="PERCENT")
    evaluate.add_argument("--weights", type=Path, default=WEIGHTS, help="a folder of weights (default: ours)")
    evaluate.set_defaults(run=_evaluate)

    benchmark = actions.add_parser("benchmark", description="Time each step beside a reference.")
    benchmark.add_argument(
        "--articles", type=int, default=500, metavar="N", help="how many the window opens; 0 leaves it out"
    )
    benchmark.set_defaults(run=_benchmark)

    for action in (train, evaluate):
        action.add_argument(
            "--training", type=Path, default=Path("training"), help="the project's own labels"
        )
    for action in (train, evaluate, benchmark):
        action.add_argument(
            "--data", type=Path, required=action is not evaluate, help="the folder that holds the data sets"
        )
        action.add_argument(
            "--work", type=Path, default=DEFAULT_WORK, help="where weights and working graphs go"
        )
    lab_paths.add_commands(actions)
    lab_inductive.add_commands(actions)


def _train(options: Namespace) -> None:
    from newspath_engine.lab.train import calibration, linker, reader, stages, tagger

    log_progress()
    data, training, work = options.data, options.training, options.work
    reader_steps = {
        "base": lambda: reader.train_base(data, work),
        "fold-0": lambda: reader.train_fold(data, training, work, 0),
        "fold-1": lambda: reader.train_fold(data, training, work, 1),
        "final": lambda: reader.train_final(data, training, work),
    }
    jobs = {
        "tagger": [lambda: tagger.train_tagger(data, training, work)],
        "linker": [lambda: linker.train_linker(data, training, work)],
        "reader": [job for step, job in reader_steps.items() if options.step in (step, None)],
        "stages": [lambda: stages.train_stages(data, training, work)],
        "calibration": [lambda: calibration.calibrate(data, training, work)],
    }
    for job in jobs[options.model]:
        job()


def _benchmark(options: Namespace) -> None:
    if not find_spec("transformers"):
        raise NewspathError("The references need the lab's packages; run pip install '.[lab]'.")
    from newspath.benchmark import measure_window
    from newspath_engine.lab.benchmark.run import benchmark
    from newspath_engine.lab.evaluate.report import markdown

    print(markdown(benchmark(options.data, options.work, options.articles, measure_window)))


def _evaluate(options: Namespace) -> None:
    from newspath_engine.lab.evaluate import faults, report

    if options.measure == "faults":  # It forks, so it comes before torch and its threads.
        print(report.markdown(faults.evaluate_faults()))
        return
    if options.data is None:
        raise NewspathError("This measure needs --data, the folder that holds the data sets.")
    from newspath_engine.lab.evaluate import (
        desk,
        graph_scale,
        linking,
        news_hops,
        news_paths,
        on_demand,
        pages,
        paths,
        rdf_conformance,
        wrapping,
    )
    from newspath_engine.library.models import Models

    data, work, split = options.data, options.work, options.split
    given = data, work, Models(options.weights)
    measures = {
        "paths": lambda: paths.evaluate_paths(*given, split, options.drop),
        "news-hops": lambda: news_hops.evaluate_news_hops(*given, split, options.training),
        "news-paths": lambda: news_paths.evaluate_news_paths(*given),
        "linking": lambda: linking.evaluate_linking(*given, split, options.training),
        "pages": lambda: pages.evaluate_pages(data),
        "wrapping": lambda: wrapping.evaluate_wrapping(data, split),
        "desk": lambda: desk.evaluate_desk(data, work),
        "rdf": lambda: rdf_conformance.evaluate_rdf_conformance(data, work),
        "on-demand": lambda: on_demand.evaluate_on_demand(*given),
        "graph-scale": lambda: graph_scale.evaluate_graph_scale(*given),
    }
    print(report.markdown(measures[options.measure]()))
