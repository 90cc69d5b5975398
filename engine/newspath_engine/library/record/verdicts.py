"""The log of the analyst's verdicts, and those of them that stand."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from sqlalchemy import Connection, Row, insert

from newspath_engine.errors import NewspathError
from newspath_engine.graph.hop import EdgeKey, Hop, Ruling
from newspath_engine.inference.analysis import Analysis
from newspath_engine.library.record.shelf import spans_of
from newspath_engine.store import schema
from newspath_engine.store.sql import run, storable, timestamp

KINDS = ("confirmed", "rejected", "unsure", "false")
CLEARED = "cleared"
BY_HAND = "hand"
Claim = tuple[EdgeKey, bool]


@dataclass(frozen=True)
class JudgedEdge:
    """An edge as it was when judged. Its evidence is in the article of its verdict."""

    hop: Hop
    verdict: Ruling
    head_label: str
    tail_label: str


def claim_of(hop: Hop) -> Claim:
    """Striking out a denial must not strike out the fact that it denies."""
    return hop.key, hop.status == "denied"


def check_kind(kind: str | None) -> None:
    if kind is not None and kind not in KINDS:
        raise NewspathError(f"A verdict is one of {', '.join(KINDS)}, not '{kind}'.")


def record_verdict(
    connection: Connection,
    action: int,
    analysis: Analysis,
    hop: Hop,
    kind: str | None,
    labels: Mapping[str, str],
    note: str | None = None,
) -> bool:
    """False when that verdict already stands. A note of None keeps the present one."""
    check_kind(kind)
    if hop.origin == "graph" and kind not in ("false", None):
        raise NewspathError("A fact from the graph needs no review; it can only be marked as false.")
    standing = {claim_of(j.hop): j for j in verdicts_in(connection, analysis.id)}.get(claim_of(hop))
    if note is None:
        note = standing.verdict.note if standing else ""
    before = standing and (standing.verdict.kind, standing.verdict.note, standing.hop.status)
    if before == (kind and (kind, note, hop.status)):
        return False
    origin = hop.origin
    if origin == "confirmed":
        origin = hop.verdict.origin if hop.verdict else BY_HAND
    row = {
        "action": action,
        "article": analysis.id,
        "kind": kind or CLEARED,
        "given": timestamp(),
        **{
            name: getattr(hop, name)
            for name in ("head", "relation", "tail", "status", "confidence", "evidence")
        },
        "label": storable(hop.label),
        "head_label": labels.get(hop.head, hop.head),
        "tail_label": labels.get(hop.tail, hop.tail),
        "quote": analysis.quote(hop.evidence),
        "origin": origin,
        "note": storable(note),
    }
    connection.execute(insert(schema.verdicts), row)
    return True


def record_amendment(
    connection: Connection, action: int, analysis: Analysis, hop: Hop, amended: Hop, labels: Mapping[str, str]
) -> None:
    if claim_of(amended) != claim_of(hop):
        record_verdict(connection, action, analysis, hop, "rejected", labels)
    record_verdict(connection, action, analysis, amended, "confirmed", labels)


def verdicts_in(connection: Connection, article_id: str) -> list[JudgedEdge]:
    return _standing(connection, "c.article = :id", id=article_id)


def verdicts_among(connection: Connection, ids: Collection[str]) -> list[JudgedEdge]:
    """From every article, oldest first."""
    # The plus hides the tail from the planner, which would otherwise probe every pair.
    return _standing(connection, "k.head IN :ids AND +k.tail IN :ids", "INDEXED BY verdicts_by_head", ids=ids)


def verdicts_touching(connection: Connection, ids: Collection[str]) -> list[JudgedEdge]:
    """From every article, oldest first."""
    heads = _standing(connection, "k.head IN :ids", "INDEXED BY verdicts_by_head", ids=ids)
    tails = _standing(
        connection, "k.tail IN :ids AND k.head NOT IN :ids", "INDEXED BY verdicts_by_tail", ids=ids
    )
    return sorted(heads + tails, key=lambda judged: judged.verdict.id)


def standing_verdicts(connection: Connection) -> list[JudgedEdge]:
    """All of the library's, oldest first, on the entities as they are after corrections and merges."""
    return _standing(connection, "1", "INDEXED BY verdicts_by_head")


def latest_of(log: Iterable[JudgedEdge]) -> list[JudgedEdge]:
    """The verdicts that stand at the end of one article's log."""
    return [j for j in {claim_of(j.hop): j for j in log}.values() if j.verdict.kind != CLEARED]


def logged_edge(row: Row[Any]) -> JudgedEdge:
    """From a row of `verdicts`, with its article's title and date."""
    origin = "confirmed" if row.origin == BY_HAND else row.origin
    evidence = spans_of(row.evidence)
    return JudgedEdge(
        Hop(row.head, row.relation, row.tail, row.label, origin, row.status, row.confidence, evidence),
        Ruling(
            row.kind,
            row.given,
            row.article,
            row.title,
            row.quote,
            row.id,
            row.origin,
            row.note,
            row.published,
        ),
        row.head_label,
        row.tail_label,
    )


def _standing(connection: Connection, condition: str, index: str = "", **values: Any) -> list[JudgedEdge]:
    query = f"""
        SELECT v.*, c.title, c.published, k.flipped,
            k.head AS one, k.head_label AS one_label, k.tail AS other, k.tail_label AS other_label
        FROM claims k {index} JOIN catalogue c USING (number) JOIN verdicts v ON v.id = k.verdict
        WHERE k.verdict IS NOT NULL AND {condition} ORDER BY v.id"""
    found = []
    for row in run(connection, query, **values):
        judged, ends = logged_edge(row), [(row.one, row.one_label), (row.other, row.other_label)]
        (head, head_label), (tail, tail_label) = reversed(ends) if row.flipped else ends
        found.append(
            JudgedEdge(replace(judged.hop, head=head, tail=tail), judged.verdict, head_label, tail_label)
        )
    return found
