"""Copies a library as it stood at one moment, while others go on writing to it."""

import os
import re
import shutil
import sqlite3
import stat
from contextlib import closing, suppress
from pathlib import Path, PurePath
from threading import Event

from newspath_engine.errors import NewspathError
from newspath_engine.store.formats import format_of
from newspath_engine.store.troubles import DAMAGED, UnusableLibrary, code_of

WAIT_SECONDS = 20
LOGS = ("-wal", "-shm", "-journal")
"""The endings of the files that SQLite keeps beside a database."""
_PAGES_AT_ONCE = 2000
_SPARE_BYTES = 50_000_000


class Abandoned(Exception):
    pass


def address_of(path: PurePath) -> str:
    """SQLite takes a Windows share's server only as part of the path."""
    return re.sub("^file://(?!/)", "file:////", path.as_uri())


def connect(path: Path, wait: float = WAIT_SECONDS) -> closing[sqlite3.Connection]:
    """Never creates the file."""
    address = f"{address_of(path.absolute())}?mode=rw"
    return closing(sqlite3.connect(address, wait, isolation_level=None, uri=True))


def copy_checked(source: Path, target: Path, abandon: Event | None = None) -> None:
    """`target` ends up whole, sound and on disk, or absent."""

    def abandoned() -> bool:
        return bool(abandon and abandon.is_set())

    def go_on(*_: int) -> None:
        if abandoned():
            raise Abandoned

    try:
        with connect(source) as original:
            # One read transaction for all steps: a write between two would start the copy again.
            original.execute("BEGIN")
            if format_of(original, source) is None:
                raise UnusableLibrary(source, DAMAGED)
            (size,) = original.execute(
                "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
            ).fetchone()
            _need_room(target.parent, size)
            target.touch(0o600, exist_ok=False)
            with connect(target) as copy:
                copy.execute("PRAGMA journal_mode = OFF")
                original.backup(copy, pages=_PAGES_AT_ONCE, progress=go_on)
        with connect(target) as copy:
            # One file, with nothing beside it when it is read.
            copy.execute("PRAGMA journal_mode = DELETE")
            copy.set_progress_handler(abandoned, 1_000_000)
            if copy.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise UnusableLibrary(source, DAMAGED)
        with target.open("r+b") as file:
            os.fsync(file.fileno())
    except BaseException as error:
        remove(target)
        if isinstance(error, sqlite3.Error) and code_of(error) == sqlite3.SQLITE_INTERRUPT:
            raise Abandoned from error
        raise


def guard_like(copy: Path, library: Path) -> None:
    """Whoever cannot read the library cannot read the copy."""
    model = library.stat()
    if hasattr(os, "chown"):
        with suppress(PermissionError):
            os.chown(copy, -1, model.st_gid)
            os.chown(copy, model.st_uid, -1)
    shared = 0o066 if copy.stat().st_gid == model.st_gid else 0
    copy.chmod(0o600 | stat.S_IMODE(model.st_mode) & shared)


def make_folder_for(library: Path) -> None:
    """A new one is closed to other users."""
    try:
        library.parent.mkdir(0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise NewspathError(f"The folder for the library {library} cannot be created.") from error


def remove(path: Path) -> None:
    for ending in (*LOGS, ""):
        Path(f"{path}{ending}").unlink(missing_ok=True)


def sync_names(folder: Path) -> None:
    """Windows has no way to, and no need."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def _need_room(folder: Path, size: int) -> None:
    """A backup must not take the space that the next verdict needs."""
    lacking = size + _SPARE_BYTES - shutil.disk_usage(folder).free
    if lacking > 0:
        raise NewspathError(
            f"The disk is too full for a copy of the library; free {lacking // 10**6 + 1:,} MB in {folder}."
        )
