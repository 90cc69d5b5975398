"""Opens the library file and hands out its transactions."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from pathlib import Path
from threading import Lock
from typing import Any, cast

from alembic import command
from sqlalchemy import URL, Connection, create_engine, event
from sqlalchemy.exc import OperationalError

from newspath_engine.errors import NewspathError
from newspath_engine.store.backups import Backups
from newspath_engine.store.copying import make_folder_for
from newspath_engine.store.formats import APPLICATION_ID, format_of, known_formats, migrations
from newspath_engine.store.troubles import DAMAGED, UnusableLibrary, code_of, explaining

_BUSY_SECONDS = 20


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
                if code_of(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
    finally:
        connection.exec_driver_sql(f"PRAGMA busy_timeout = {1000 * _BUSY_SECONDS}")


class Store:
    """Safe to share between threads: each transaction has a connection to itself."""

    def __init__(self, path: Path, is_backup: bool = False) -> None:
        self.path, self._is_backup = path, is_backup
        self._one_writer = Lock()
        make_folder_for(path)
        # The driver's own transactions would leave schema changes out, so we begin them ourselves.
        self._engine = create_engine(
            URL.create("sqlite", database=str(path)),
            connect_args={"timeout": _BUSY_SECONDS, "isolation_level": None},
            hide_parameters=True,  # A traceback must not quote an article.
        )
        event.listen(self._engine, "connect", lambda raw, _: raw.execute("PRAGMA foreign_keys = ON"))
        try:
            self._migrate()
        except NewspathError:
            self.close()
            raise

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with explaining(self.path), self._engine.connect() as connection:
            yield connection

    def rows(self, query: str, *values: object) -> list[Any]:
        """One read, as plain tuples. For a small one, SQLAlchemy's result costs more than SQLite's work."""
        with explaining(self.path), closing(self._engine.raw_connection()) as connection:
            return list(connection.cursor().execute(query, values).fetchall())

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
        backups = Backups(self.path)
        # Left to SQLite, a library that was cut down to nothing would start again as a new one.
        if self.path.is_file() and not self.path.stat().st_size and backups.all():
            raise UnusableLibrary(self.path, DAMAGED)
        with self.reading() as connection:
            connection.exec_driver_sql("BEGIN")
            is_current = self._format(connection) == known_formats()[0]
        # A copy comes without a write-ahead log, and its readers would hold up its writers.
        if not is_current or (os.access(self.path, os.W_OK) and os.access(self.path.parent, os.W_OK)):
            with self.reading() as connection:
                connection.exec_driver_sql("PRAGMA journal_mode = WAL")
        if is_current:
            return
        with self.writing() as connection:
            # Asked again under the lock: another program may have got here first, or written since.
            found = self._format(connection)
            if found not in (None, known_formats()[0]) and not self._is_backup:
                with backups.alone():
                    backups.add("upgrade")
            connection.exec_driver_sql(f"PRAGMA application_id = {APPLICATION_ID}")
            config = migrations()
            config.attributes["connection"] = connection
            command.upgrade(config, "head")

    def _format(self, connection: Connection) -> str | None:
        return format_of(cast(sqlite3.Connection, connection.connection.driver_connection), self.path)
