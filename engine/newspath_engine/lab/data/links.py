"""Documents whose entities have their ids in the `graph` pack: the tables in `training/links`."""

import csv
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from newspath_engine.lab.data.documents import Document, read_news_hops, read_paths
from newspath_engine.lab.data.files import opened

_NONE, _UNSURE = "-", "?"


@dataclass(frozen=True)
class LinkedDocument:
    document: Document
    answers: dict[str, tuple[str, ...]]
    """Each entity's acceptable ids: none if the graph lacks it. One that could not be decided is left out."""


def read_links(data: Path, training: Path, corpus: str, split: str) -> list[LinkedDocument]:
    path = training / "links" / f"{corpus}-{split}.tsv"
    table: dict[str, dict[str, str]] = defaultdict(dict)
    with opened(path) as lines:
        for row in csv.DictReader(lines, delimiter="\t"):
            table[row["document"]][row["entity"]] = row["wikidata"]
    linked = []
    for document in {"news-hops": read_news_hops, "paths": read_paths}[corpus](data, split):
        if document.id in table:
            labels = {m.entity: table[document.id].get(m.entity, _NONE) for m in document.mentions}
            answers = {
                entity: () if label == _NONE else tuple(label.split("|"))
                for entity, label in labels.items()
                if label != _UNSURE
            }
            linked.append(LinkedDocument(document, answers))
    return linked
