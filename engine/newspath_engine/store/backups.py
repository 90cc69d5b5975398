"""Copies of a library, kept beside it: making, listing, rotating and restoring them."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from threading import Event

from filelock import FileLock, Timeout

from newspath_engine.errors import NewspathError
from newspath_engine.store.copying import (
    LOGS,
    WAIT_SECONDS,
    connect,
    copy_checked,
    guard_like,
    remove,
    sync_names,
)
from newspath_engine.store.troubles import BUSY, UnusableLibrary, code_of, explaining, explaining_files

REASONS = {
    "daily": "daily",
    "upgrade": "before an upgrade",
    "manual": "made by you",
    "replaced": "replaced by a restore",
}
KEPT = {"daily": 7, "upgrade": 2}
"""Other kinds stay until the user deletes them."""
BUDGET_BYTES = 1_000_000_000
_NAME = re.compile(rf"(?P<library>.+)\.(?P<made>\d{{8}}-\d{{6}})\.(?P<kind>{'|'.join(REASONS)})\.backup")
_BY_HAND = re.compile(r"(?:[ ._-].*)?[ ._-](?:bak|backup)(?![a-z])", re.I)
_STAMP = "%Y%m%d-%H%M%S"


@dataclass(frozen=True)
class Backup:
    path: Path
    made: datetime
    kind: str
    """daily, upgrade, manual or replaced."""
    size: int

    @property
    def id(self) -> str:
        return self.made.strftime(_STAMP)

    @property
    def reason(self) -> str:
        return REASONS[self.kind]

    def contents(self) -> tuple[int, int] | None:
        """How many articles and verdicts were ever put in it; None if it cannot be read."""
        query = "SELECT (SELECT count(*) FROM articles), (SELECT count(*) FROM verdicts)"
        with suppress(sqlite3.DatabaseError), connect(self.path, 1) as connection:
            articles, verdicts = connection.execute(query).fetchone()
            return articles, verdicts
        return None


class Backups:
    """It takes a path and not a Library, so that it serves one that no longer opens."""

    def __init__(self, library: str | Path) -> None:
        self.library = Path(library).expanduser().resolve()
        # Whatever has this name is deleted, so it must be none that a user would choose.
        self._unfinished = Path(f"{self.library}-newspath-unfinished")

    def all(self) -> list[Backup]:
        """Newest first."""
        found = []
        for path in self.library.parent.glob("*.backup"):
            if (name := _NAME.fullmatch(path.name)) and name["library"] == self.library.name:
                with suppress(FileNotFoundError, ValueError):
                    made = datetime.strptime(name["made"], _STAMP).replace(tzinfo=UTC)
                    found.append(Backup(path, made, name["kind"], path.stat().st_size))
        return sorted(found, key=lambda backup: backup.made, reverse=True)

    def made_by_hand(self) -> list[Path]:
        """Copies beside the library and named after it, as desk.sqlite.bak and desk backup-1.sqlite are."""
        stem = self.library.stem
        beside = [p for p in self.library.parent.iterdir() if p.name.startswith(stem) and p.is_file()]
        copies = [p for p in beside if _BY_HAND.match(p.name, len(stem)) and not p.samefile(self.library)]
        # desk-2.sqlite.bak belongs to desk-2.sqlite, and those that Newspath made say whose they are.
        others = {p.stem for p in beside if p.suffix == self.library.suffix and p not in copies} - {stem}
        own = (path for path in copies if not path.name.startswith(tuple(others)))
        return [path for path in own if not (path.name.endswith(LOGS) or _NAME.fullmatch(path.name))]

    def make(self) -> Backup:
        with self.alone():
            return self.add("manual")

    def restore(self, backup: Backup | str | Path) -> Backup | None:
        """Takes an id or a file too. The library must be closed; what it was comes back as a new backup."""
        source = self._file_of(backup)
        with self.alone():
            with explaining(source):
                copy_checked(source, self._unfinished)
            with connect(self._unfinished) as connection:
                connection.execute("PRAGMA journal_mode = WAL")
            self._need_closed()
            self._keep_services_off()
            replaced = self._free_name("replaced") if self.library.exists() else None
            guard_like(self._unfinished, self.library if replaced else source)
            # A log that stayed behind would be played into the restored file.
            for ending in ("-wal", "-journal", ""):
                if replaced and (part := Path(f"{self.library}{ending}")).exists():
                    part.rename(f"{replaced}{ending}")
            remove(self.library)
            self._unfinished.rename(self.library)
            sync_names(self.library.parent)
            return next((each for each in self.all() if each.path == replaced), None)

    @contextmanager
    def alone(self, wait: float = 3 * WAIT_SECONDS) -> Iterator[Path]:
        """Meanwhile no other thread or program makes, restores or cleans a backup. Gives a scratch file."""
        with explaining_files(self.library):
            try:
                lock = FileLock(f"{self.library}-copy-lock").acquire(wait)
            except Timeout as error:
                raise NewspathError(f"The file {self.library} {BUSY}.") from error
            with lock:
                remove(self._unfinished)
                try:
                    yield self._unfinished
                finally:
                    remove(self._unfinished)

    def add(self, kind: str, abandon: Event | None = None) -> Backup:
        """Call it when `alone`. Older backups go only once this one has proved sound."""
        copy_checked(self.library, self._unfinished, abandon)
        guard_like(self._unfinished, self.library)
        path = self._unfinished.rename(self._free_name(kind))
        sync_names(self.library.parent)
        held = self.all()
        new = next(each for each in held if each.path == path)
        # The new one counts as the newest even if the clock was set back.
        self._rotate([new, *(each for each in held if each != new)])
        return new

    def _rotate(self, newest_first: list[Backup]) -> None:
        used, counts = 0, dict.fromkeys(KEPT, 0)
        for backup in (each for each in newest_first if each.kind in KEPT):
            counts[backup.kind] += 1
            used += backup.size
            if counts[backup.kind] > (KEPT[backup.kind] if used <= BUDGET_BYTES else 1):
                remove(backup.path)
                used -= backup.size

    def _free_name(self, kind: str) -> Path:
        """Several within a second get the seconds that follow, so that ids differ and stay in order."""
        now = datetime.now(UTC)
        taken = [backup.made for backup in self.all() if backup.made < now + timedelta(minutes=10)]
        moment = max([now, *(made + timedelta(seconds=1) for made in taken)])
        return Path(f"{self.library}.{moment.strftime(_STAMP)}.{kind}.backup")

    def _file_of(self, backup: Backup | str | Path) -> Path:
        given = backup.path if isinstance(backup, Backup) else Path(backup).expanduser()
        path = next((each.path for each in self.all() if backup in (each.id, each.path.name)), given)
        if not path.is_file():
            raise NewspathError(f"There is no backup '{given}'; give an id from the list, or a file.")
        return path

    def _keep_services_off(self) -> None:
        """Going back must not send names to a service that the user has since turned off, or never chose."""
        # A damaged library cannot tell, and the first format had no services.
        with suppress(sqlite3.DatabaseError), connect(self.library, 1) as present:
            on = [digest for (digest,) in present.execute("SELECT digest FROM sources WHERE asked")]
            places = ", ".join("?" * len(on))
            with connect(self._unfinished) as copy:
                copy.execute(f"UPDATE sources SET asked = 0 WHERE digest NOT IN ({places})", on)

    def _need_closed(self) -> None:
        """A program that kept the old file open would go on writing verdicts into it."""
        if not self.library.exists():
            return
        with suppress(UnusableLibrary), explaining(self.library):
            try:
                with connect(self.library, 1) as connection:
                    connection.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK")
            except sqlite3.OperationalError as error:
                if code_of(error) == sqlite3.SQLITE_BUSY:
                    raise NewspathError(
                        f"The library {self.library} is open in a window or a program; close that first."
                    ) from error
                raise
