"""Merges a pack into the library's graph, in one transaction."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, func, insert, select

from newspath_engine.errors import NewspathError
from newspath_engine.graph.entity_types import commonest_type, type_of_phrase, types_of_classes
from newspath_engine.graph.names import name_key
from newspath_engine.graph.pack import Pack, Progress
from newspath_engine.store import schema
from newspath_engine.store.database import Store

_BATCH = 20_000
_KNOWN_BY_SURNAME = 8  # the popularity from which news may say just "Merkel"
_READING_SHARE = 0.9
_KEEP_UNLESS_GIVEN = "{0} = coalesce(nullif(excluded.{0}, ''), {0})"
_ADD_NAME = (
    "INSERT INTO names VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE "
    "SET count = max(count, excluded.count), total = max(total, excluded.total)"
)
COUNT_DEGREES = (
    "UPDATE entities SET degree = (SELECT count(DISTINCT tail) FROM facts WHERE head = id)"
    " + (SELECT count(DISTINCT head) FROM facts WHERE tail = id)"
)
# What having a property says of an entity that has neither a class nor a telling description.
_TYPE_OF_SUBJECT = {
    "PER": "P19 P20 P22 P25 P26 P27 P39 P54 P69 P102 P106 P108 P3373",
    "WORK": "P57 P58 P161 P162 P175 P272 P449",
    "ORG": "P112 P118 P159 P452 P749",
    "LOC": "P36 P47 P150 P190 P1376",
}


@dataclass(frozen=True)
class ImportReport:
    name: str
    entities: int
    facts: int
    already_there: bool = False

    def __str__(self) -> str:
        if self.already_there:
            return f"The library already holds {self.name}; nothing changed."
        return f"Imported {self.entities:,} entities and {self.facts:,} facts from {self.name}."


def import_pack(store: Store, folder: Path, progress: Progress = lambda _: None) -> ImportReport:
    pack = Pack(folder, lambda share: progress(share * _READING_SHARE))
    digest = pack.digest()
    with store.writing() as connection:
        if connection.scalar(select(schema.sources.c.id).where(schema.sources.c.digest == digest)):
            return ImportReport(pack.name, 0, 0, already_there=True)
        source = connection.scalar(
            insert(schema.sources).values(name=pack.name, digest=digest).returning(schema.sources.c.id)
        )
        _write(connection, _upsert("classes", "label", "parents"), map(tuple, pack.rows("classes")))
        relation_columns = ("label", "inverse_label", "description")
        _write(connection, _upsert("relations", *relation_columns), map(tuple, pack.rows("relations")))
        entities = _write_entities(connection, pack)
        links = (
            (name_key(s), entity, "link", int(n), int(total)) for s, entity, n, total in pack.rows("names")
        )
        _write(connection, _ADD_NAME, links)
        _write(connection, _ADD_NAME, ((name_key(d), e, "demonym", 0, 0) for d, e in pack.rows("demonyms")))
        facts = ((h, t, r, source, credit) for h, r, t, credit in pack.rows("facts") if h != t)
        added = _write(connection, "INSERT OR IGNORE INTO facts VALUES (?, ?, ?, ?, ?)", facts)
        _refuse_loose_ends(connection, pack)
        progress(0.94)
        connection.exec_driver_sql(COUNT_DEGREES)
        _type_by_facts(connection)
        progress(1.0)
    return ImportReport(pack.name, entities, added)


def _upsert(table: str, *columns: str) -> str:
    updates = ", ".join(map(_KEEP_UNLESS_GIVEN.format, columns))
    return f"INSERT INTO {table} VALUES (?{', ?' * len(columns)}) ON CONFLICT DO UPDATE SET {updates}"


def _batches(rows: Iterable[Any]) -> Iterator[list[Any]]:
    remaining = iter(rows)
    while batch := list(islice(remaining, _BATCH)):
        yield batch


def _write(connection: Connection, statement: str, rows: Iterable[tuple[Any, ...]]) -> int:
    return sum(connection.exec_driver_sql(statement, batch).rowcount for batch in _batches(rows))


def _write_entities(connection: Connection, pack: Pack) -> int:
    classes = connection.execute(select(schema.classes)).all()
    class_types = types_of_classes(
        {row.id: row.label for row in classes}, {row.id: row.parents.split("|") for row in classes}
    )
    statement = _upsert("entities", "label", "description", "classes", "type", "wikipedia_title")
    statement = statement.replace("?)", "?, ?, 0)") + ", popularity = max(popularity, excluded.popularity)"
    count = 0
    for batch in _batches(pack.rows("entities")):
        entities, names = [], []
        for entity, label, description, aliases, types, title, popularity in batch:
            kind = commonest_type(class_types.get(class_id.strip(), "") for class_id in types.split("|"))
            kind = kind or type_of_phrase(description) or type_of_phrase(title.partition("(")[2].rstrip(")"))
            entities.append((entity, label, description, types, kind, title, int(popularity or 0)))
            labels = {name_key(label), name_key(title.partition(" (")[0])}
            others = {name_key(alias) for alias in aliases.split("|")} - labels
            names += [(key, entity, "label", 0, 0) for key in labels if key]
            names += [(key, entity, "alias", 0, 0) for key in others if key]
            if kind == "PER" and int(popularity or 0) >= _KNOWN_BY_SURNAME:
                names.append((name_key(label.split()[-1]), entity, "surname", 0, 0))
        count += _write(connection, statement, entities)
        _write(connection, _ADD_NAME, names)
    return count


def _refuse_loose_ends(connection: Connection, pack: Pack) -> None:
    for end in (schema.facts.c.head, schema.facts.c.tail):
        missing = connection.scalar(select(func.min(end)).where(end.not_in(select(schema.entities.c.id))))
        if missing is not None:
            raise NewspathError(f"A fact in {pack.name} names '{missing}', which is not among its entities.")


def _type_by_facts(connection: Connection) -> None:
    entities, facts = schema.entities, schema.facts
    for kind, properties in _TYPE_OF_SUBJECT.items():
        telling = select(facts.c.head).where(
            facts.c.head == entities.c.id, facts.c.relation.in_(properties.split())
        )
        connection.execute(entities.update().where(entities.c.type == "", telling.exists()).values(type=kind))
