"""Finds entities and relations by name, in the library's articles and in its graph."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import TYPE_CHECKING

from sqlalchemy import Connection

from newspath_engine.articles.article import sentence_at
from newspath_engine.errors import NewspathError
from newspath_engine.graph.graph import READY
from newspath_engine.graph.names import name_key
from newspath_engine.inference.analysis import is_unknown
from newspath_engine.library.record.events import DONE, current_id, load_analysis
from newspath_engine.library.record.shelf import ENTRY, ArticleEntry
from newspath_engine.library.web.edges import Edge, Web
from newspath_engine.store.sql import Page, paging, run, snapshot

if TYPE_CHECKING:
    from newspath_engine.library.library import Library

UNKNOWN = "entity >= 'local:' AND entity < 'local;'"
FULL_NAME = "(type != 'PER' OR instr(name, ' '))"
"""Two people called Brown have too little in common to be worth asking about."""
_NAMES_SCANNED = 3000
_MEANT_FROM = 0.1  # of the links that have the name as their text


@dataclass(frozen=True)
class EntityEntry:
    id: str
    label: str
    type: str
    articles: int = 0
    description: str = ""


@dataclass(frozen=True)
class Relation:
    id: str
    label: str


@dataclass(frozen=True)
class Sighting:
    article: ArticleEntry
    sentences: tuple[str, ...]


@dataclass(frozen=True)
class EntityPage:
    entity: EntityEntry
    articles: Page[ArticleEntry]
    """The latest published first."""
    confirmed: tuple[Edge, ...]


def dismissed(connection: Connection) -> set[tuple[str, str]]:
    return {(one, other) for one, other in run(connection, f"SELECT one, other FROM dismissals WHERE {DONE}")}


class Entities:
    def __init__(self, library: "Library") -> None:
        self._library, self._store = library, library.store

    def get(self, ids: Collection[str]) -> dict[str, EntityEntry]:
        known = self._library.graph.entities(ids)
        found = {e.id: EntityEntry(e.id, e.label, e.type, 0, e.description) for e in known.values()}
        with self._store.reading() as connection:
            for row in run(connection, "SELECT * FROM roster WHERE entity IN :ids", ids=ids):
                description = known[row.entity].description if row.entity in known else ""
                found[row.entity] = EntityEntry(row.entity, row.label, row.type, row.articles, description)
            for end in ("head", "tail"):
                query = f"SELECT {end}, {end}_label FROM tallies WHERE {end} IN :ids"
                judged = run(connection, query, ids=set(ids) - found.keys())
                found |= {id_: EntityEntry(id_, label, "") for id_, label in judged}
        return found

    def labels(self, ids: Collection[str]) -> dict[str, str]:
        return {id_: id_ for id_ in ids} | {entry.id: entry.label for entry in self.get(ids).values()}

    def find(self, name: str) -> EntityEntry:
        """By id, following merges, or by a name that only one entity has. The library's own come first."""
        with self._store.reading() as connection:
            id_ = current_id(connection, name)
        if by_id := self.get([id_]):
            return by_id[id_]
        named = self.named(name)
        found = [entry for entry in named if entry.articles] or named
        seldom = self._seldom_meant(name)
        found = [entry for entry in found if entry.id not in seldom] or found
        twins = self._library.graph.twins([entry.id for entry in found])
        if found and {entry.id for entry in found} <= {*twins.get(found[0].id, [found[0].id])}:
            return found[0]
        if not found:
            raise NewspathError(f"Neither the library nor its graph has an entity '{name}'.")
        choices = " or ".join(f"{entry.label} ({entry.id})" for entry in found[:4])
        raise NewspathError(f"'{name}' could be {choices}; give the id.")

    def named(self, name: str) -> list[EntityEntry]:
        """All that go by exactly this name: what to offer when a mention is relinked."""
        key = name_key(name)
        matches = sorted(self._library.graph.named([key]).get(key, ()), key=lambda m: -m.entity.popularity)
        with self._store.reading() as connection:
            own = run(connection, "SELECT entity FROM roster WHERE name = :key", key=key).scalars().all()
        return self._ranked([*(match.entity.id for match in matches), *own])

    def complete(self, typed: str, limit: int = 12) -> list[EntityEntry]:
        """Entities with a name that starts like this, those in the most articles first."""
        own = """
            SELECT entity FROM roster WHERE instr(' ' || name, ' ' || :key)
            ORDER BY name != :key, articles DESC"""
        known = f"""
            SELECT id FROM (
                SELECT key, entity FROM names WHERE key BETWEEN :key AND :key || char(1114111) AND {READY}
                LIMIT {_NAMES_SCANNED})
            JOIN entities ON id = entity AND {READY}
            GROUP BY id ORDER BY max(key = :key) DESC, popularity DESC"""
        with self._store.reading() as connection:
            found = [run(connection, q + paging(0, limit), key=name_key(typed)).all() for q in (own, known)]
        return self._ranked([id_ for rows in found for (id_,) in rows])[:limit]

    def relations(self, typed: str = "") -> list[Relation]:
        with self._store.reading() as connection:
            ids = run(connection, f"SELECT id FROM relations WHERE {READY}").scalars().all()
        labels = self._library.graph.relation_labels(ids)
        listed = [Relation(id_, labels[id_]) for id_ in sorted(labels, key=labels.__getitem__)]
        typed = typed.strip().casefold()
        found = [r for r in listed if typed in r.label.casefold() or typed == r.id.casefold()]
        return sorted(found, key=lambda relation: not relation.label.casefold().startswith(typed))

    def relation(self, name: str) -> Relation | None:
        """The property with this id or label; None for words that name no property."""
        name = " ".join(name.split()).casefold()
        if not name:
            raise NewspathError("Give a relation, or the words that join the two.")
        same = [r for r in self.relations(name) if name in (r.id.casefold(), r.label.casefold())]
        return min(same, key=lambda relation: len(relation.id), default=None)

    def page(self, name: str, offset: int = 0, limit: int | None = 50) -> EntityPage:
        entity, web = self.find(name), Web(self._store)
        ids = {entity.id, *web.twins([entity.id])}
        chosen = "FROM catalogue c WHERE number IN (SELECT number FROM appearances WHERE entity IN :ids)"
        query = f"SELECT {ENTRY} {chosen} ORDER BY day DESC, number DESC" + paging(offset, limit)
        with snapshot(self._store) as connection:
            total = run(connection, f"SELECT count(*) {chosen}", ids=ids).scalar_one()
            articles = Page(tuple(ArticleEntry(*row) for row in run(connection, query, ids=ids)), total)
        return EntityPage(entity, articles, tuple(web.cited(web.confirmed_around(entity.id), self.labels)))

    def sentences(self, entity: str, most_articles: int = 3) -> list[Sighting]:
        query = f"""
            SELECT {ENTRY} FROM appearances JOIN catalogue c USING (number) WHERE entity = :id
            ORDER BY number DESC"""
        with snapshot(self._store) as connection:
            rows = run(connection, query + paging(0, most_articles), id=entity).all()
            return [_sighting(connection, ArticleEntry(*row), entity) for row in rows]

    def unknown(self, most_articles: int = 3) -> Iterator[tuple[EntityEntry, list[Sighting]]]:
        """Every entity that no graph has, with the sentences that name it; the most reported first."""
        query = f"SELECT entity, label, type, articles FROM roster WHERE {UNKNOWN} ORDER BY articles DESC"
        with self._store.reading() as connection:
            listed = [EntityEntry(*row) for row in run(connection, query)]
        return ((entry, self.sentences(entry.id, most_articles)) for entry in listed)

    def _seldom_meant(self, name: str) -> set[str]:
        """Wikipedia has linked "United States" to the Navy, but that makes it no name of the Navy's."""
        matches = [m for same in self._library.graph.named([name_key(name)]).values() for m in same]
        meant = {m.entity.id for m in matches if m.role != "link" or m.count >= _MEANT_FROM * m.total}
        return {match.entity.id for match in matches} - meant

    def _ranked(self, ids: list[str]) -> list[EntityEntry]:
        found = self.get(ids)
        listed = (found[id_] for id_ in dict.fromkeys(ids) if id_ in found)
        return sorted(listed, key=lambda entry: (-entry.articles, is_unknown(entry.id)))


def _sighting(connection: Connection, entry: ArticleEntry, entity: str) -> Sighting:
    analysis = load_analysis(connection, entry.id)
    spans = analysis.article.sentences
    numbers = groupby(sentence_at(spans, mention.start) for mention in analysis.entities[entity])
    return Sighting(entry, tuple(analysis.quote([spans[number]]) for number, _ in numbers))
