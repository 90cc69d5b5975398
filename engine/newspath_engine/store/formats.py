"""Which format a library file has, and the migrations that lead to the current one."""

from functools import cache
from pathlib import Path
from sqlite3 import Connection

from alembic.config import Config
from alembic.script import ScriptDirectory

from newspath_engine.store.troubles import DAMAGED, FOREIGN, UnusableLibrary

APPLICATION_ID = int.from_bytes(b"NwsP")


def migrations() -> Config:
    config = Config()
    config.set_main_option("script_location", str(Path(__file__).parent / "migrations").replace("%", "%%"))
    return config


@cache
def known_formats() -> tuple[str, ...]:
    """The current one first."""
    return tuple(script.revision for script in ScriptDirectory.from_config(migrations()).walk_revisions())


def format_of(connection: Connection, path: Path) -> str | None:
    """None for a database that is still empty. Call it inside a transaction."""
    (owner,) = connection.execute("PRAGMA application_id").fetchone()
    names = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
    # SQLite takes a file of one byte for an empty database.
    if not (owner or names) and path.stat().st_size != 1:
        return None
    if owner != APPLICATION_ID:
        raise UnusableLibrary(path, FOREIGN)
    row = "alembic_version" in names and connection.execute("SELECT * FROM alembic_version").fetchone()
    if not row:
        raise UnusableLibrary(path, DAMAGED)
    if row[0] not in known_formats():
        raise UnusableLibrary(path, "was made by a newer Newspath; upgrade to open it")
    return str(row[0])
