"""Fits hop and path confidence on `news-hops/dev`, which no model was trained on."""

import json
import random
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

import numpy as np

from newspath_engine.context.story import Story
from newspath_engine.graph.hop import STATED
from newspath_engine.inference.reader import Reader
from newspath_engine.lab.data.documents import read_news_hops
from newspath_engine.lab.data.graphs import ThinnedGraph, library_with_pack
from newspath_engine.lab.data.readings import UNCALIBRATED, link_samples, read, with_links_calibrated
from newspath_engine.lab.data.routes import story_queries
from newspath_engine.lab.evaluate.news_hops import is_labelled
from newspath_engine.library.models import Models
from newspath_engine.models.calibration import Calibration, logit
from newspath_engine.models.device import best_device
from newspath_engine.paths.finder import signals
from newspath_engine.store.database import Store

Sample = tuple[tuple[float, ...], bool]
_DRAWS = 3


def calibrate(data: Path, out: Path) -> None:
    documents = read_news_hops(data, "dev")
    samples: dict[str, list[Sample]] = defaultdict(list)
    reader = Reader(out / "reader.safetensors", UNCALIBRATED, best_device())
    readings = [read(reader, "news", document) for document in documents]
    link = fit(link_samples(readings))
    for reading in readings:
        document = reading.document
        for edge in with_links_calibrated(reading, link).analysis.edges:
            right = is_labelled(document, edge.head, edge.relation, edge.tail)
            if edge.relation == STATED:
                samples["stated"].append(((edge.link,), right))
            else:
                samples["property"].append(((edge.link, edge.readings[0][1]), right))
    fitted = {kind: fit(listed) for kind, listed in samples.items()} | {"link": link}
    _save(fitted | {"path": Calibration((1.0, 0.0, 0.0), 0.0)}, out)

    models, graph, rng = Models(out), ThinnedGraph(Store(library_with_pack(data, out))), random.Random(1)
    for document in documents:
        story = Story(read(models.reader, "news", document).analysis, graph)
        for query in {query for _ in range(_DRAWS) for query in story_queries(document, rng)}:
            generated, connected, _ = models.finder.generate(story, *query.pair)
            samples["path"] += [
                (signals(path, connected), path.route in query.routes) for path in generated[:3]
            ]
    _save(fitted | {"path": fit(samples["path"])}, out)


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
