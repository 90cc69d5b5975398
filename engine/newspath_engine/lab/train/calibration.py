"""Fits hop and path confidence on `news-hops/dev`, which no model was trained on."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import asdict
from pathlib import Path

import numpy as np

from newspath_engine.context.story import Story
from newspath_engine.graph.hop import STATED
from newspath_engine.inference.reader import Reader
from newspath_engine.lab.data.documents import Query, read_news_hops
from newspath_engine.lab.data.graphs import ThinnedGraph, library_with_pack
from newspath_engine.lab.data.judged_routes import read_judged_routes, with_graph_ids
from newspath_engine.lab.data.readings import (
    UNCALIBRATED,
    Reading,
    link_samples,
    linked,
    read,
    with_links_calibrated,
)
from newspath_engine.lab.evaluate.news_hops import is_labelled
from newspath_engine.library.models import Models
from newspath_engine.models.calibration import Calibration, logit
from newspath_engine.models.device import best_device
from newspath_engine.paths.finder import signals
from newspath_engine.store.database import Store

Sample = tuple[tuple[float, ...], bool]


def calibrate(data: Path, training: Path, out: Path) -> None:
    documents = read_news_hops(data, "dev")
    reader = Reader(out / "reader.safetensors", UNCALIBRATED, best_device())
    fitted = _fit_hops([read(reader, "news", document) for document in documents])
    _save(fitted | {"path": Calibration((1.0, 0.0, 0.0), 0.0)}, out)
    models = Models(out)
    # Read again, because the calibrated reader keeps weak links that the raw one cut off.
    readings = [read(models.reader, "news", document) for document in documents]
    with closing(Store(library_with_pack(data, out))) as store:
        paths = _fit_paths(readings, read_judged_routes(training, "dev"), ThinnedGraph(store), models)
    _save(fitted | {"path": paths}, out)


def _fit_hops(readings: Sequence[Reading]) -> dict[str, Calibration]:
    link = fit(link_samples(readings))
    samples: dict[str, list[Sample]] = defaultdict(list)
    for reading in readings:
        for edge in with_links_calibrated(reading, link).analysis.edges:
            right = is_labelled(reading.document, edge.head, edge.relation, edge.tail)
            if edge.relation == STATED:
                samples["stated"].append(((edge.link,), right))
            else:
                samples["property"].append(((edge.link, edge.readings[0][1]), right))
    return {kind: fit(listed) for kind, listed in samples.items()} | {"link": link}


def _fit_paths(
    readings: Sequence[Reading], judged: Mapping[str, list[Query]], graph: ThinnedGraph, models: Models
) -> Calibration:
    """Each pair is asked twice: with the graph's facts, and without."""
    samples: list[Sample] = []
    for reading in readings:
        queries = judged.get(reading.document.id, [])
        with_graph = linked(reading, graph, models.encoder, models.ranker)
        for version, asked in (
            (reading, queries),
            (with_graph, with_graph_ids(queries, reading, with_graph)),
        ):
            story = Story(version.analysis, graph)
            for query in asked:
                generated, connected, _ = models.finder.generate(story, *query.pair)
                samples += [(signals(path, connected), path.route in query.routes) for path in generated[:3]]
    return fit(samples)


def fit(samples: Sequence[Sample]) -> Calibration:
    """Logistic regression by Newton's method, lightly regularised."""
    inputs = np.array([[*map(logit, probabilities), 1.0] for probabilities, _ in samples])
    right = np.array([outcome for _, outcome in samples], float)
    weights = np.zeros(inputs.shape[1])
    for _ in range(25):
        predicted = 1 / (1 + np.exp(-inputs @ weights))
        curvature = inputs.T * (predicted * (1 - predicted)) @ inputs + 0.1 * np.eye(len(weights))
        weights += np.linalg.solve(curvature, inputs.T @ (right - predicted) - 0.1 * weights)
    *slopes, intercept = weights.round(4).tolist()
    return Calibration(tuple(slopes), intercept)


def _save(fitted: dict[str, Calibration], out: Path) -> None:
    text = json.dumps({name: asdict(fit) for name, fit in sorted(fitted.items())}, indent=2)
    (out / "calibration.json").write_text(text + "\n", "utf-8")
