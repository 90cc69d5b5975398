"""Opens the library file and hands out its transactions."""

import json
import sqlite3
import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from threading import Lock

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import URL, Connection, Select, create_engine, event, func, inspect, select
from sqlalchemy.exc import DatabaseError, OperationalError

from newspath_engine.errors import NewspathError

_APPLICATION_ID = int.from_bytes(b"NwsP")
_BUSY_SECONDS = 20
_TROUBLES = {
    sqlite3.SQLITE_BUSY: "is busy in another program; try again when that has finished",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened",
    sqlite3.SQLITE_CORRUPT: "is damaged",
    sqlite3.SQLITE_FULL: "cannot grow because the disk is full",
    sqlite3.SQLITE_IOERR: "cannot be read or written",
    sqlite3.SQLITE_NOTADB: "is not a Newspath library",
    sqlite3.SQLITE_READONLY: "is read-only",
}


def among(values: Collection[str]) -> Select:
    """A subquery for IN that takes any number of values as one parameter."""
    return select(func.json_each(json.dumps(list(values))).table_valued("value").c.value)


def _code(error: Exception) -> int:
    return getattr(getattr(error, "orig", error), "sqlite_errorcode", 0) & 0xFF


def _begin(connection: Connection) -> None:
    """Tries often: SQLite's own wait backs off, and would miss the short gaps in another program's import."""
    deadline = time.monotonic() + _BUSY_SECONDS
    connection.exec_driver_sql("PRAGMA busy_timeout = 3")
    try:
        while True:
            try:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
                return
            except OperationalError as error:
                if _code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
    finally:
        connection.exec_driver_sql(f"PRAGMA busy_timeout = {1000 * _BUSY_SECONDS}")


class Store:
    """Safe to share between threads: each transaction has a connection to itself."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._one_writer = Lock()
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise NewspathError(f"The folder for the library {path} cannot be created.") from error
        # The driver's own transactions would leave schema changes out, so we begin them ourselves.
        self._engine = create_engine(
            URL.create("sqlite", database=str(path)),
            connect_args={"timeout": _BUSY_SECONDS, "isolation_level": None},
        )
        event.listen(self._engine, "connect", lambda raw, _: raw.execute("PRAGMA foreign_keys = ON"))
        try:
            self._migrate()
        except NewspathError:
            self.close()
            raise

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        try:
            with self._engine.connect() as connection:
                yield connection
        except (DatabaseError, sqlite3.DatabaseError) as error:
            trouble = _TROUBLES.get(_code(error))
            if trouble is None:
                raise
            raise NewspathError(f"The file {self.path} {trouble}.") from error

    @contextmanager
    def writing(self, through: Connection | None = None) -> Iterator[Connection]:
        """All of it is on disk when the block ends, or none of it."""
        with self._one_writer, nullcontext(through) if through else self.reading() as connection:
            _begin(connection)
            try:
                yield connection
                connection.commit()
            finally:
                connection.rollback()

    def close(self) -> None:
        self._engine.dispose()

    def _migrate(self) -> None:
        config = Config()
        config.set_main_option(
            "script_location", str(Path(__file__).parent / "migrations").replace("%", "%%")
        )
        scripts = ScriptDirectory.from_config(config)
        with self.reading() as connection:
            connection.exec_driver_sql("BEGIN")
            ours = connection.exec_driver_sql("PRAGMA application_id").scalar() == _APPLICATION_ID
            if not ours and inspect(connection).get_table_names():
                raise NewspathError(f"The file {self.path} is not a Newspath library.")
            revision = MigrationContext.configure(connection).get_current_revision()
        if revision == scripts.get_current_head():
            return
        if revision and revision not in {script.revision for script in scripts.walk_revisions()}:
            raise NewspathError(f"The library {self.path} was made by a newer Newspath; upgrade to open it.")
        with self.reading() as connection:
            connection.exec_driver_sql("PRAGMA journal_mode = WAL")
        with self.writing() as connection:
            connection.exec_driver_sql(f"PRAGMA application_id = {_APPLICATION_ID}")
            config.attributes["connection"] = connection
            command.upgrade(config, "head")
