"""The log of the analyst's verdicts."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from sqlalchemy import ColumnElement, Connection, delete, insert, select

from newspath_engine.errors import NewspathError
from newspath_engine.graph.hop import Hop, Verdict
from newspath_engine.inference.analysis import Analysis
from newspath_engine.library.shelf import now
from newspath_engine.store import schema
from newspath_engine.store.database import among

KINDS = ("confirmed", "rejected", "unsure", "false")
_CLEARED = "cleared"
_verdicts = schema.verdicts.c


@dataclass(frozen=True)
class JudgedEdge:
    """An edge as it was when judged. Its evidence is in the article of its verdict."""

    hop: Hop
    verdict: Verdict
    head_label: str
    tail_label: str


def record_verdict(
    connection: Connection, analysis: Analysis, hop: Hop, kind: str | None, labels: Mapping[str, str]
) -> None:
    if kind is not None and kind not in KINDS:
        raise NewspathError(f"A verdict is one of {', '.join(KINDS)}, not '{kind}'.")
    if hop.origin == "graph" and kind not in ("false", None):
        raise NewspathError("A fact from the graph needs no review; it can only be marked as false.")
    standing = {judged.hop.key: judged.verdict.kind for judged in verdicts_in(connection, analysis.id)}
    if standing.get(hop.key) == kind:
        return
    connection.execute(
        insert(schema.verdicts).values(
            article=analysis.id,
            kind=kind or _CLEARED,
            given=now(),
            head=hop.head,
            relation=hop.relation,
            tail=hop.tail,
            label=hop.label,
            head_label=labels.get(hop.head, hop.head),
            tail_label=labels.get(hop.tail, hop.tail),
            status=hop.status,
            confidence=hop.confidence,
            evidence=hop.evidence,
            quote=" … ".join(analysis.article.text[start:end] for start, end in hop.evidence),
        )
    )


def undo_verdict(connection: Connection, article_id: str) -> JudgedEdge | None:
    """Takes back the article's latest verdict."""
    latest = (
        select(_verdicts.id).where(_verdicts.article == article_id).order_by(_verdicts.id.desc()).limit(1)
    )
    undone = _log(connection, _verdicts.id.in_(latest))
    connection.execute(delete(schema.verdicts).where(_verdicts.id.in_(latest)))
    return undone[0] if undone else None


def verdicts_in(connection: Connection, article_id: str) -> list[JudgedEdge]:
    return _standing(_log(connection, _verdicts.article == article_id))


def verdicts_touching(connection: Connection, ids: Collection[str]) -> list[JudgedEdge]:
    """From every article, oldest first."""
    return _standing(_log(connection, _verdicts.head.in_(among(ids)) | _verdicts.tail.in_(among(ids))))


def _standing(log: list[JudgedEdge]) -> list[JudgedEdge]:
    latest = {(judged.verdict.article, judged.hop.key): number for number, judged in enumerate(log)}
    return [log[number] for number in sorted(latest.values()) if log[number].verdict.kind != _CLEARED]


def _log(connection: Connection, condition: ColumnElement[bool]) -> list[JudgedEdge]:
    query = select(schema.verdicts, schema.articles.c.title).join(schema.articles).where(condition)
    return [
        JudgedEdge(
            Hop(
                row.head,
                row.relation,
                row.tail,
                row.label,
                "text",
                row.status,
                row.confidence,
                tuple(map(tuple, row.evidence)),
            ),
            Verdict(row.kind, row.given, row.article, row.title, row.quote),
            row.head_label,
            row.tail_label,
        )
        for row in connection.execute(query.order_by(_verdicts.id))
    ]
