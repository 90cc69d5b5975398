"""The place where articles come in and go out."""

from operator import attrgetter

from PySide6.QtWidgets import QPushButton

from newspath.captions import counted
from newspath.desk.desk import Desk
from newspath.desk.intake import Intake
from newspath.inbox.queue import QueuePanel
from newspath.shelf.panel import article_row
from newspath.shell.opening import Opening
from newspath.shell.removing import erase_articles
from newspath.widgets.basics import plain_label, small_button
from newspath.widgets.forms import confirm
from newspath.widgets.layouts import STRETCH, column, framed, row
from newspath.widgets.paged_list import Fetch, PagedList
from newspath.widgets.panels import LivePanel
from newspath.widgets.rows import Row
from newspath.widgets.tabs import Tabs
from newspath.wording import day
from newspath_engine import Subscription
from newspath_engine.store.sql import page_of


class Listing(LivePanel):
    """A titled list, with buttons of which some need a selection."""

    def lay_out(
        self,
        title: str,
        rows: PagedList,
        fetch: Fetch,
        always: list[QPushButton],
        on_selected: list[QPushButton],
    ) -> None:
        self.list, self._fetch, self._on_selected = rows, fetch, on_selected
        self.buttons = {button.text(): button for button in (*always, *on_selected)}
        controls = row(*self.buttons.values(), STRETCH)
        head = column(plain_label(title, "title"), controls, margins=(28, 20, 28, 6), spacing=10)
        self.setLayout(
            column(framed(column(head, (row(rows, margins=(20, 0, 8, 0)), 1), spacing=0), "paper"))
        )
        self.setFocusProxy(rows)
        rows.chosen.connect(self._enable)
        self._enable()

    def refresh(self) -> None:
        self.list.refresh(self._fetch)

    def _enable(self) -> None:
        for button in self._on_selected:
            button.setEnabled(bool(self.list.selected))


class FeedsPanel(Listing):
    def __init__(self, desk: Desk, intake: Intake, opening: Opening) -> None:
        super().__init__(desk)
        empty = "Follow an RSS or Atom feed, and its new articles are added whenever you refresh."
        self.lay_out(
            "Feeds",
            PagedList(desk.reads, "Feeds", _feed_row, attrgetter("address"), empty),
            lambda library, *_: library.feeds.all(),
            [small_button("Follow a feed…", opening.feed), small_button("Refresh all", intake.refresh_feeds)],
            [small_button("Stop following…", self._remove)],
        )

    def _remove(self) -> None:
        def remove() -> None:
            self.desk.change(lambda library: library.feeds.remove(feed.address))

        (feed,) = self.list.selected
        warning = f"Stop following {feed.address}? Its articles stay. Undo does not bring the feed back."
        confirm(self, "Stop Following", "Stop following", warning, remove)


class DeletedPanel(Listing):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        empty = "Articles that you delete wait here until you restore them or erase them for good."
        self.lay_out(
            "Deleted articles",
            PagedList(desk.reads, "Deleted articles", article_row, attrgetter("id"), empty, many=True),
            lambda library, offset, limit: page_of(library.holdings.deleted(), offset, limit),
            [],
            [small_button("Restore", self._restore), small_button("Erase for good…", self._erase)],
        )

    def _restore(self) -> None:
        ids = [entry.id for entry in self.list.selected]
        told = f"Restored {counted(len(ids), 'article')}."
        self.desk.change(lambda library: library.holdings.restore(ids), lambda _: self.desk.told.emit(told))

    def _erase(self) -> None:
        erase_articles(self, self.desk, [entry.id for entry in self.list.selected])


class InboxPlace(Tabs):
    def __init__(self, desk: Desk, intake: Intake, opening: Opening) -> None:
        queue, feeds, deleted = (
            QueuePanel(desk, intake, opening),
            FeedsPanel(desk, intake, opening),
            DeletedPanel(desk),
        )
        super().__init__("Inbox", {"Queue": queue, "Feeds": feeds, "Deleted": deleted})
        self.queue, self.feeds, self.deleted = queue, feeds, deleted


def _feed_row(feed: Subscription) -> Row:
    badge = "Could not be read" if feed.trouble else f"Refreshed {day(feed.refreshed)}"
    return Row(
        feed.title or feed.address, feed.trouble or feed.address, badge=badge, alert=bool(feed.trouble)
    )
