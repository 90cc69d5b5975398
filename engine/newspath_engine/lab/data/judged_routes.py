"""Our model-labelled answers for pairs in `news-hops`: a reader's route, or none (docs/models.md)."""

from pathlib import Path

from newspath_engine.errors import NewspathError
from newspath_engine.lab.data.documents import Query
from newspath_engine.lab.data.readings import Reading


def read_judged_routes(training: Path, split: str) -> dict[str, list[Query]]:
    """By article id. `a-b-c/a-d-c` is a pair with two right routes, and `a~c` a pair with none."""
    try:
        lines = (training / "routes" / f"{split}.txt").read_text("utf-8").splitlines()
    except OSError as error:
        raise NewspathError(f"{training} holds no routes; give the project's training folder.") from error
    return {article: [_query(answer) for answer in answers] for article, *answers in map(str.split, lines)}


def with_graph_ids(queries: list[Query], reading: Reading, linked: Reading) -> list[Query]:
    mentions = zip(reading.analysis.mentions, linked.analysis.mentions, strict=True)
    ids = {before.entity: after.entity for before, after in mentions}
    return [
        Query(
            (ids[q.pair[0]], ids[q.pair[1]]), tuple(tuple(map(ids.__getitem__, route)) for route in q.routes)
        )
        for q in queries
    ]


def _query(answer: str) -> Query:
    if "~" in answer:
        start, goal = answer.split("~")
        return Query((start, goal), ())
    routes = tuple(tuple(route.split("-")) for route in answer.split("/"))
    return Query((routes[0][0], routes[0][-1]), routes)
