"""Takes a source out: it is hidden at once, and its rows are then cleared in short transactions."""

import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress

from filelock import FileLock, Timeout
from sqlalchemy import Connection

from newspath_engine.graph.graph import READY
from newspath_engine.graph.inverses import Triple
from newspath_engine.graph.names import name_key
from newspath_engine.graph.progress import Progress, part, unwatched
from newspath_engine.store.database import Store

GAP_SECONDS = 0.005
"""Between two transactions, for any other writer."""
# Each table with the column that orders it. Degrees are counted again once the facts have gone.
_TABLES = {
    "facts": "head",
    "inbound": "tail",
    "reports": "head",
    "twins": "id",
    "answers": "question",
    "classes": "id",
    "relations": "id",
    "names": "key",
    "entities": "id",
}
_ROWS_AT_ONCE = 10_000


def degree_of(entity: str, counted: str = READY) -> str:
    return (
        f"(SELECT count(DISTINCT tail) FROM facts WHERE head = {entity} AND {counted})"
        f" + (SELECT count(DISTINCT head) FROM inbound WHERE tail = {entity} AND {counted})"
    )


@contextmanager
def sole_importer(store: Store, progress: Progress) -> Iterator[None]:
    """Whoever holds this knows that a hidden source is abandoned, and not another program's import."""
    lock = FileLock(f"{store.path.resolve()}-lock")
    while not lock.is_locked:
        progress(0.0)
        with suppress(Timeout):
            lock.acquire(timeout=0.2)
    try:
        yield
    finally:
        lock.release()


def remove_facts(connection: Connection, source: int, facts: Collection[Triple]) -> int:
    """Returns how many of them the source had."""
    if not facts:
        return 0
    pair, rows = "source = ?1 AND head = ?2 AND tail = ?3", [(source, h, t, r) for h, r, t in facts]
    gone = connection.exec_driver_sql(f"DELETE FROM facts WHERE {pair} AND relation = ?4", rows).rowcount
    orphaned = f"DELETE FROM inbound WHERE {pair} AND NOT EXISTS (SELECT 1 FROM facts WHERE {pair})"
    connection.exec_driver_sql(orphaned, [row[:3] for row in rows])
    return gone


def hide(connection: Connection, source: int) -> None:
    connection.exec_driver_sql("DELETE FROM look_ups WHERE source = ?", (source,))
    connection.exec_driver_sql(
        "UPDATE sources SET ready = 0, asked = 0, digest = 'removed ' || id WHERE id = ?", (source,)
    )


def sweep(store: Store, progress: Progress = unwatched) -> None:
    """Clears every hidden source. Call it as the sole importer."""
    with store.reading() as connection:
        hidden = connection.exec_driver_sql("SELECT id, digest FROM sources WHERE NOT ready").all()
    for source, digest in hidden:
        for number, (table, column) in enumerate(_TABLES.items()):
            step = part(progress, number / len(_TABLES), (number + 1) / len(_TABLES))
            for span in _spans(store, table, column):
                step(0.0)
                with store.writing() as connection:
                    if digest.startswith("removed") and table == "entities":
                        _bequeath(connection, (source, *span))
                    connection.exec_driver_sql(
                        f"DELETE FROM {table} WHERE source = ? AND {column} BETWEEN ? AND ?", (source, *span)
                    )
                time.sleep(GAP_SECONDS)
        with store.writing() as connection:
            connection.exec_driver_sql("DELETE FROM sources WHERE id = ?", (source,))


def _spans(store: Store, table: str, column: str) -> Iterator[tuple[str, str]]:
    following = f"SELECT {column} FROM {table} WHERE {column} > ? ORDER BY {column} LIMIT {_ROWS_AT_ONCE}"
    last = ""
    while True:
        with store.reading() as connection:
            query = f"SELECT min({column}), max({column}) FROM ({following})"
            first, last = connection.exec_driver_sql(query, (last,)).one()
        if first is None:
            return
        yield first, last


def _bequeath(connection: Connection, span: tuple[int, str, str]) -> None:
    """An entity that another source only cited keeps its name, and its facts are counted again."""
    leaving = "SELECT id, label, type FROM entities WHERE source = ?1 AND id BETWEEN ?2 AND ?3"
    heirs = connection.exec_driver_sql(
        f"UPDATE entities SET label = gone.label, type = gone.type FROM ({leaving}) gone"
        f" WHERE entities.id = gone.id AND {READY} AND NOT EXISTS (SELECT 1 FROM entities other"
        f" WHERE other.id = gone.id AND other.label != '' AND {READY}) RETURNING id, source, label",
        span,
    ).all()
    if names := [(name_key(label), id_, source) for id_, source, label in heirs if name_key(label)]:
        connection.exec_driver_sql("INSERT OR IGNORE INTO names VALUES (?, ?, 'label', ?, 0, 0)", names)
    connection.exec_driver_sql(
        f"UPDATE entities SET degree = {degree_of('entities.id')}"
        f" WHERE id IN (SELECT id FROM ({leaving})) AND {READY}",
        span,
    )
