"""Reads and writes the logs that are replayed over an article."""

import json
from collections.abc import Collection, Iterable, Mapping
from dataclasses import asdict
from typing import Any

from sqlalchemy import Connection, insert

from newspath_engine.errors import NewspathError
from newspath_engine.inference.analysis import Analysis
from newspath_engine.inference.text_edge import TextEdge
from newspath_engine.library.record.replay import Event, Move, Reading, Target, replay
from newspath_engine.library.record.shelf import NOT_STORED, is_deleted, load_findings, readings_of
from newspath_engine.library.record.verdicts import JudgedEdge, logged_edge
from newspath_engine.store import schema
from newspath_engine.store.sql import run

DONE = "action NOT IN (SELECT id FROM actions WHERE undone = 1)"
CITED = """
    SELECT article, head AS entity FROM verdicts UNION ALL SELECT article, tail FROM verdicts
    UNION ALL SELECT article, json_extract(detail, '$.to.entity') FROM corrections"""
"""Each article with the entities that its verdicts and corrections name, undone ones included."""
NAMED = f"{CITED} UNION ALL SELECT article, entity FROM mentions"
"""With those that the models found too. All are as they were before any merge."""


def load_analysis(connection: Connection, article_id: str) -> Analysis:
    """With its corrections."""
    if is_deleted(connection, article_id) is not False:
        raise NewspathError(NOT_STORED)
    return replayed(connection, article_id)[0]


def replayed(connection: Connection, article_id: str) -> tuple[Analysis, list[JudgedEdge]]:
    found = load_findings(connection, article_id)
    return replay(found, events_of(connection, found))


def events_of(connection: Connection, found: Analysis, only: str = DONE) -> list[Event]:
    return [event for _, event in dated_events(connection, found, only)]


def dated_events(connection: Connection, found: Analysis, only: str = DONE) -> list[tuple[int, Event]]:
    """In order, each with its action."""
    dated: list[tuple[int, Event]] = []
    corrections = f"SELECT * FROM corrections WHERE article = :id AND {only} ORDER BY id"
    for row in run(connection, corrections, id=found.id):
        detail = json.loads(row.detail)
        dated.append((row.action, _reading_of(detail) if row.kind == "reading" else move_of(detail)))
    verdicts = f"""
        SELECT v.*, title, published FROM verdicts v JOIN catalogue USING (article)
        WHERE article = :id AND {only} ORDER BY id"""
    dated += [(row.action, logged_edge(row)) for row in run(connection, verdicts, id=found.id)]
    dated += merges_from(connection, found.entities.keys() | entities_in(event for _, event in dated), only)
    return sorted(dated, key=lambda pair: (pair[0], isinstance(pair[1], Reading)))


def merges_from(connection: Connection, ids: Collection[str], only: str = DONE) -> list[tuple[int, Move]]:
    """The merges of these entities and of what they became, each with its action."""
    query = f"""
        WITH RECURSIVE reached (id) AS (
            SELECT value FROM json_each(:ids) UNION SELECT new FROM merges, reached WHERE old = reached.id)
        SELECT * FROM merges WHERE old IN reached AND {only} ORDER BY id"""
    rows = run(connection, query, ids=ids)
    return [(row.action, Move(row.old, Target(row.new, row.label, row.type))) for row in rows]


def current_id(connection: Connection, entity: str) -> str:
    """What an entity has been merged into, or itself."""
    for _, move in merges_from(connection, [entity]):
        if move.was == entity and move.to:
            entity = move.to.entity
    return entity


def entities_in(events: Iterable[Event]) -> set[str]:
    ids: set[str] = set()
    for event in events:
        if isinstance(event, Move):
            ids |= {event.was, event.to.entity if event.to else ""}
        elif isinstance(event, JudgedEdge):
            ids |= {event.hop.head, event.hop.tail}
    return ids - {""}


def relied_on(connection: Connection, ids: Iterable[str]) -> set[str]:
    """Those of these entities that a verdict, correction, merge or dismissal names, in any article."""
    query = f"""
        SELECT entity FROM (
            SELECT entity FROM ({CITED}) UNION ALL SELECT new FROM merges
            UNION ALL SELECT one FROM dismissals UNION ALL SELECT other FROM dismissals)
        WHERE entity IN :ids"""
    return set(run(connection, query, ids=ids).scalars())


def record_correction(
    connection: Connection, action: int, article_id: str, event: Move | Reading, teaches: Collection[str] = ()
) -> None:
    """`teaches` are the names, as written, on which later articles should follow a move."""
    kind = "reading" if isinstance(event, Reading) else "lesson" if teaches else "move"
    detail = asdict(event) | {"names": sorted(teaches)}
    connection.execute(
        insert(schema.corrections), {"action": action, "article": article_id, "kind": kind, "detail": detail}
    )


def record_dismissal(connection: Connection, action: int, unknown: str, other: str) -> None:
    """That the two are different, and should not be proposed as one."""
    connection.execute(insert(schema.dismissals), {"action": action, "one": unknown, "other": other})


def record_deletion(connection: Connection, action: int, ids: Collection[str], deleted: bool) -> None:
    statement = """
        INSERT INTO deletions SELECT :action, article, :deleted FROM catalogue
        WHERE article IN :ids AND deleted != :deleted"""
    run(connection, statement, action=action, ids=ids, deleted=deleted)


def move_of(detail: Mapping[str, Any]) -> Move:
    return Move(detail["was"], detail["to"] and Target(**detail["to"]), tuple(map(tuple, detail["spans"])))


def _reading_of(detail: Mapping[str, Any]) -> Reading:
    """JSON gives lists where the edges had tuples."""
    edges = (
        edge | {"evidence": tuple(map(tuple, edge["evidence"])), "readings": readings_of(edge["readings"])}
        for edge in detail["edges"]
    )
    return Reading(tuple(TextEdge(**edge) for edge in edges))
