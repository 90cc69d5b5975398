"""Keeps the open article's Story from one click to the next."""

import sqlite3
from threading import Lock

from newspath_engine.context.story import Story
from newspath_engine.inference.analysis import Analysis
from newspath_engine.library.reading.knowledge import JudgedGraph
from newspath_engine.store.database import Store


class Stories:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._lock = Lock()
        self._watcher: sqlite3.Connection | None = None
        self._latest: tuple[int, Story] | None = None

    def version(self) -> int:
        """Changes whenever any thread or program has written to the library."""
        with self._lock:
            # SQLite counts only other connections' commits, so this one never writes.
            self._watcher = self._watcher or sqlite3.connect(self._store.path, check_same_thread=False)
            return int(self._watcher.execute("PRAGMA data_version").fetchone()[0])

    def knowledge(self, analysis: Analysis) -> JudgedGraph:
        return JudgedGraph(self._store, analysis.id)

    def of(self, analysis: Analysis) -> Story:
        version, latest = self.version(), self._latest
        if latest is None or latest[0] != version or latest[1].analysis is not analysis:
            latest = self._latest = version, Story(analysis, self.knowledge(analysis))
        return latest[1]

    def close(self) -> None:
        with self._lock:
            if self._watcher:
                self._watcher.close()
            self._watcher = self._latest = None
