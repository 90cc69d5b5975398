"""%Recov on the `paths` benchmark, with mentions given and a share of the graph's edges dropped."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from tqdm import tqdm

from newspath_engine.lab.data.documents import Document, Query, read_paths
from newspath_engine.lab.data.graphs import library_with_facts
from newspath_engine.lab.evaluate.report import Table, percent
from newspath_engine.lab.evaluate.systems import systems
from newspath_engine.library.library import Library
from newspath_engine.library.models import Models
from newspath_engine.library.requests import Json, answer_request


def evaluate_paths(data: Path, work: Path, models: Models, split: str, drops: Sequence[int]) -> Table:
    documents = read_paths(data, split)
    table: Table = defaultdict(dict)
    rivals = systems(models)
    for drop in drops:
        path = library_with_facts(data, work, split, documents, drop)
        for name, system in rivals.items():
            with Library(path, system) as library:
                table[name][f"{drop}% dropped"] = percent(
                    _recovered(document, query, answer)
                    for document in tqdm(documents, f"{name}, {drop}% dropped", leave=False, disable=None)
                    for query, answer in ask(library, document, document.queries)
                )
    return table


def ask(library: Library, document: Document, queries: Sequence[Query]) -> list[tuple[Query, Json]]:
    """The system gets the text, the mentions without their types, and the pairs."""
    request = {
        "text": document.article.text,
        "mentions": [{"start": m.start, "end": m.end, "entity": m.entity} for m in document.mentions],
        "pairs": [list(query.pair) for query in queries],
    }
    return list(zip(queries, answer_request(library, request)["answers"], strict=True)) if queries else []


def takes_a_right_route(query: Query, answer: Json) -> bool:
    return bool(answer.get("paths")) and tuple(answer["paths"][0]["entities"]) in query.routes


def _recovered(document: Document, query: Query, answer: Json) -> bool:
    facts = {(hop.head, hop.relation, hop.tail) for hop in document.hops}
    return takes_a_right_route(query, answer) and all(
        (hop["head"], hop["relation"], hop["tail"]) in facts for hop in answer["paths"][0]["hops"]
    )
