"""Brings articles in: one at once for reading, and many through the library's queue."""

from collections.abc import Sequence
from concurrent.futures import Future

from PySide6.QtCore import QObject, QTimer, Signal

from newspath.captions import counted
from newspath.desk.first_article import first_article
from newspath.desk.jobs import Latest, ignore
from newspath.desk.reading import Reading
from newspath_engine import Article, InboxItem, InboxProgress, Library, Subscription, article_from_text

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
        for lane in (self._desk.thinking, self._desk.clicks):
            lane.idle.connect(self._step)

    def start(self, sources: Sequence[str], first: Future[Article | None] | None) -> None:
        """Opens these, and resumes whatever an earlier run left in the queue."""
        self.open(sources, first)
        # Behind the articles, so that their text is on screen before torch is imported.
        self._input.run(ignore, self._warm_up)

    def open(self, sources: Sequence[str], first: Future[Article | None] | None = None) -> None:
        """The first is shown, unless it is a folder or a feed. The rest wait their turn."""

        def read() -> Article | None:
            with self._desk.saying("Opening…"):
                return first.result() if first else first_article(sources[0])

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
            if first and first.done() and not first.exception():
                arrived(first.result())  # Its text is on screen, and must not blink.
            else:
                self._input.run_alone(read, arrived, failed)

    def paste(self, text: str) -> None:
        """The text exists nowhere else, so it waits in the queue, on disk, until it has been added."""

        def arrived(article: Article) -> None:
            queued: list[int] = []
            writes.run(lambda library: queued.append(library.inbox.put_text(article)))
            self._reading.add(article, ticket, lambda: dequeue(queued))

        def dequeue(items: list[int]) -> None:
            writes.run(lambda library: library.inbox.cancel(items), lambda _: self.count())

        ticket, writes = self._reading.ticket(), self._desk.writes
        writes.run_alone(lambda: article_from_text(text), arrived)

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
            with self._desk.saying("Refreshing the feeds…"):
                _forget_finished(library)
                return library.feeds.refresh()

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
        in_the_way = self._desk.thinking.busy or self._desk.clicks.busy or self._yielding.isActive()
        if self.progress.waiting and not (self.paused or self._queue.busy or in_the_way):
            job = self._desk.with_models("", lambda library: library.inbox.work_one())
            self._queue.run(job, self._stepped, self._stalled)

    def _stepped(self, item: InboxItem | None) -> None:
        if item and (ticket := self._awaited.pop(item.id, 0)):
            if item.article:
                self._reading.open_stored(item.article, ticket=ticket)
            else:
                self._desk.refused.emit(item.message)
        elif item and item.article == self._reading.id:
            self._reading.reload()
        self._desk.grew.emit()
        self.count()

    def _stalled(self, sentence: str) -> None:
        self._desk.refused.emit(f"The queue is paused. {sentence}")
        self.pause()


def _forget_finished(library: Library) -> None:
    """A new batch counts from one. Failures stay until the analyst has seen to them."""
    if not library.inbox.progress().waiting:
        library.inbox.clear(failed=False)
