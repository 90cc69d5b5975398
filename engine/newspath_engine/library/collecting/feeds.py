"""The feeds that the analyst follows. They are fetched only on request."""

import json
from dataclasses import asdict, dataclass
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING

from newspath_engine.articles import read_feed
from newspath_engine.errors import NewspathError
from newspath_engine.library.collecting.folders import absolute
from newspath_engine.library.collecting.inbox import enqueue
from newspath_engine.store.sql import run, timestamp

if TYPE_CHECKING:
    from newspath_engine.library.library import Library


@dataclass(frozen=True)
class Subscription:
    address: str
    title: str
    refreshed: str
    trouble: str = ""
    """Why the last refresh failed."""
    queued: int = 0
    """The new entries that this refresh put in the inbox."""


class Feeds:
    def __init__(self, library: "Library") -> None:
        self._store = library.store

    def all(self) -> list[Subscription]:
        with self._store.reading() as connection:
            return [Subscription(*row) for row in run(connection, "SELECT * FROM feeds ORDER BY title")]

    def add(self, source: str | Path) -> Subscription:
        """Follows a feed, and queues the entries that were not seen before."""
        address = absolute(source)
        feed, refreshed, queued = read_feed(address), timestamp(), 0
        with self._store.writing() as connection:
            statement = "REPLACE INTO feeds VALUES (:address, :title, :refreshed, '')"
            run(connection, statement, address=address, title=feed.title, refreshed=refreshed)
            for entry in feed.entries:
                digest = sha256(json.dumps([address, entry.id]).encode()).hexdigest()[:32]
                if run(connection, "INSERT OR IGNORE INTO feed_entries VALUES (:d)", d=digest).rowcount:
                    stored = json.dumps({"digest": digest, "fields": asdict(entry)})
                    enqueue(connection, entry.address or address, entry.title, stored)
                    queued += 1
        return Subscription(address, feed.title, refreshed, queued=queued)

    def refresh(self) -> list[Subscription]:
        """A feed that fails keeps its cause in `trouble`, and stops no other."""
        return [self._refreshed(feed) for feed in self.all()]

    def remove(self, source: str | Path) -> None:
        """Its articles stay."""
        with self._store.writing() as connection:
            if not run(connection, "DELETE FROM feeds WHERE address = :a", a=absolute(source)).rowcount:
                raise NewspathError(f"{source} is not among the feeds.")

    def _refreshed(self, feed: Subscription) -> Subscription:
        try:
            return self.add(feed.address)
        except NewspathError as error:
            with self._store.writing() as connection:
                run(
                    connection,
                    "UPDATE feeds SET trouble = :t WHERE address = :a",
                    t=str(error),
                    a=feed.address,
                )
            return Subscription(feed.address, feed.title, feed.refreshed, str(error))
