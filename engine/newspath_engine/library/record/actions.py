"""The one undo log. An action is a set of log rows, and undoing it only marks them as not counting."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from sqlalchemy import Connection

from newspath_engine.library.record.events import NAMED
from newspath_engine.library.record.index import refresh
from newspath_engine.store.database import Store
from newspath_engine.store.sql import run, timestamp

_LOGS = ("verdicts", "corrections", "merges", "dismissals", "deletions")
IS_EMPTY = " AND ".join(f"NOT EXISTS (SELECT 1 FROM {log} WHERE action = actions.id)" for log in _LOGS)


@dataclass(frozen=True)
class Action:
    id: int
    done: str
    description: str
    """For a menu, as in "Confirm 30 edges". It never holds an article's words."""


class _NothingDone(Exception):
    pass


@contextmanager
def acting(store: Store, description: str) -> Iterator[tuple[Connection, int]]:
    """One transaction and one undo step, or no step if nothing was logged."""
    try:
        with store.writing() as connection:
            action = begin_action(connection, description)
            yield connection, action
            if run(connection, f"SELECT 1 FROM actions WHERE id = :id AND {IS_EMPTY}", id=action).first():
                raise _NothingDone
            refresh(connection, articles_of(connection, action))
    except _NothingDone:
        pass


def begin_action(connection: Connection, description: str) -> int:
    run(connection, "DELETE FROM actions WHERE undone = 1")
    statement = "INSERT INTO actions (done, description) VALUES (:done, :description)"
    return run(connection, statement, done=timestamp(), description=description).lastrowid


def next_step(connection: Connection, undone: bool) -> Action | None:
    """The action to redo, or to undo."""
    order = "ASC" if undone else "DESC"
    query = f"SELECT id, done, description FROM actions WHERE undone = :undone ORDER BY id {order}"
    row = run(connection, query + " LIMIT 1", undone=undone).first()
    return Action(*row) if row else None


def take_step(connection: Connection, undone: bool) -> Action | None:
    if action := next_step(connection, undone):
        run(connection, "UPDATE actions SET undone = NOT undone WHERE id = :id", id=action.id)
        refresh(connection, articles_of(connection, action.id))
    return action


def articles_of(connection: Connection, action: int) -> set[str]:
    """Those whose index the action bears on."""
    logged = " UNION ".join(
        f"SELECT article FROM {log} WHERE action = :id" for log in ("verdicts", "corrections", "deletions")
    )
    # What was merged, with all that had been merged into it. Its target may be in thousands of others.
    merged = """
        WITH RECURSIVE merged (id) AS (
            SELECT old FROM merges WHERE action = :id
            UNION SELECT old FROM merges, merged WHERE new = merged.id)
        SELECT id FROM merged"""
    naming = f"SELECT article FROM ({NAMED}) WHERE entity IN :ids"
    ids = run(connection, merged, id=action).scalars().all()
    return set(run(connection, f"{logged} UNION {naming}" if ids else logged, id=action, ids=ids).scalars())


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number:,} {noun}s"
