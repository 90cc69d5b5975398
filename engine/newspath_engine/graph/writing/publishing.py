"""Copies a sorted draft into the library: a small one at once, a large one unseen in short transactions."""

import time
from collections.abc import Callable, Iterator
from typing import Any
from uuid import uuid4

from sqlalchemy import update

from newspath_engine.graph.catalogue import add_source, source_with
from newspath_engine.graph.graph import READY
from newspath_engine.graph.progress import Progress, unwatched
from newspath_engine.graph.writing.draft import Draft
from newspath_engine.graph.writing.removal import GAP_SECONDS, degree_of, hide, sole_importer, sweep
from newspath_engine.store import schema

ROWS_AT_ONCE = 20_000
_OURS_OR_READY = f"(source = :source OR {READY})"
# What having a property says of an entity that has neither a class nor a telling description.
_TYPE_OF_SUBJECT = {
    "PER": "P19 P20 P22 P25 P26 P27 P39 P54 P69 P102 P106 P108 P3373",
    "WORK": "P57 P58 P161 P162 P175 P272 P449",
    "ORG": "P112 P118 P159 P452 P749",
    "LOC": "P36 P47 P150 P190 P1376",
}
_TYPE = (
    f"CASE WHEN type != '' OR EXISTS (SELECT 1 FROM entities WHERE id = new.id AND type != '' AND {READY})"
    " THEN type"
    + "".join(
        f" WHEN EXISTS (SELECT 1 FROM facts WHERE head = new.id AND relation IN {tuple(properties.split())}"
        f" AND {_OURS_OR_READY}) THEN '{kind}'"
        for kind, properties in _TYPE_OF_SUBJECT.items()
    )
    + " ELSE '' END"
)


def _unless_empty(*columns: str) -> str:
    return "UPDATE SET " + ", ".join(f"{c} = coalesce(nullif(excluded.{c}, ''), {c})" for c in columns)


# For each table, its values and what to do with a row that a service has sent before. Degrees need the facts.
_COPIES = {
    "facts": ("head, tail, relation, :source, credit, period, rank", "NOTHING"),
    "inbound": ("tail, head, :source", "NOTHING"),
    "reports": (":source, *", "NOTHING"),
    "twins": ("id, other, :source", "NOTHING"),
    "classes": ("id, :source, label, parents", _unless_empty("label", "parents")),
    # A relation that is only used keeps the label that it had, whatever is removed later.
    "relations": (
        "id, :source, coalesce(nullif(label, ''), (SELECT label FROM relations WHERE id = new.id"
        f" AND label != '' AND {READY} ORDER BY source DESC), ''), inverse_label, description",
        _unless_empty("label", "description"),
    ),
    "names": ("key, entity, role, :source, count, total", "NOTHING"),
    "entities": (
        f"id, :source, label, description, classes, {_TYPE}, title, popularity,"
        f" {degree_of('new.id', _OURS_OR_READY)}",
        _unless_empty("label", "description", "classes", "type", "wikipedia_title")
        + ", popularity = max(popularity, excluded.popularity), degree = excluded.degree",
    ),
}


def publish(draft: Draft, fields: dict[str, Any], replaced: int | None, progress: Progress) -> bool:
    """Makes the draft a new source; false if the library got the same one meanwhile."""
    store, through = draft.store, draft.connection
    pieces = list(_pieces(draft))

    def begin() -> int | None:
        if source_with(through, fields["digest"]):
            return None
        # A killed import must not keep the digest from the next try.
        return add_source(through, replaced=replaced, ready=False, **fields | {"digest": uuid4().hex})

    def reveal(source: int) -> None:
        row = update(schema.sources).where(schema.sources.c.id == source)
        through.execute(row.values(ready=True, digest=fields["digest"]))
        if replaced:
            hide(through, replaced)

    if draft.size <= ROWS_AT_ONCE:
        with store.writing(through):
            if source := begin():
                copy_all(draft, source)
                progress(1.0)
                reveal(source)
        if replaced:
            with sole_importer(store, unwatched):
                sweep(store)
        return bool(source)

    with sole_importer(store, progress):
        try:
            sweep(store, lambda _: progress(0.0))
            with store.writing(through):
                source = begin()
            if source is None:
                return False
            # Nothing counts until the last transaction, and syncing that one syncs all before it.
            draft.sql.execute("PRAGMA synchronous = NORMAL")
            for number, piece in enumerate(pieces, 1):
                with store.writing(through):
                    piece(source)
                time.sleep(GAP_SECONDS)
                progress(number / len(pieces))
            draft.sql.execute("PRAGMA synchronous = FULL")
            with store.writing(through):
                reveal(source)
            return True
        finally:
            sweep(store)


def copy_all(draft: Draft, source: int) -> None:
    for piece in _pieces(draft):
        piece(source)


def _pieces(draft: Draft) -> Iterator[Callable[[int], object]]:
    def copy(statement: str, start: int, end: int) -> Callable[[int], object]:
        return lambda source: draft.sql.execute(statement, {"source": source, "start": start, "end": end})

    for table, (values, conflict) in _COPIES.items():
        statement = (
            f"INSERT INTO {table} SELECT {values} FROM sorted_{table} new"
            f" WHERE new.rowid > :start AND new.rowid <= :end ON CONFLICT DO {conflict}"
        )
        step = max(ROWS_AT_ONCE // 5, 1) if table in ("entities", "reports") else ROWS_AT_ONCE
        (last,) = draft.sql.execute(f"SELECT coalesce(max(rowid), 0) FROM sorted_{table}").fetchone()
        yield from (copy(statement, start, start + step) for start in range(0, last, step))
