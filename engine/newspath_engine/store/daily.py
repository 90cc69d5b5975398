"""Makes the daily backup on a thread of its own, for as long as a library is open."""

import logging
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from threading import Event, Thread

from newspath_engine.errors import NewspathError
from newspath_engine.store.backups import Backups
from newspath_engine.store.copying import Abandoned, connect, guard_like
from newspath_engine.store.troubles import BUSY, explaining_files

LOOK_SECONDS = 600
LARGE_BYTES = 300_000_000
"""Closing waits for the copy of a smaller library. A larger one is copied only if it stays open."""
_LARGE_DELAY_SECONDS = 30
_DAY, _HOUR = timedelta(days=1), timedelta(hours=1)


class DailyBackup:
    def __init__(self, backups: Backups) -> None:
        self._backups = backups
        self._closing, self._abandon = Event(), Event()
        self._trouble: NewspathError | None = None
        self._tell: Callable[[NewspathError], object] = _warn
        self._thread = Thread(target=self._run, daemon=True, name="daily backup")
        self._thread.start()

    def on_trouble(self, tell: Callable[[NewspathError], object]) -> None:
        """Hears, from any thread, why a backup failed, even if that has happened already."""
        self._tell = tell
        if self._trouble:
            tell(self._trouble)

    def close(self) -> None:
        self._closing.set()
        if self._is_large():
            self._abandon.set()
        self._thread.join()

    def _run(self) -> None:
        if self._is_large() and self._closing.wait(_LARGE_DELAY_SECONDS):
            return
        self._look()
        while not self._closing.wait(LOOK_SECONDS):
            self._look()

    def _look(self) -> None:
        backups = self._backups
        try:
            with suppress(Abandoned), explaining_files(backups.library):
                for backup in backups.all():
                    with suppress(OSError):
                        if backup.path.stat().st_mode & ~backups.library.stat().st_mode & 0o077:
                            guard_like(backup.path, backups.library)
                if self._is_due():
                    with backups.alone(wait=0):
                        if self._is_due():
                            backups.add("daily", self._abandon)
            self._trouble = None
        except NewspathError as error:
            if BUSY not in str(error) and not self._trouble:
                error.args = (f"Today's backup was not made: t{str(error)[1:]}",)
                self._trouble = error
                self._tell(error)

    def _is_due(self) -> bool:
        library, now = self._backups.library, datetime.now(UTC)
        if not library.exists():
            return False
        # A date in the future comes from a wrong clock, and must not put backups off until then.
        made = [b.made for b in self._backups.all() if b.kind != "replaced" and b.made < now + _HOUR]
        if made:
            changed = max(_changed(library), _changed(Path(f"{library}-wal")))
            return now - made[0] >= _DAY and changed > made[0].timestamp()
        with connect(library) as connection:
            first = connection.execute("SELECT added FROM articles ORDER BY rowid LIMIT 1").fetchone()
        return bool(first) and now - datetime.fromisoformat(first[0]) >= _HOUR

    def _is_large(self) -> bool:
        with suppress(OSError):
            return self._backups.library.stat().st_size > LARGE_BYTES
        return False


def _changed(path: Path) -> float:
    """Merely opening a library makes an empty log."""
    with suppress(FileNotFoundError):
        status = path.stat()
        return status.st_mtime if status.st_size else 0
    return 0


def _warn(error: NewspathError) -> None:
    logging.getLogger(__name__).warning("%s", error)
