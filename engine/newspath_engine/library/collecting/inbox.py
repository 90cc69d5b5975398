"""The queue of articles waiting to be added. It is kept in the library, so it resumes after a restart."""

import json
import logging
import os
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, Any

from sqlalchemy import Connection, Row

from newspath_engine.articles import Article, FeedEntry, IsAFeed, read_article, read_entry
from newspath_engine.errors import NewspathError
from newspath_engine.library.collecting.folders import expanded
from newspath_engine.linking.crowding import Crowded
from newspath_engine.linking.mention import article_id
from newspath_engine.store.sql import Page, paging, run, snapshot

if TYPE_CHECKING:
    from newspath_engine.library.library import Library

log = logging.getLogger(__name__)
_MOST_ATTEMPTS = 3
_ITEM = "id, source, title, state, message, ifnull(article, '')"


@dataclass(frozen=True)
class InboxItem:
    id: int
    source: str
    title: str
    state: str
    """waiting, added, duplicate, feed (its entries were queued) or failed."""
    message: str = ""
    """Why it failed, or the article's warnings, or what it is a copy of."""
    article: str = ""


@dataclass(frozen=True)
class InboxProgress:
    """Counts since the inbox was last cleared."""

    waiting: int = 0
    added: int = 0
    duplicate: int = 0
    feed: int = 0
    failed: int = 0

    @property
    def total(self) -> int:
        return sum(vars(self).values())


