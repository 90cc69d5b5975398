"""One window for each library: a second `newspath FILE` hands its files to the first, and ends."""

import hashlib
import json
import os
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, QLockFile, QObject, QSysInfo, Signal

_ANSWER_SECONDS = 10


class Doorbell(QObject):
    """Whoever holds the folder's lock has the window, and takes the notes that others leave there."""

    rung = Signal(list)

    def __init__(self, settings: Path, library: str) -> None:
        super().__init__()
        # A window on another screen or machine would be of no use.
        screen = [QSysInfo.machineHostName(), os.environ.get("DISPLAY"), os.environ.get("WAYLAND_DISPLAY")]
        key = json.dumps([library and str(Path(library).expanduser().resolve()), *screen])
        self._folder = settings / "windows" / hashlib.sha256(key.encode()).hexdigest()[:16]
        self._lock, self._watcher = QLockFile(str(self._folder / "lock")), QFileSystemWatcher(self)
        self._lock.setStaleLockTime(0)
        self._watcher.directoryChanged.connect(self._take_notes)

    def hand_over(self, sources: Sequence[str]) -> bool:
        """Whether an open window took them. If none answers, the caller opens its own."""
        note = self._folder / f"{os.getpid()}.json"
        with suppress(OSError):
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            if self._lock.tryLock(0):
                return False
            draft = note.with_suffix(".draft")
            draft.write_text(json.dumps([_anchored(source) for source in sources]))
            draft.replace(note)
            deadline = time.monotonic() + _ANSWER_SECONDS
            while note.exists() and time.monotonic() < deadline and not self._lock.tryLock(0):
                time.sleep(0.02)
            if not note.exists():
                return True
            note.unlink()
        return False

    def listen(self) -> None:
        if self._lock.isLocked():
            self._watcher.addPath(str(self._folder))
            self._take_notes()

    def leave(self) -> None:
        self._lock.unlock()

    def _take_notes(self) -> None:
        for note in sorted(self._folder.glob("*.json")):
            with suppress(OSError, ValueError):
                sources = note.read_text()
                note.unlink()
                self.rung.emit(json.loads(sources))


def _anchored(source: str) -> str:
    """The open window has a working folder of its own."""
    return source if "://" in source else str(Path(source).absolute())
