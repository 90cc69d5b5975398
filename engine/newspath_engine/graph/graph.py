"""The library's graph, read by name and by neighbourhood and never as a whole."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy import ColumnElement, or_, select

from newspath_engine.graph.hop import Hop
from newspath_engine.store import schema
from newspath_engine.store.database import Store, among

HUB_DEGREE = 400


@dataclass(frozen=True)
class Entity:
    id: str
    label: str
    description: str = ""
    type: str = ""
    """One of ENTITY_TYPES, or empty when the graph does not tell."""
    wikipedia_title: str = ""
    popularity: int = 0
    degree: int = 0

    @property
    def text(self) -> str:
        return f"{self.label}, {self.description}" if self.description else self.label


@dataclass(frozen=True)
class NameMatch:
    entity: Entity
    role: str
    """label, alias, surname, demonym, or link (link text in Wikipedia)."""
    count: int
    total: int


_ENTITY = [schema.entities.c[name] for name in Entity.__dataclass_fields__]


class Graph:
    def __init__(self, store: Store) -> None:
        self._store = store

    def entities(self, ids: Collection[str]) -> dict[str, Entity]:
        with self._store.reading() as connection:
            rows = connection.execute(select(*_ENTITY).where(schema.entities.c.id.in_(among(ids))))
            return {row.id: Entity(*row) for row in rows}

    def named(self, keys: Collection[str]) -> dict[str, list[NameMatch]]:
        """The entities that go by each of these name keys; a key with none is left out."""
        names = schema.names.c
        query = select(names.key, names.role, names["count"], names.total, *_ENTITY).join_from(
            schema.names, schema.entities, names.entity == schema.entities.c.id
        )
        matches = defaultdict(list)
        with self._store.reading() as connection:
            for key, role, count, total, *entity in connection.execute(
                query.where(names.key.in_(among(keys)))
            ):
                matches[key].append(NameMatch(Entity(*entity), role, count, total))
        return dict(matches)

    def facts_among(self, ids: Collection[str]) -> list[Hop]:
        facts = schema.facts.c
        # The concatenation hides the tail from the planner, which would otherwise probe every pair.
        return self._facts(facts.head.in_(among(ids)) & (facts.tail + "").in_(among(ids)))

    def facts_around(self, ids: Collection[str]) -> list[Hop]:
        """Every fact of those entities that are not hubs."""
        modest = among([entity.id for entity in self.entities(ids).values() if entity.degree <= HUB_DEGREE])
        return self._facts(or_(schema.facts.c.head.in_(modest), schema.facts.c.tail.in_(modest)))

    def relation_labels(self, ids: Collection[str]) -> dict[str, str]:
        relations = schema.relations.c
        with self._store.reading() as connection:
            rows = connection.execute(
                select(relations.id, relations.label).where(relations.id.in_(among(ids)))
            )
            return {relation: relation for relation in ids} | {row.id: row.label for row in rows}

    def is_empty(self) -> bool:
        with self._store.reading() as connection:
            return connection.execute(select(schema.sources.c.id)).first() is None

    def _facts(self, condition: ColumnElement[bool]) -> list[Hop]:
        facts, relations, sources = schema.facts.c, schema.relations.c, schema.sources.c
        query = (
            select(facts.head, facts.relation, facts.tail, relations.label, sources.name, facts.credit)
            .join_from(schema.facts, schema.sources, facts.source == sources.id)
            .outerjoin(schema.relations, facts.relation == relations.id)
            .where(condition)
        )
        with self._store.reading() as connection:
            return [
                Hop(head, relation, tail, label or relation, "graph", source=_credited(source, credit))
                for head, relation, tail, label, source, credit in connection.execute(query)
            ]


def _credited(source: str, credit: str) -> str:
    return source if credit in source else f"{source} ({credit})"
