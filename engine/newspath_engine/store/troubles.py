"""What goes wrong with a library file, as one sentence each."""

import errno
import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from sqlalchemy.exc import DatabaseError

from newspath_engine.errors import NewspathError

BUSY = "is busy in another program; try again when that has finished"
DAMAGED = "is damaged"
FOREIGN = "is not a Newspath library"
_FULL = "cannot grow because the disk is full"
_UNWRITTEN = "cannot be read or written; the disk may be full or failing"
_CAUSES = {
    sqlite3.SQLITE_BUSY: BUSY,
    sqlite3.SQLITE_CANTOPEN: "cannot be opened",
    sqlite3.SQLITE_CORRUPT: DAMAGED,
    sqlite3.SQLITE_FULL: _FULL,
    sqlite3.SQLITE_IOERR: _UNWRITTEN,
    sqlite3.SQLITE_NOTADB: FOREIGN,
    sqlite3.SQLITE_READONLY: "is read-only",
}
_NO_ROOM = 100_000


class UnusableLibrary(NewspathError):
    """Damaged, newer or no library at all: trying again will not help, but a backup may."""

    def __init__(self, path: Path, cause: str) -> None:
        super().__init__(f"The file {path} {cause}.")
        self.path = path


def code_of(error: Exception) -> int:
    return getattr(getattr(error, "orig", error), "sqlite_errorcode", 0) & 0xFF


@contextmanager
def explaining(path: Path) -> Iterator[None]:
    """Turns SQLite's errors about the file into refusals. Those about our SQL stay bugs."""
    try:
        yield
    except (DatabaseError, sqlite3.DatabaseError) as error:
        garbled_header = str(getattr(error, "orig", error)) == "unsupported file format"
        cause = DAMAGED if garbled_header else _CAUSES.get(code_of(error))
        if cause is None:
            raise
        if cause in (DAMAGED, FOREIGN):
            raise UnusableLibrary(path, cause) from error
        raise NewspathError(f"The file {path} {cause if cause == BUSY else _nearer(path, cause)}.") from error


@contextmanager
def explaining_files(path: Path) -> Iterator[None]:
    """For work on the files beside a library."""
    try:
        with explaining(path):
            yield
    except OSError as error:
        cause = _FULL if error.errno in (errno.ENOSPC, errno.EDQUOT) else _nearer(path, _UNWRITTEN)
        raise NewspathError(f"The file {path} {cause}.") from error


def _nearer(path: Path, cause: str) -> str:
    """SQLite blames the library when it cannot make its own files beside it."""
    folder = path.resolve().parent
    with suppress(OSError):
        if not os.access(folder, os.W_OK) and folder.exists():
            return "is in a read-only folder; use a folder that you can write to"
        if shutil.disk_usage(folder).free < _NO_ROOM:
            return _FULL
    return cause
