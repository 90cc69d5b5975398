"""Training documents as read by a reader that never saw them, so that the stages learn its real mistakes."""

import json
import random
from collections.abc import Sequence
from dataclasses import astuple, dataclass, replace
from itertools import starmap
from pathlib import Path
from typing import Any

import numpy as np

from newspath_engine.articles.article import Article
from newspath_engine.graph.entity_types import ENTITY_TYPES
from newspath_engine.graph.graph import Graph
from newspath_engine.graph.inverses import canonical
from newspath_engine.inference.analysis import Analysis
from newspath_engine.inference.reader import WEAKEST_LINK, Reader
from newspath_engine.inference.text_edge import TextEdge
from newspath_engine.lab.data.documents import Document, LabelledHop, Query, read_news_hops, read_paths
from newspath_engine.lab.data.files import read_records
from newspath_engine.lab.data.passages import Passages
from newspath_engine.linking.clusters import Cluster
from newspath_engine.linking.mention import Mention
from newspath_engine.linking.ranker_network import Ranker
from newspath_engine.linking.ranking import choose_entities
from newspath_engine.models.calibration import Calibration
from newspath_engine.models.device import best_device
from newspath_engine.models.encoder import TextEncoder

UNCALIBRATED = {
    "link": Calibration((1.0,), 0.0),
    "stated": Calibration((1.0,), 0.0),
    "property": Calibration((1.0, 0.0), 0.0),
}


@dataclass(frozen=True)
class Reading:
    corpus: str
    document: Document
    analysis: Analysis


def read_unseen_half(data: Path, passages: Path, weights: Path, fold: int) -> None:
    """Writes the readings beside the fold's weights."""
    reader = Reader(weights, UNCALIBRATED, best_device())
    unseen, written = slice(1 - fold, None, 2), Passages(passages)
    corpora = {
        "news": read_news_hops(data, "train")[unseen],
        "encyclopedia": read_paths(data, "train")[unseen],
        "passages": written.draw(written.templates[unseen], random.Random(fold)),
    }
    save_readings([read(reader, corpus, d) for corpus, listed in corpora.items() for d in listed], weights)


def save_readings(readings: Sequence[Reading], weights: Path) -> None:
    records = (
        {"corpus": r.corpus, "document": astuple(r.document), "edges": [*map(astuple, r.analysis.edges)]}
        for r in readings
    )
    weights.with_suffix(".jsonl").write_text("".join(f"{json.dumps(r)}\n" for r in records), "utf-8")


def load_readings(weights: Path) -> list[Reading]:
    readings = []
    for record in read_records(weights.with_suffix(".jsonl")):
        id_, fields, listed, hops, queries, sparse = _as_tuples(record["document"])
        article, mentions = Article(*fields), tuple(starmap(Mention, listed))
        labels = tuple(starmap(LabelledHop, hops)), tuple(starmap(Query, queries))
        analysis = Analysis(article, mentions, tuple(starmap(TextEdge, _as_tuples(record["edges"]))))
        readings.append(
            Reading(record["corpus"], Document(id_, article, mentions, *labels, sparse), analysis)
        )
    return readings


def _as_tuples(value: Any) -> Any:
    return tuple(map(_as_tuples, value)) if isinstance(value, list) else value


def read(reader: Reader, corpus: str, document: Document) -> Reading:
    edges = reader.read(document.article, document.mentions)
    return Reading(corpus, document, Analysis(document.article, document.mentions, edges))


def link_samples(readings: Sequence[Reading]) -> list[tuple[tuple[float, ...], bool]]:
    samples: list[tuple[tuple[float, ...], bool]] = []
    for reading in readings:
        pairs = {frozenset((hop.head, hop.tail)) for hop in reading.document.hops}
        samples += [((edge.link,), {edge.head, edge.tail} in pairs) for edge in reading.analysis.edges]
    return samples


def with_links_calibrated(reading: Reading, calibration: Calibration) -> Reading:
    edges = (replace(edge, link=calibration(edge.link)) for edge in reading.analysis.edges)
    kept = tuple(edge for edge in edges if edge.link >= WEAKEST_LINK)
    return replace(reading, analysis=replace(reading.analysis, edges=kept))


def linked(reading: Reading, graph: Graph, encoder: TextEncoder, ranker: Ranker) -> Reading:
    """The same reading with the graph's ids, wherever the linker finds one for a labelled entity."""
    analysis, text = reading.analysis, reading.document.article.text
    clusters = [
        Cluster(
            sorted({text[m.start : m.end] for m in mentions}, key=lambda name: (-len(name), name)),
            [(m.start, m.end) for m in mentions],
            np.array([kind == mentions[0].type for kind in ENTITY_TYPES], np.float32),
        )
        for mentions in analysis.entities.values()
    ]
    ids: dict[str, str] = {}
    for entity, choice in zip(
        analysis.entities, choose_entities(analysis.article, clusters, graph, encoder, ranker), strict=True
    ):
        ids[entity] = choice.entity.id if choice.entity and choice.entity.id not in ids.values() else entity
    mentions = tuple(replace(mention, entity=ids[mention.entity]) for mention in analysis.mentions)
    edges = tuple(
        replace(
            edge,
            head=ids[edge.head],
            tail=ids[edge.tail],
            readings=tuple((canonical(ids[h], r, ids[t]), share) for (h, r, t), share in edge.readings),
        )
        for edge in analysis.edges
    )
    hops = tuple(replace(hop, head=ids[hop.head], tail=ids[hop.tail]) for hop in reading.document.hops)
    document = replace(reading.document, mentions=mentions, hops=hops)
    return Reading(reading.corpus, document, Analysis(analysis.article, mentions, edges))
