"""What one service has answered before."""

import hashlib
import json
from collections.abc import Collection, Mapping
from datetime import UTC, datetime, timedelta
from typing import Any

from sqlalchemy import Connection, insert

from newspath_engine.graph.records import Record, Statement
from newspath_engine.store import schema
from newspath_engine.store.database import Store
from newspath_engine.store.sql import run, timestamp

FRESH_FOR = timedelta(days=30)
LONGEST_NAME = 100


def name_to_send(written: str) -> str:
    return " ".join(written.replace("’", "'").split())


def name_digest(name: str) -> str:
    return hashlib.sha256(name.encode()).hexdigest()[:32]


def name_question(finder: str, name: str) -> str:
    """Hashed, so that the cache holds no list of the names that a service does not know."""
    return f"{finder} {name_digest(name)}"


def answers_to(
    store: Store, source: int, questions: Collection[str], stale_too: bool = False
) -> dict[str, Any]:
    since = "" if stale_too else (datetime.now(UTC) - FRESH_FOR).isoformat()
    query = "SELECT * FROM answers WHERE question IN :questions AND source = :source AND fetched > :since"
    with store.reading() as connection:
        rows = run(connection, query, questions=questions, source=source, since=since)
        return {row.question: json.loads(row.answer) for row in rows}


def records_of(store: Store, source: int, ids: Collection[str], stale_too: bool = False) -> dict[str, Record]:
    return {
        id_: Record(**fields | {"statements": [Statement(*row) for row in fields["statements"]]})
        for id_, fields in answers_to(store, source, ids, stale_too).items()
    }


def remember(connection: Connection, source: int, answers: Mapping[str, Any]) -> None:
    if answers:
        rows = [{"question": question, "answer": answer} for question, answer in answers.items()]
        statement = (
            insert(schema.answers).prefix_with("OR REPLACE").values(source=source, fetched=timestamp())
        )
        connection.execute(statement, rows)
