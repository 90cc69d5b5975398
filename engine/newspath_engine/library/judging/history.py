"""Undo and redo, and the list of every verdict ever given."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from sqlalchemy import Connection

from newspath_engine.errors import NewspathError
from newspath_engine.graph.hop import Hop
from newspath_engine.inference.analysis import Analysis
from newspath_engine.library.reading.knowledge import JudgedGraph
from newspath_engine.library.record.actions import IS_EMPTY, Action, acting, next_step, take_step
from newspath_engine.library.record.events import DONE, load_analysis, replayed
from newspath_engine.library.record.index import refresh
from newspath_engine.library.record.verdicts import (
    CLEARED,
    JudgedEdge,
    check_kind,
    latest_of,
    logged_edge,
    record_verdict,
    standing_verdicts,
)
from newspath_engine.store.sql import Page, paging, run, snapshot

if TYPE_CHECKING:
    from newspath_engine.library.library import Library

VERBS = {
    "confirmed": "Confirm",
    "rejected": "Reject",
    "unsure": "Doubt",
    "false": "Strike out",
    None: "Reopen",
}
OUTDATED = "The article has been corrected or analysed again; choose once more."
_LOGGED = f"FROM verdicts v JOIN catalogue c USING (article) WHERE NOT deleted AND {DONE}"


@dataclass(frozen=True)
class PastVerdict:
    id: int
    edge: JudgedEdge
    """Its verdict's kind is `cleared` where an earlier one was withdrawn."""
    stands: bool


class History:
    def __init__(self, library: "Library") -> None:
        self._store = library.store

    def undo(self) -> Action | None:
        """Takes back the library's latest action, even after a restart, and returns it."""
        with self._store.writing() as connection:
            return take_step(connection, undone=False)

    def redo(self) -> Action | None:
        with self._store.writing() as connection:
            return take_step(connection, undone=True)

    def next_steps(self) -> tuple[Action | None, Action | None]:
        """What `undo` and `redo` would do."""
        with snapshot(self._store) as connection:
            return next_step(connection, undone=False), next_step(connection, undone=True)

    def actions(self, offset: int = 0, limit: int | None = 50) -> Page[Action]:
        """Newest first."""
        query = "SELECT id, done, description FROM actions WHERE undone = 0 ORDER BY id DESC"
        with snapshot(self._store) as connection:
            total = run(connection, "SELECT count(*) FROM actions WHERE undone = 0").scalar_one()
            return Page(tuple(Action(*row) for row in run(connection, query + paging(offset, limit))), total)

    def verdicts(self, kind: str | None = None, offset: int = 0, limit: int | None = 50) -> Page[PastVerdict]:
        """Newest first, with those that later ones replaced."""
        check_kind(kind)
        chosen = f"{_LOGGED} AND kind = ifnull(:kind, kind)"
        with snapshot(self._store) as connection:
            query = f"SELECT v.*, title, published {chosen} ORDER BY id DESC" + paging(offset, limit)
            given = [logged_edge(row) for row in run(connection, query, kind=kind)]
            logs = [replayed(connection, id_)[1] for id_ in {judged.verdict.article for judged in given}]
            total = run(connection, f"SELECT count(*) {chosen}", kind=kind).scalar_one()
        current = {judged.verdict.id: judged for log in logs for judged in log}
        standing = {judged.verdict.id for log in logs for judged in latest_of(log)}
        past = (
            PastVerdict(j.verdict.id, current.get(j.verdict.id, j), j.verdict.id in standing) for j in given
        )
        return Page(tuple(past), total)

    def standing(self) -> list[JudgedEdge]:
        with self._store.reading() as connection:
            return standing_verdicts(connection)

    def restore(self, verdict_id: int) -> None:
        """Makes an earlier verdict stand again."""
        with acting(self._store, "Restore a verdict") as (connection, action):
            analysis, judged = _logged(connection, verdict_id)
            _give_again(connection, action, analysis, judged, judged.verdict.kind)

    def withdraw(self, verdict_id: int) -> None:
        """Leaves that verdict's edge unreviewed in its article, which brings back a rejected edge."""
        with acting(self._store, "Withdraw a verdict") as (connection, action):
            _give_again(connection, action, *_logged(connection, verdict_id), CLEARED)

    def judge(
        self, analysis: Analysis, hop: Hop, kind: str | None, labels: Mapping[str, str], note: str | None
    ) -> None:
        check_kind(kind)
        with acting(self._store, f"{VERBS[kind]} an edge") as (connection, action):
            stored = load_analysis(connection, analysis.id)
            if {hop.head, hop.tail} & (analysis.entities.keys() - stored.entities.keys()):
                raise NewspathError(OUTDATED)
            known = JudgedGraph(self._store, "").entities((hop.head, hop.tail))
            labels = {**labels, **{entity.id: entity.label for entity in known.values()}, **stored.labels}
            record_verdict(connection, action, stored, hop, kind, labels, note)

    def undo_verdict(self, article_id: str) -> JudgedEdge | None:
        """Takes back the article's latest verdict, whatever has been done elsewhere since."""
        with self._store.writing() as connection:
            query = f"SELECT v.*, title, published {_LOGGED} AND article = :id ORDER BY id DESC LIMIT 1"
            row = run(connection, query, id=article_id).first()
            if row is None:
                return None
            statement = "DELETE FROM verdicts WHERE action = :action AND article = :id"
            run(connection, statement, action=row.action, id=article_id)
            run(connection, f"DELETE FROM actions WHERE id = :action AND {IS_EMPTY}", action=row.action)
            refresh(connection, [article_id])
            return logged_edge(row)


def _logged(connection: Connection, verdict_id: int) -> tuple[Analysis, JudgedEdge]:
    article = run(connection, f"SELECT article {_LOGGED} AND id = :id", id=str(verdict_id)).scalar()
    if article is None:
        raise NewspathError(f"The history has no verdict {verdict_id}.")
    analysis, log = replayed(connection, article)
    for judged in log:
        if judged.verdict.id == verdict_id:
            return analysis, judged
    raise NewspathError("That verdict's edge went with a correction; undo the correction first.")


def _give_again(
    connection: Connection, action: int, analysis: Analysis, judged: JudgedEdge, kind: str
) -> None:
    hop = replace(judged.hop, verdict=judged.verdict)
    labels = {hop.head: judged.head_label, hop.tail: judged.tail_label}
    record_verdict(
        connection, action, analysis, hop, None if kind == CLEARED else kind, labels, judged.verdict.note
    )
