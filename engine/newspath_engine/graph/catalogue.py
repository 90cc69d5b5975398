"""The list of a library's sources."""

from dataclasses import dataclass
from itertools import count
from typing import Any

from sqlalchemy import Connection, insert, select

from newspath_engine.store import schema
from newspath_engine.store.sql import timestamp

SERVICES = ("wikidata", "sparql")


@dataclass(frozen=True)
class Source:
    id: int
    name: str
    kind: str
    """starter, pack, rdf, dump, table, colleague, wikidata or sparql."""
    address: str
    licence: str
    """Empty when nobody stated it."""
    added: str
    entities: int
    facts: int
    asked: bool
    """A service that is turned on."""
    user: str

    @property
    def is_service(self) -> bool:
        return self.kind in SERVICES


def list_sources(connection: Connection) -> list[Source]:
    sources = schema.sources.c
    query = select(*(sources[name] for name in Source.__dataclass_fields__)).where(sources.ready)
    return [Source(*row) for row in connection.execute(query.order_by(sources.id))]


def source_with(connection: Connection, digest: str) -> Source | None:
    found = connection.scalar(select(schema.sources.c.id).where(schema.sources.c.digest == digest))
    return next((source for source in list_sources(connection) if source.id == found), None)


def add_source(connection: Connection, name: str, replaced: int | None = None, **fields: Any) -> int:
    """A name that is taken gets a number."""
    taken = {source.name for source in list_sources(connection) if source.id != replaced}
    numbered = (f"{name} {number}" if number > 1 else name for number in count(1))
    row = insert(schema.sources).values(
        name=next(free for free in numbered if free not in taken), added=timestamp(), **fields
    )
    return connection.execute(row.returning(schema.sources.c.id)).scalar_one()
