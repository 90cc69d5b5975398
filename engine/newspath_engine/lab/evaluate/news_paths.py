"""The whole product on raw news text: the `news-paths` queries, asked by name."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from newspath_engine.graph.hop import STATED
from newspath_engine.graph.inverses import canonical
from newspath_engine.graph.names import name_key
from newspath_engine.lab.data.files import read_records
from newspath_engine.lab.data.graphs import library_with_pack
from newspath_engine.lab.evaluate.report import Table, percent
from newspath_engine.lab.evaluate.systems import systems
from newspath_engine.library.library import Library
from newspath_engine.library.models import Models
from newspath_engine.library.requests import Json, answer_request


def evaluate_news_paths(data: Path, work: Path, models: Models) -> Table:
    records = read_records(data / "news-paths" / "dev.jsonl")
    path = library_with_pack(data, work)
    table = {}
    for name, system in systems(models).items():
        outcomes = defaultdict(list)
        with Library(path, system) as library:
            for record in records:
                for measure, outcome in outcomes_of(library, record):
                    outcomes[measure].append(outcome)
        measures = (
            "right route",
            "no path when unconnected",
            "properties allowed",
            "text hops with a property",
        )
        table[name] = {measure: percent(outcomes[measure]) for measure in measures}
    return table


def outcomes_of(library: Library, record: Json) -> Iterator[tuple[str, bool]]:
    """For one article: the name of a measure with each of its outcomes."""
    entities = record["entities"]
    pairs = [[entities[key]["names"][0] for key in query["pair"]] for query in record["queries"]]
    reply = answer_request(library, {"text": record["text"], "pairs": pairs})
    written = defaultdict(set)
    for mention in reply["mentions"]:
        written[mention["entity"]].add(name_key(record["text"][mention["start"] : mention["end"]]))

    def is_entity(found: str, key: str) -> bool:
        return found == entities[key]["qid"] or not written[found].isdisjoint(
            map(name_key, entities[key]["names"])
        )

    allowed = {canonical(hop["head"], r, hop["tail"]) for hop in record["hops"] for r in hop["relations"]}
    for query, answer in zip(record["queries"], reply["answers"], strict=True):
        if not query["routes"]:
            # A name that was not found is a failure, not a wise silence.
            yield "no path when unconnected", answer.get("paths") == []
            continue
        best = answer["paths"][0] if answer.get("paths") else {"entities": []}
        found = best["entities"]
        taken = [
            r for r in query["routes"] if len(r) == len(found) and all(map(is_entity, found[1:-1], r[1:-1]))
        ]
        yield "right route", bool(taken)
        for hop in best["hops"] if taken else ():
            keys = dict(zip(found, taken[0], strict=True))
            if hop["origin"] == "text":
                yield "text hops with a property", hop["relation"] != STATED
                if hop["relation"] != STATED:
                    yield (
                        "properties allowed",
                        canonical(keys[hop["head"]], hop["relation"], keys[hop["tail"]]) in allowed,
                    )