class Inbox:
    def __init__(self, library: "Library") -> None:
        self._library, self._store = library, library.store
        self._one_worker = Lock()

    def put(self, sources: Iterable[str | Path] | str | Path, first: bool = False) -> list[int]:
        """Queues files, folders, addresses and feeds, and returns the items' ids. `first` jumps the queue."""
        listed = [
            found
            for s in ([sources] if isinstance(sources, str | Path) else sources)
            for found in expanded(s)
        ]
        with self._store.writing() as connection:
            waiting = dict(run(connection, "SELECT source, id FROM inbox WHERE state = 'waiting'").all())
            ids = [waiting.get(source) or enqueue(connection, source) for source in dict.fromkeys(listed)]
        if first:
            self.hurry(ids)
        return ids

    def put_text(self, article: Article) -> int:
        """Queues pasted text, which exists nowhere else, at the front. Returns the item's id."""
        with self._store.writing() as connection:
            item = enqueue(connection, "Pasted text", article.title, json.dumps({"pasted": asdict(article)}))
            # By this id, erasing the article also finds its text in a backup's queue.
            statement = "UPDATE inbox SET article = :article WHERE id = :id"
            run(connection, statement, article=article_id(article), id=item)
        self.hurry([item])
        return item

    def hurry(self, ids: Iterable[int]) -> None:
        """Moves items to the front, as for the article that the analyst wants to read now."""
        statement = "UPDATE inbox SET urgency = (SELECT max(urgency) + 1 FROM inbox) WHERE id IN :ids"
        with self._store.writing() as connection:
            run(connection, statement, ids=ids)

    def work(self) -> Iterator[InboxItem]:
        """Adds one article at each step, until none waits. Stop iterating to pause."""
        return iter(self.work_one, None)

    def work_one(self) -> InboxItem | None:
        """Runs the models. It raises only for trouble that every item would have; the item then waits."""
        query = "SELECT * FROM inbox WHERE state = 'waiting' ORDER BY urgency DESC, id LIMIT 1"
        with self._one_worker:
            with self._store.reading() as connection:
                row = run(connection, query).first()
            if row is None:
                return None
            self._count_attempt(row.id, row.attempts + 1)
            try:
                item = self._attempt(row)
            except (NewspathError, KeyboardInterrupt):
                self._count_attempt(row.id, row.attempts)
                raise
            statement = """
                UPDATE inbox SET title = :title, state = :state, message = :message,
                    article = nullif(:article, ''), entry = iif(:state = 'failed', entry, NULL)
                WHERE id = :id"""
            with self._store.writing() as connection:
                run(connection, statement, **vars(item))
            return item

    def progress(self) -> InboxProgress:
        with self._store.reading() as connection:
            return InboxProgress(
                **dict(run(connection, "SELECT state, count(*) FROM inbox GROUP BY 1").all())
            )

    def items(self, state: str = "", offset: int = 0, limit: int | None = 50) -> Page[InboxItem]:
        chosen = "FROM inbox WHERE :state IN ('', state)"
        with snapshot(self._store) as connection:
            query = f"SELECT {_ITEM} {chosen} ORDER BY urgency DESC, id" + paging(offset, limit)
            found = tuple(InboxItem(*row) for row in run(connection, query, state=state))
            return Page(found, run(connection, f"SELECT count(*) {chosen}", state=state).scalar_one())

    def cancel(self, ids: Iterable[int] | None = None) -> int:
        """Drops the waiting items, or just these, and says how many. One already begun is finished."""
        chosen = "FROM inbox WHERE state = 'waiting' AND (:every OR id IN :ids)"
        values = {"every": ids is None, "ids": list(ids or ())}
        with self._store.writing() as connection:
            # A cancelled entry of a feed is offered again at its next refresh.
            run(
                connection,
                f"DELETE FROM feed_entries WHERE digest IN (SELECT json_extract(entry, '$.digest') {chosen})",
                **values,
            )
            return run(connection, f"DELETE {chosen}", **values).rowcount

    def retry(self) -> int:
        """Queues the failed items again."""
        statement = "UPDATE inbox SET state = 'waiting', message = '', attempts = 0 WHERE state = 'failed'"
        with self._store.writing() as connection:
            return run(connection, statement).rowcount

    def clear(self, failed: bool = True) -> None:
        """Forgets the finished items, with or without those that failed."""
        statement = "DELETE FROM inbox WHERE state != 'waiting' AND (:failed OR state != 'failed')"
        with self._store.writing() as connection:
            run(connection, statement, failed=failed)

    def _attempt(self, row: Row[Any]) -> InboxItem:
        item, holdings = InboxItem(row.id, row.source, row.title, "failed"), self._library.holdings
        if row.attempts >= _MOST_ATTEMPTS:
            return replace(
                item, message=f"Newspath stopped {_MOST_ATTEMPTS} times while adding {row.source}."
            )
        stored = json.loads(row.entry)
        try:
            try:
                article = _read(stored)
            except IsAFeed:
                feed = self._library.feeds.add(stored["source"])
                return replace(item, state="feed", title=feed.title, message=f"New entries: {feed.queued}.")
        except Exception as error:
            return replace(item, message=_cause(error, row.source))
        item = replace(item, title=article.title, article=article_id(article))
        if held := holdings.stored(item.article):
            return replace(
                item, state="duplicate", message=f"Already in the library as “{held.article.title}”."
            )
        try:
            holdings.add(article)
        except Crowded as error:
            return replace(item, article="", message=str(error))
        except NewspathError:
            raise
        except Exception as error:
            return replace(item, article="", message=_cause(error, row.source))
        copies = ["A near copy of an article in the library."] if holdings.copies(item.article) else []
        return replace(item, state="added", message=" ".join([*article.warnings, *copies]))

    def _count_attempt(self, item: int, attempts: int) -> None:
        """A file that brings the whole program down must not do so at every start."""
        with self._store.writing() as connection:
            run(
                connection, "UPDATE inbox SET attempts = :attempts WHERE id = :id", attempts=attempts, id=item
            )


def enqueue(connection: Connection, source: str, title: str = "", entry: str = "") -> int:
    # JSON keeps a file name that is not UTF-8, which a text column would not.
    entry = entry or json.dumps({"source": source})
    statement = "INSERT INTO inbox VALUES (NULL, :source, :title, '', 'waiting', :entry, 0, 0, NULL)"
    return run(connection, statement, source=source, title=title, entry=entry).lastrowid


def _read(entry: dict[str, Any]) -> Article:
    if pasted := entry.get("pasted"):
        sentences, warnings = tuple(map(tuple, pasted["sentences"])), tuple(pasted["warnings"])
        return replace(Article(**pasted), sentences=sentences, warnings=warnings)
    return read_entry(FeedEntry(**entry["fields"])) if "fields" in entry else read_article(entry["source"])


def _cause(error: Exception, source: str) -> str:
    if os.path.isdir(source):  # noqa: PTH112
        return f"The folder {source} holds no articles that can be read."
    if isinstance(error, NewspathError):
        return str(error)
    log.error("Adding %s failed", source, exc_info=error)
    return f"Something unexpected went wrong with {source} ({type(error).__name__})."
