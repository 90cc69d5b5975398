"""Runs the library's own SQL. Users' text only ever travels in parameters."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any, Generic, TypeVar

from sqlalchemy import Connection, CursorResult

from newspath_engine.errors import NewspathError
from newspath_engine.store.database import Store

Item = TypeVar("Item")
_LARGEST = 2**62


@dataclass(frozen=True)
class Page(Generic[Item]):
    items: tuple[Item, ...]
    total: int
    """On all pages together."""

    def __iter__(self) -> Iterator[Item]:
        return iter(self.items)

    def __len__(self) -> int:
        return len(self.items)

    def __getitem__(self, index: int) -> Item:
        return self.items[index]


def paging(offset: int, limit: int | None) -> str:
    if not (0 <= offset < _LARGEST and 0 <= (limit or 0) < _LARGEST):
        raise NewspathError("A page's offset and limit must be counts, from zero up.")
    return f" LIMIT {-1 if limit is None else limit:d} OFFSET {offset:d}"


def page_of(items: Sequence[Item], offset: int, limit: int | None) -> Page[Item]:
    paging(offset, limit)
    return Page(tuple(items[offset:][:limit]), len(items))


def timestamp() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def storable(text: str) -> str:
    """Without the lone surrogates that a badly encoded argument brings, which SQLite refuses."""
    return text.encode(errors="replace").decode()


def run(connection: Connection, statement: str, /, **values: Any) -> "CursorResult[*tuple[Any, ...]]":
    """`IN :name` takes a collection of any size."""
    return connection.exec_driver_sql(_expanded(statement), {k: _bound(v) for k, v in values.items()})


def run_each(connection: Connection, statement: str, rows: Sequence[Any]) -> None:
    if rows:
        connection.exec_driver_sql(statement, list(rows))


@contextmanager
def snapshot(store: Store) -> Iterator[Connection]:
    """Several reads that see one state of the library, whoever writes meanwhile."""
    with store.reading() as connection:
        connection.exec_driver_sql("BEGIN")
        yield connection


@lru_cache(256)
def _expanded(statement: str) -> str:
    return re.sub(r"\bIN (:\w+)", r"IN (SELECT value FROM json_each(\1))", statement)


def _bound(value: Any) -> Any:
    if isinstance(value, str):
        return storable(value)
    return value if value is None or isinstance(value, int | float) else json.dumps(list(value))
