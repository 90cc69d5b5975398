"""Removes every trace of an article from a library and its backups, whichever format they have."""

import mmap
from collections.abc import Collection
from contextlib import closing
from pathlib import Path

from sqlalchemy import Connection

from newspath_engine.errors import NewspathError
from newspath_engine.graph.services.forgetting import forget
from newspath_engine.library.record.actions import IS_EMPTY, begin_action
from newspath_engine.library.record.events import NAMED, record_deletion
from newspath_engine.library.record.index import refresh
from newspath_engine.library.record.shelf import entries
from newspath_engine.linking.mention import unknown_prefix
from newspath_engine.store.backups import Backups
from newspath_engine.store.database import Store
from newspath_engine.store.sql import run
from newspath_engine.store.troubles import UnusableLibrary


def erase(store: Store, ids: Collection[str]) -> None:
    with store.reading() as connection:
        sources = {entry.source for entry in entries(connection, ids).values()} - {""}
    backups, unusable = Backups(store.path), []
    with backups.alone():
        # Backups go first: after a failure, the library still lists what is left to erase.
        for path in (*(backup.path for backup in backups.all()), *backups.made_by_hand()):
            try:
                if _holds(path, [*ids, *sources]):
                    with closing(Store(path, is_backup=True)) as backup:
                        _erase_from(backup, ids, sources, waiting_too=True)
            except UnusableLibrary:
                unusable.append(str(path))
        _erase_from(store, ids, sources, waiting_too=False)
    if unusable:
        raise NewspathError(
            "The article is erased, but traces stay in copies that are damaged or of a newer Newspath; "
            f"delete {' and '.join(unusable)}."
        )


def _holds(path: Path, marks: Collection[str]) -> bool:
    """By its bytes, which also finds an article in a damaged copy or in free pages."""
    for part in (path, Path(f"{path}-wal")):
        if part.is_file() and part.stat().st_size:
            with part.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
                if any(data.find(mark.encode()) >= 0 for mark in marks):
                    return True
    return False


def _erase_from(store: Store, ids: Collection[str], sources: Collection[str], waiting_too: bool) -> None:
    """A backup may be from when the article was still waiting, and restoring it would add that again."""
    with store.writing() as connection:
        # If the rewriting below fails or is cut short, there is no article left to erase again.
        run(connection, "PRAGMA secure_delete = ON")
        held = list(entries(connection, ids))
        _forget_look_ups(connection, held)
        record_deletion(connection, begin_action(connection, "Erase"), held, True)
        refresh(connection, held)
        queued = "DELETE FROM inbox WHERE source IN :sources AND (state != 'waiting' OR :waiting_too)"
        run(connection, queued, sources=sources, waiting_too=waiting_too)
        _erase_rows(connection, ids)  # Not only those held: pasted text waits in the queue under its id.
    _rewrite(store)


def _forget_look_ups(connection: Connection, ids: Collection[str]) -> None:
    """What a service was asked for these articles alone would still tell whom they named."""

    def entities(whose: str) -> set[str]:
        named = f"SELECT entity FROM ({NAMED}) WHERE {whose}"
        query = f"{named} UNION SELECT new FROM merges WHERE old IN ({named})"
        return set(run(connection, query, ids=ids).scalars()) - {None}

    def is_elsewhere(name: str) -> bool:
        query = "SELECT 1 FROM articles WHERE id NOT IN :ids AND instr(text, :name)"
        return run(connection, query, ids=ids, name=name).first() is not None

    for source in run(connection, "SELECT DISTINCT source FROM answers").scalars().all():
        texts = run(connection, "SELECT text FROM articles WHERE id IN :ids", ids=ids).scalars().all()
        own, others = entities("article IN :ids"), entities("article NOT IN :ids")
        forget(connection, source, texts, is_elsewhere, own, others)


def _erase_rows(connection: Connection, ids: Collection[str]) -> None:
    """The articles must be deleted already, which took them out of the index."""
    numbers = "SELECT number FROM catalogue WHERE article IN :ids"
    run(connection, f"DELETE FROM sketches WHERE number IN ({numbers})", ids=ids)
    for table in ("verdicts", "corrections", "deletions", "mentions", "text_edges", "inbox", "catalogue"):
        run(connection, f"DELETE FROM {table} WHERE article IN :ids", ids=ids)
    run(connection, "DELETE FROM articles WHERE id IN :ids", ids=ids)
    for prefix in map(unknown_prefix, ids):
        _erase_names(connection, prefix)
    run(connection, f"DELETE FROM actions WHERE {IS_EMPTY}")
    # A deletion would only add markers to the index, and keep the words.
    run(connection, "INSERT INTO full_text (full_text) VALUES ('rebuild')")


def _erase_names(connection: Connection, prefix: str) -> None:
    """The id of an unknown entity spells its name. It stays only where other articles have taken it on."""

    def is_orphan(id_: str) -> str:
        return f"""instr({id_}, :prefix) AND {id_} NOT IN (SELECT new FROM merges) AND NOT EXISTS (
            SELECT 1 FROM corrections WHERE json_extract(detail, '$.to.entity') = {id_})"""

    while run(connection, f"DELETE FROM merges WHERE {is_orphan('old')}", prefix=prefix).rowcount:
        pass
    run(connection, "DELETE FROM dismissals WHERE instr(one || other, :prefix)", prefix=prefix)
    searching = f"EXISTS (SELECT 1 FROM json_tree(query) WHERE {is_orphan('atom')})"
    run(connection, f"DELETE FROM saved_searches WHERE {searching}", prefix=prefix)
    # A confirmed edge shows on the paths of other articles, where it can be judged again.
    judged = f"DELETE FROM verdicts WHERE {is_orphan('head')} OR {is_orphan('tail')} RETURNING article"
    refresh(connection, set(run(connection, judged, prefix=prefix).scalars()))


def _rewrite(store: Store) -> None:
    """Leaves the file without its free pages, and empties the write-ahead log."""
    with store.reading() as connection:
        connection.exec_driver_sql("VACUUM")
        if connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").one()[0]:
            raise NewspathError(
                f"The article is erased, but traces stay in {store.path} until the other program that is "
                "reading it has closed."
            )
