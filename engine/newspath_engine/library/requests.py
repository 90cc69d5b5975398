"""The JSON that `batch`, `link --json` and `path --json` speak (docs/commands.md)."""

import json
import time
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict
from itertools import islice
from typing import Any

from newspath_engine.articles import article_as_is
from newspath_engine.errors import NewspathError
from newspath_engine.graph.hop import Hop
from newspath_engine.inference.analysis import Analysis
from newspath_engine.library.library import Library
from newspath_engine.linking.mention import GivenMention
from newspath_engine.paths.connection import Path

Json = dict[str, Any]
_NOT_JSON = object()
_ONLY_WHEN_SET = ("denied_by", "source", "verdict", "period", "rank", "report")


def answer_lines(
    library: Library, lines: Iterable[str | bytes], top: int = 3, look_up: bool = False, together: int = 1
) -> Iterator[Json]:
    """One reply a line, in order. The articles of `together` lines go through the models at once."""
    requests = map(_parsed, lines)
    while group := list(islice(requests, together)):
        ahead = _analysed_together(library, group) if together > 1 else {}
        yield from (answer_request(library, request, top, look_up, ahead) for request in group)


def answer_request(
    library: Library,
    request: Any,
    top: int = 3,
    look_up: bool = False,
    ahead: Mapping[str, Analysis] | None = None,
) -> Json:
    if request is _NOT_JSON:
        return {"id": None, "error": "This line is not JSON in UTF-8."}
    if not isinstance(request, dict):
        return {"id": None, "error": "A request must be a JSON object."}
    try:
        if not isinstance(request.get("text"), str):
            raise NewspathError("A request needs a 'text' that is a string.")
        pairs = request.get("pairs") or []
        if not isinstance(pairs, list):
            raise NewspathError("'pairs' must be a list of pairs.")
        given = _given_mentions(request.get("mentions"))
        ready = ahead.get(request["text"]) if ahead and given is None else None
        analysis, warning = ready or library.analyse(article_as_is(request["text"]), given), ""
        if look_up:
            report = library.look_up.run(analysis, relink=given is None)
            analysis, warning = report.analysis, report.reason
    except NewspathError as error:
        return {"id": request.get("id"), "error": str(error)}
    answers = [_answer_or_error(library, analysis, pair, top) for pair in pairs]
    reply = {"id": request.get("id"), "mentions": mentions_json(analysis), "answers": answers}
    return reply | {"warning": warning} if warning else reply


def mentions_json(analysis: Analysis) -> list[Json]:
    return [asdict(mention) | {"confidence": round(mention.confidence, 4)} for mention in analysis.mentions]


def answer_pair(library: Library, analysis: Analysis, pair: list[str], top: int) -> Json:
    models = library.models
    models.run(lambda: (models.finder, models.predictor))  # Loading them is no part of the pair's time.
    began = time.perf_counter()
    connection = library.connect(analysis, pair[0], pair[1], top)
    return {
        "pair": pair,
        "ms": round(1000 * (time.perf_counter() - began), 1),
        "paths": [_path_json(path) for path in connection.paths],
        "weak": [_path_json(path) for path in connection.weak],
    }


def _parsed(line: str | bytes) -> Any:
    try:
        request = json.loads(line)
        json.dumps(request, allow_nan=False)  # Python reads NaN, which no reply could echo as JSON.
    except (ValueError, RecursionError):
        return _NOT_JSON
    return request


def _analysed_together(library: Library, requests: list[Any]) -> dict[str, Analysis]:
    plain = (r.get("text") for r in requests if isinstance(r, dict) and r.get("mentions") is None)
    texts = [text for text in plain if isinstance(text, str)]
    try:
        return dict(zip(texts, library.analyse_all(list(map(article_as_is, texts))), strict=True))
    except NewspathError:  # Taken one by one, the request at fault gets the error to itself.
        return {}


def _answer_or_error(library: Library, analysis: Analysis, pair: Any, top: int) -> Json:
    try:
        if not (isinstance(pair, list) and len(pair) == 2 and all(isinstance(name, str) for name in pair)):
            raise NewspathError("A pair must be a list of two names or ids.")
        return answer_pair(library, analysis, pair, top)
    except NewspathError as error:
        return {"pair": pair, "error": str(error)}


def _given_mentions(mentions: Any) -> list[GivenMention] | None:
    if mentions is None:
        return None
    if not isinstance(mentions, list) or not all(map(_is_mention, mentions)):
        raise NewspathError(
            "'mentions' must be a list of objects with a whole 'start' and 'end' and an 'entity' id."
        )
    return [GivenMention(m["start"], m["end"], m["entity"], m.get("type") or "") for m in mentions]


def _is_mention(mention: Any) -> bool:
    return (
        isinstance(mention, dict)
        and type(mention.get("start")) is type(mention.get("end")) is int
        and isinstance(mention.get("entity"), str)
        and mention["entity"].isprintable()
        and mention["entity"] != ""
    )


def _path_json(path: Path) -> Json:
    hops = [_hop_json(hop) for hop in path.hops]
    return {
        "score": round(path.score, 4),
        "entities": list(path.entities),
        "labels": list(path.labels),
        "hops": hops,
    }


def _hop_json(hop: Hop) -> Json:
    fields = asdict(hop) | {"confidence": round(hop.confidence, 4), "evidence": list(map(list, hop.evidence))}
    return {name: value for name, value in fields.items() if value or name not in _ONLY_WHEN_SET}
