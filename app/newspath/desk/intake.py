"""Brings articles in: one at once for reading, and many through the library's queue."""

import os
from collections.abc import Sequence

from PySide6.QtCore import QObject, QTimer, Signal

from newspath.captions import counted
from newspath.desk.jobs import Latest, ignore
from newspath.desk.reading import Reading
from newspath_engine import Article, InboxItem, InboxProgress, Library, Subscription, read_article
from newspath_engine.articles import IsAFeed

_YIELD_MS = 4000


class Intake(QObject):
    progressed = Signal()

    def __init__(self, reading: Reading) -> None:
        super().__init__(reading)
        self.progress, self.paused = InboxProgress(), False
        self._reading, self._desk = reading, reading.desk
        self._input, self._queue, self._feeds = (self._desk.new_lane() for _ in range(3))
        self._counting = Latest(self._desk.reads, self)
        self._awaited: dict[int, int] = {}
        self._yielding = QTimer(self, singleShot=True, interval=_YIELD_MS)
        self._yielding.timeout.connect(self._step)
        self._desk.thinking.idle.connect(self._step)

    def start(self, sources: Sequence[str]) -> None:
        """Opens these, and resumes whatever an earlier run left in the queue."""
        self.open(sources)
        # Behind the articles, so that their text is on screen before torch is imported.
        self._input.run(ignore, self._warm_up)

    def open(self, sources: Sequence[str]) -> None:
        """The first is shown, unless it is a folder or a feed. The rest wait their turn."""

        def read(_: Library) -> Article | None:
            try:
                return None if os.path.isdir(sources[0]) else read_article(sources[0])  # noqa: PTH112
            except IsAFeed:
                return None
            finally:
                self._desk.working.emit("input", "", -1)

        def arrived(article: Article | None) -> None:
            if article:
                self._reading.add(article, ticket)
            else:
                self._desk.go.inbox.emit()
            self.put(sources[bool(article) :])

        def failed(sentence: str) -> None:
            self._desk.refused.emit(sentence)
            self.put(sources if len(sources) > 1 else [])

        if sources:
            ticket = self._reading.ticket()
            self._desk.working.emit("input", "Opening…", -1)
            self._input.run(read, arrived, failed)

    def put(self, sources: Sequence[str]) -> None:
        def fill(library: Library) -> None:
            _forget_finished(library)
            library.inbox.put(sources)

        if sources:
            self._input.run(fill, lambda _: self.resume())

    def read_next(self, item: InboxItem) -> None:
        """Moves a waiting item to the front, and opens it when it has been read."""
        self._awaited = {item.id: self._reading.ticket()}
        self._desk.told.emit("That article is next, and opens when it has been read.")
        self._desk.writes.run(lambda library: library.inbox.hurry([item.id]), lambda _: self.resume())

    def make_way(self) -> None:
        """After a click another usually follows, and should find the models free."""
        self._yielding.start()

    def pause(self) -> None:
        self.paused = True
        self._announce()

    def resume(self) -> None:
        self.paused = False
        self.count()

    def cancel(self, ids: Sequence[int] | None = None) -> None:
        def cancelled(number: int) -> None:
            self._desk.told.emit(f"Took {counted(number, 'item')} off the queue.")
            self.count()

        self._desk.writes.run(lambda library: library.inbox.cancel(ids), cancelled)

    def retry(self) -> None:
        self._desk.writes.run(lambda library: library.inbox.retry(), lambda _: self.resume())

    def clear(self) -> None:
        self._desk.writes.run(lambda library: library.inbox.clear(), lambda _: self.count())

    def refresh_feeds(self) -> None:
        def refreshed(feeds: list[Subscription]) -> None:
            new = counted(sum(feed.queued for feed in feeds), "new article")
            failed = sum(bool(feed.trouble) for feed in feeds)
            line = f"Found {new}." + (f" {counted(failed, 'feed')} could not be read." if failed else "")
            self._desk.told.emit(line if feeds else "You follow no feeds yet.")
            self._desk.grew.emit()
            self.resume()

        def fetch(library: Library) -> list[Subscription]:
            self._desk.working.emit("feeds", "Refreshing the feeds…", -1)
            try:
                _forget_finished(library)
                return library.feeds.refresh()
            finally:
                self._desk.working.emit("feeds", "", -1)

        self._feeds.run(fetch, refreshed)

    def count(self) -> None:
        self._counting.run(lambda library: library.inbox.progress(), self._counted)

    def _warm_up(self, _: object) -> None:
        self._desk.thinking.run(self._desk.with_models("", ignore))
        self.count()

    def _counted(self, progress: InboxProgress) -> None:
        ended = self.progress.waiting and not progress.waiting and progress.total
        self.progress = progress
        if ended and progress.failed:
            self._desk.told.emit(
                f"{counted(progress.failed, 'item')} could not be added; the Inbox says why."
            )
        self._announce()
        self._step()

    def _announce(self) -> None:
        total, done = self.progress.total, self.progress.total - self.progress.waiting
        doing = f"Adding {done + 1:,} of {total:,}" if self.progress.waiting and not self.paused else ""
        self._desk.working.emit("queue", doing, done / max(total, 1))
        self.progressed.emit()

    def _step(self) -> None:
        """One article at a time, and only while the article being read needs nothing."""
        in_the_way = self._desk.thinking.busy or self._yielding.isActive()
        if self.progress.waiting and not (self.paused or self._queue.busy or in_the_way):
            job = self._desk.with_models("", lambda library: library.inbox.work_one())
            self._queue.run(job, self._stepped, self._stalled)

    def _stepped(self, item: InboxItem | None) -> None:
        if item and (ticket := self._awaited.pop(item.id, 0)):
            if item.article:
                self._reading.open_stored(item.article, ticket=ticket)
            else:
                self._desk.refused.emit(item.message)
        self._desk.grew.emit()
        self.count()

    def _stalled(self, sentence: str) -> None:
        self._desk.refused.emit(f"The queue is paused. {sentence}")
        self.pause()


def _forget_finished(library: Library) -> None:
    """A new batch counts from one. Failures stay until the analyst has seen to them."""
    if not library.inbox.progress().waiting:
        library.inbox.clear(failed=False)
