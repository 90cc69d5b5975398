"""Keeps the library-wide tables in step with each article's corrected analysis and verdicts."""

import json
from collections.abc import Collection, Iterable
from typing import Any

from sqlalchemy import Connection, Table

from newspath_engine.context.links import text_hop
from newspath_engine.graph.graph import READY
from newspath_engine.graph.hop import Hop
from newspath_engine.graph.names import name_key
from newspath_engine.graph.traits import INCIDENTAL
from newspath_engine.inference.analysis import Analysis
from newspath_engine.library.record.events import DONE, replayed
from newspath_engine.library.record.verdicts import JudgedEdge, claim_of, latest_of
from newspath_engine.store import schema
from newspath_engine.store.sql import run, run_each

Values = tuple[Any, ...]
FIRM_LINK = 0.5
"""An edge that the reader believes less than this is for the path finder alone."""
SAME_EDGE = "head = ?1 AND tail = ?2 AND relation = ?3 AND words = ?4"

# The best claim speaks for the edge. It is worth more the more separate stories make it and when another
# article says the opposite, and less when it is confirmed already or the graph joins the two anyway.
_TALLY = f"""
    INSERT INTO tallies
    SELECT head, tail, relation, words, denied, head_label, tail_label, label, origin, status,
        CASE WHEN struck THEN 'false' WHEN open THEN 'open' WHEN unsure THEN 'unsure' ELSE 'settled' END,
        confidence,
        confidence * weight * (1 + 3.0 * (stories - 1) / (stories + 3)) * iif(confirmed, 0.2, 1)
            * iif(EXISTS (SELECT 1 FROM claims WHERE {SAME_EDGE} AND denied != ?5 AND kind != 'rejected'),
                2, 1)
            * iif(EXISTS (
                SELECT 1 FROM facts WHERE (head = ?1 AND tail = ?2 OR head = ?2 AND tail = ?1) AND {READY}),
                iif(denied, 2, 0.25), 1),
        stories, confirmed, rejected
    FROM (
        SELECT k.*,
            max(confidence + 2 * (status != 'claimed') + 4 * (kind != 'rejected') + 8 * (kind = 'confirmed')),
            count(DISTINCT iif(kind = 'rejected', NULL, story)) AS stories, sum(kind = '') AS open,
            sum(kind = 'confirmed') AS confirmed, sum(kind = 'rejected') AS rejected,
            sum(kind = 'unsure') AS unsure, sum(kind = 'false') AS struck
        FROM claims k JOIN catalogue USING (number) WHERE {SAME_EDGE} AND denied = ?5 GROUP BY denied)"""


def refresh(connection: Connection, article_ids: Iterable[str]) -> None:
    entities: set[str] = set()
    edges: set[Values] = set()
    for article_id in article_ids:
        number, deleted = run(
            connection,
            f"""UPDATE catalogue SET deleted = ifnull((
                SELECT deleted FROM deletions WHERE article = :id AND {DONE} ORDER BY action DESC), 0)
            WHERE article = :id RETURNING number, deleted""",
            id=article_id,
        ).one()
        appearances, claims = (
            ([], []) if deleted else _rows(connection, number, *replayed(connection, article_id))
        )
        entities |= {row[0] for row in _replace(connection, schema.appearances, number, appearances)}
        edges |= {row[:4] for row in _replace(connection, schema.claims, number, claims)}
    _recount(connection, entities)
    run_each(connection, f"DELETE FROM tallies WHERE {SAME_EDGE}", list(edges))
    run_each(connection, _TALLY, [(*edge, denied) for edge in edges for denied in (False, True)])


def _replace(connection: Connection, table: Table, number: int, rows: list[Values]) -> set[Values]:
    """Returns the rows that came or went."""
    old = set(map(tuple, run(connection, f"SELECT * FROM {table.name} WHERE number = :n", n=number)))
    gone, new = old - set(rows), set(rows) - old
    keyed = table.primary_key.columns.keys()  # These are the first columns.
    same_key = " AND ".join(f"{column} = ?" for column in keyed)
    run_each(connection, f"DELETE FROM {table.name} WHERE {same_key}", [row[: len(keyed)] for row in gone])
    run_each(connection, f"INSERT INTO {table.name} VALUES ({', '.join('?' * len(table.c))})", list(new))
    return gone | new


def _rows(
    connection: Connection, number: int, analysis: Analysis, log: list[JudgedEdge]
) -> tuple[list[Values], list[Values]]:
    named = analysis.entities
    appearances = [(entity, number, same[0].label, same[0].type, len(same)) for entity, same in named.items()]
    firm = [edge for edge in analysis.edges if edge.link >= FIRM_LINK]
    standing = latest_of(log)
    ids = {hop.key[1] for hop in (judged.hop for judged in standing)} | {edge.relation for edge in firm}
    found = run(
        connection, f"SELECT id, label FROM relations WHERE id IN :ids AND label != '' AND {READY}", ids=ids
    )
    relations = {id_: id_ for id_ in ids} | {row.id: row.label for row in found}

    def claim(hop: Hop, judged: JudgedEdge | None = None) -> Values:
        head, relation, tail, words = hop.key
        labels = {hop.head: judged.head_label, hop.tail: judged.tail_label} if judged else {}
        labels |= {end: named[end][0].label for end in (head, tail) if end in named}
        mentions = sum(len(named.get(end, ())) for end in (head, tail))
        return (
            *(head, tail, relation, words, hop.status == "denied", number, labels[head], labels[tail]),
            hop.label if relation == hop.relation else relations[relation],
            judged.verdict.origin if judged else hop.origin,
            *(hop.status, json.dumps(hop.evidence), judged.verdict.kind if judged else "", hop.confidence),
            min(0.4 + 0.1 * mentions, 1.0) * (0.3 if relation in INCIDENTAL else 1.0),
            judged.verdict.id if judged else None,
            head != hop.head,
        )

    claims = {claim_of(hop): claim(hop) for hop in (text_hop(edge, relations) for edge in firm)}
    claims |= {claim_of(judged.hop): claim(judged.hop, judged) for judged in standing}
    return appearances, list(claims.values())


def _recount(connection: Connection, entities: Collection[str]) -> None:
    run(connection, "DELETE FROM roster WHERE entity IN :ids", ids=entities)
    query = (
        "SELECT entity, label, type, count(*), max(number) FROM appearances WHERE entity IN :ids GROUP BY 1"
    )
    counted = run(connection, query, ids=entities)
    rows = [(entity, label, kind, name_key(label), count) for entity, label, kind, count, _ in counted]
    run_each(connection, "INSERT INTO roster VALUES (?, ?, ?, ?, ?)", rows)
