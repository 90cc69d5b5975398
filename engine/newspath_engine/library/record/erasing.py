"""Removes every trace of an article from a library file, whichever format it has."""

import glob
import mmap
from collections.abc import Collection
from pathlib import Path

from sqlalchemy import Connection

from newspath_engine.errors import NewspathError
from newspath_engine.graph.services.forgetting import forget
from newspath_engine.library.record.actions import IS_EMPTY
from newspath_engine.linking.mention import unknown_prefix
from newspath_engine.store.backups import BACKUP_NAME, Backups
from newspath_engine.store.database import Store
from newspath_engine.store.sql import run

_LOGS = ("-wal", "-shm", "-journal")


def forget_look_ups(connection: Connection, ids: Collection[str]) -> None:
    """What a service was asked for these articles alone would still tell whom they named."""

    def entities(whose: str) -> set[str]:
        query = f"""
            SELECT entity FROM mentions WHERE {whose} UNION SELECT head FROM verdicts WHERE {whose}
            UNION SELECT tail FROM verdicts WHERE {whose}
            UNION SELECT json_extract(detail, '$.to.entity') FROM corrections WHERE {whose}
            UNION SELECT new FROM merges WHERE old IN (SELECT entity FROM mentions WHERE {whose})"""
        return set(run(connection, query, ids=ids).scalars()) - {None}

    def is_elsewhere(name: str) -> bool:
        query = "SELECT 1 FROM articles WHERE id NOT IN :ids AND instr(text, :name)"
        return run(connection, query, ids=ids, name=name).first() is not None

    for source in run(connection, "SELECT DISTINCT source FROM answers").scalars().all():
        texts = run(connection, "SELECT text FROM articles WHERE id IN :ids", ids=ids).scalars().all()
        own, others = entities("article IN :ids"), entities("article NOT IN :ids")
        forget(connection, source, texts, is_elsewhere, own, others)


def erase_rows(connection: Connection, ids: Collection[str]) -> None:
    """The articles must be deleted already, which took them out of the index."""
    numbers = "SELECT number FROM catalogue WHERE article IN :ids"
    run(connection, f"DELETE FROM sketches WHERE number IN ({numbers})", ids=ids)
    sources = "SELECT source FROM catalogue WHERE article IN :ids"
    run(connection, f"DELETE FROM inbox WHERE state != 'waiting' AND source IN ({sources})", ids=ids)
    for table in ("verdicts", "corrections", "deletions", "mentions", "text_edges", "inbox", "catalogue"):
        run(connection, f"DELETE FROM {table} WHERE article IN :ids", ids=ids)
    run(connection, "DELETE FROM articles WHERE id IN :ids", ids=ids)
    for prefix in map(unknown_prefix, ids):
        # The id of an unknown entity spells its name. It stays only where other articles have taken it on.
        unused = """
            DELETE FROM merges WHERE instr(old, :prefix) AND old NOT IN (SELECT new FROM merges)
            AND NOT EXISTS (SELECT 1 FROM corrections WHERE instr(detail, old))"""
        while run(connection, unused, prefix=prefix).rowcount:
            pass
        run(connection, "DELETE FROM dismissals WHERE instr(one || other, :prefix)", prefix=prefix)
        orphaned = """
            DELETE FROM saved_searches WHERE EXISTS (
                SELECT 1 FROM json_tree(query)
                WHERE instr(atom, :prefix) AND atom NOT IN (SELECT new FROM merges))"""
        run(connection, orphaned, prefix=prefix)
    run(connection, f"DELETE FROM actions WHERE {IS_EMPTY}")
    # A deletion would only add markers to the index, and keep the words.
    run(connection, "INSERT INTO full_text (full_text) VALUES ('rebuild')")


def scrub(store: Store) -> None:
    """Rewrites the file without its free pages, and empties the write-ahead log."""
    with store.reading() as connection:
        connection.exec_driver_sql("VACUUM")
        if connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").one()[0]:
            raise NewspathError(
                f"The article is erased, but traces stay in {store.path} until the other program that is "
                "reading it has closed."
            )


def backups_holding(library: Path, ids: Collection[str]) -> list[Path]:
    """Copies beside the library that are named after it, as desk.sqlite.bak and desk.backup-1.sqlite are."""
    beside = library.parent.glob(f"{glob.escape(library.stem)}[.-]*")
    named = (
        p for p in beside if {"bak", "backup"} & set(p.name[len(library.stem) :].replace("-", ".").split("."))
    )
    # Those that Newspath made say whose they are, so desk-2.sqlite keeps its own.
    by_hand = [p for p in named if not (p.name.endswith(_LOGS) or BACKUP_NAME.fullmatch(p.name))]
    copies = [*(backup.path for backup in Backups(library).all()), *by_hand]
    return [path for path in copies if not _is_same(path, library) and _holds(path, ids)]


def _is_same(path: Path, library: Path) -> bool:
    return path.exists() and path.samefile(library)


def _holds(path: Path, ids: Collection[str]) -> bool:
    """By its bytes, which also finds an article in a damaged copy or in free pages."""
    for part in (path, Path(f"{path}-wal")):
        if part.is_file() and part.stat().st_size:
            with part.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
                if any(data.find(id_.encode()) >= 0 for id_ in ids):
                    return True
    return False
