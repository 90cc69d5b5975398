"""A source on its way in: temporary tables on disk, which take no lock on the library and die with us."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import astuple
from typing import Any, cast

from sqlalchemy import Connection

from newspath_engine.graph.hop import STATED, Hop, Report
from newspath_engine.graph.names import name_key
from newspath_engine.graph.progress import Progress
from newspath_engine.store.database import Store

_TABLES = {
    "entities": "id, label, description, classes, title, popularity, type",
    "names": "key, entity, role, count, total",
    "classes": "id, label, parents",
    "relations": "id, label, inverse_label, description",
    "facts": "head, relation, tail, credit, period, rank",
    "twins": "id, other",
    # Ids that are no entities: never, or unless a fact cites them.
    "aside": 'id, "always"',
    "reports": 'head, relation, tail, words, status, period, "by", given, confidence, quote, title, address,'
    " published, private",
}
_BATCH = 10_000
_MOST_LISTED = 1000


class Draft:
    """Rows may come in any order, and an entity in many pieces."""

    def __init__(self, store: Store, connection: Connection) -> None:
        self.store, self.connection = store, connection
        self.sql = cast(sqlite3.Connection, connection.connection.driver_connection)
        self.name = self.licence = self.kind = ""
        self.notes: list[str] = []
        self.bad_lines: list[tuple[int, str]] = []
        self.skipped = self.size = 0
        self._waiting: dict[str, list[Sequence[Any]]] = defaultdict(list)
        self.sql.executescript(
            "PRAGMA temp_store = FILE; PRAGMA temp.journal_mode = OFF; PRAGMA cache_size = -32000;"
            + "".join(f"CREATE TEMP TABLE new_{table} ({columns});" for table, columns in _TABLES.items())
        )

    def entity(
        self,
        id_: str,
        label: str = "",
        description: str = "",
        classes: str = "",
        title: str = "",
        popularity: int = 0,
        kind: str = "",
        fit: int = 9,
    ) -> None:
        """Of several labels or descriptions, the one with the highest `fit` (a digit) is kept."""
        label, description = label and f"{fit}{label}", description and f"{fit}{description}"
        self.add("entities", (id_, label, description, classes or None, title, popularity, kind))

    def alias(self, entity: str, name: str, role: str = "alias") -> None:
        self.add("names", (name_key(name), entity, role, 0, 0))

    def fact(
        self, head: str, relation: str, tail: str, credit: str = "", period: str = "", rank: str = ""
    ) -> None:
        self.add("facts", (head, relation, tail, credit, period, rank))

    def report(self, hop: Hop) -> None:
        words = hop.label if hop.relation == STATED else ""
        edge = hop.head, hop.relation, hop.tail, words, hop.status, hop.period
        self.add("reports", (*edge, *astuple(hop.report or Report())))

    def skip(self, line: int, cause: str) -> None:
        self.skipped += 1
        if len(self.bad_lines) < _MOST_LISTED:
            self.bad_lines.append((line, cause))

    def add(self, table: str, row: Sequence[Any]) -> None:
        waiting = self._waiting[table]
        waiting.append(row)
        if len(waiting) >= _BATCH:
            self.extend(table, self._waiting.pop(table))

    def extend(self, table: str, rows: Iterable[Sequence[Any]]) -> None:
        places = ", ?" * _TABLES[table].count(",")
        self.sql.execute("SAVEPOINT batch")
        self.size += self.sql.executemany(f"INSERT INTO new_{table} VALUES (?{places})", rows).rowcount
        self.sql.execute("RELEASE batch")

    def flush(self) -> None:
        while self._waiting:
            self.extend(*self._waiting.popitem())

    def run(self, statement: str, progress: Progress, share: float) -> int:
        """A statement that may take a while, and can be cancelled meanwhile."""
        raised: list[BaseException] = []

        def check() -> bool:
            try:
                progress(share)
            except BaseException as error:
                raised.append(error)
            return bool(raised)

        self.sql.set_progress_handler(check, 2_000_000)
        try:
            return self.sql.execute(statement).rowcount
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_INTERRUPT:
                # Ctrl-C can strike as `check` is entered, where SQLite swallows it.
                raise (raised[0] if raised else KeyboardInterrupt) from None
            raise
        finally:
            self.sql.set_progress_handler(None, 0)


@contextmanager
def drafting(store: Store) -> Iterator[Draft]:
    with store.reading() as connection:
        try:
            yield Draft(store, connection)
        finally:
            connection.invalidate()
