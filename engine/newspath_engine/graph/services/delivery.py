"""One round of a service's answers, written to the library in one transaction."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import asdict
from typing import Any

from newspath_engine.graph.catalogue import Source, list_sources
from newspath_engine.graph.graph import READY
from newspath_engine.graph.ids import words_of
from newspath_engine.graph.names import name_key
from newspath_engine.graph.progress import unwatched
from newspath_engine.graph.records import Record, Statement
from newspath_engine.graph.services.cache import records_of, remember
from newspath_engine.graph.writing.draft import Draft, drafting
from newspath_engine.graph.writing.publishing import copy_all
from newspath_engine.graph.writing.removal import remove_facts
from newspath_engine.graph.writing.sorting import sort
from newspath_engine.store.database import Store
from newspath_engine.store.sql import run

_NEW = {
    "entities": "old.id = new.id",
    "facts": "(old.head, old.tail, old.relation) = (new.head, new.tail, new.relation)",
}


class Delivery:
    """A statement waits in the cache, and becomes a fact once its ends and its relation have labels."""

    def __init__(self, store: Store, source: Source) -> None:
        self._store, self._source = store, source
        self.records: dict[str, Record] = {}
        self.names: list[tuple[str, str, str]] = []
        """Name, id and role."""
        self.answers: dict[str, Any] = {}
        self.wanted: dict[str, set[str]] = defaultdict(set)
        """For an id without a label, the tables that need one."""
        self._labels: dict[str, Record] = {}

    def fetched(self, id_: str, record: Record) -> None:
        self.records[id_] = record
        if not record.cut:
            self.answers[id_] = self.answers[record.id] = asdict(record)

    def labelled(self, id_: str, record: Record) -> None:
        if record.label:
            self._labels[id_] = record
        else:
            self.answers[f"label {id_}"] = ""

    def statements(self) -> list[Statement]:
        return list(dict.fromkeys(s for record in self.records.values() for s in record.statements))

    def with_known_ends(self) -> list[Statement]:
        statements = self.statements()
        unknown = self.lacking("entities", {end for s in statements for end in (s.head, s.tail)})
        return [s for s in statements if s.head not in unknown and s.tail not in unknown]

    def lacking(self, table: str, ids: Collection[str]) -> set[str]:
        """Those that have no label in that table, here or in the library."""
        query = f"SELECT id FROM {table} WHERE id IN :ids AND label != '' AND {READY}"
        with self._store.reading() as connection:
            known = set(run(connection, query, ids=set(ids)).scalars())
        known |= {id_ for id_ in self._labels if table in self.wanted[id_]}
        if table == "entities":
            known |= {id_ for asked, r in self.records.items() if r.is_thing for id_ in (asked, r.id)}
        return set(ids) - known

    def store(self) -> int:
        """Returns how many entities and facts are new."""
        if not (self.records or self.answers):
            return 0
        source = self._source.id
        outdated = records_of(self._store, source, self.records.keys() & self.answers.keys(), stale_too=True)
        with drafting(self._store) as draft:
            self._fill(draft)
            # So that the neighbours which it loses are counted again.
            for end in {end for r in outdated.values() for s in r.statements for end in (s.head, s.tail)}:
                draft.entity(end)
            sort(draft, lambda _: "", unwatched)
            with self._store.writing(draft.connection) as connection:
                if source not in {listed.id for listed in list_sources(connection)}:
                    return 0
                fresh = sum(_count_new(draft, table, source) for table in _NEW)
                withdrawn = sum(_withdraw(draft, source, record) for record in outdated.values())
                draft.sql.execute(
                    "UPDATE sources SET entities = entities + ?, facts = facts + ? WHERE id = ?",
                    (
                        _count_new(draft, "entities", source),
                        _count_new(draft, "facts", source) - withdrawn,
                        source,
                    ),
                )
                copy_all(draft, source)
                remember(connection, source, self.answers)
        return fresh

    def _fill(self, draft: Draft) -> None:
        for record in self.records.values():
            if record.is_thing:
                record.describe(draft)
        for name, id_, role in self.names:
            if id_ in self.records and self.records[id_].is_thing:
                times = int(role == "link")
                draft.add("names", (name_key(name), self.records[id_].id, role, times, times))
        for id_, record in self._labels.items():
            if "entities" in self.wanted[id_]:
                record.describe(draft)
                draft.entity(id_, record.label)
            if "classes" in self.wanted[id_]:
                draft.add("classes", (id_, record.label, ""))
            if "relations" in self.wanted[id_]:
                label = record.label.lower() if record.label == words_of(id_) else record.label
                draft.add("relations", (id_, label, "", record.description))
        statements = self.with_known_ends()
        unnamed = self.lacking("relations", {statement.relation for statement in statements})
        for head, relation, tail, period, rank in statements:
            if relation not in unnamed:
                draft.fact(head, relation, tail, "", period, rank)


def _count_new(draft: Draft, table: str, source: int) -> int:
    old = f"SELECT 1 FROM {table} old WHERE {_NEW[table]} AND source = ?"
    query = f"SELECT count(*) FROM sorted_{table} new WHERE NOT EXISTS ({old})"
    return int(draft.sql.execute(query, (source,)).fetchone()[0])


def _withdraw(draft: Draft, source: int, record: Record) -> int:
    """Takes out what an earlier answer said, and returns how many facts that was."""
    names = {name_key(name) for name in (record.label, *record.aliases, *record.demonyms)}
    draft.sql.executemany(
        "DELETE FROM names WHERE key = ? AND entity = ? AND source = ? AND role != 'link'",
        [(key, record.id, source) for key in names],
    )
    return remove_facts(draft.connection, source, [statement[:3] for statement in record.statements])
