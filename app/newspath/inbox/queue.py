"""The queue: how far it is, what came of each item, and why any failed."""

from operator import attrgetter
from pathlib import PurePath

from PySide6.QtGui import QKeySequence

from newspath.captions import counted, dotted
from newspath.desk.desk import Desk
from newspath.desk.intake import Intake
from newspath.shell.notices import Progress
from newspath.shell.opening import Opening
from newspath.widgets.basics import plain_label, say, shortcut, small_button
from newspath.widgets.forms import choice_box
from newspath.widgets.layouts import STRETCH, column, framed, row
from newspath.widgets.paged_list import PagedList
from newspath.widgets.panels import LivePanel
from newspath.widgets.rows import Row
from newspath_engine import InboxItem

_STATES = {"waiting": "Waiting", "added": "Added", "duplicate": "Duplicate", "failed": "Failed"}
_HINT = "Drop files, folders or links on the window: text, web pages, PDF, Word, Markdown and feeds."


class QueuePanel(LivePanel):
    def __init__(self, desk: Desk, intake: Intake, opening: Opening) -> None:
        super().__init__(desk)
        self._intake = intake
        self.title, self.tally, self._bar = (
            plain_label(role="title"),
            plain_label(role="muted"),
            Progress("Queue"),
        )
        self.pause, self.resume = small_button("Pause", intake.pause), small_button("Resume", intake.resume)
        self.cancel = small_button("Cancel the rest", intake.cancel)
        self.retry, self.clear = (
            small_button("Retry failed", intake.retry),
            small_button("Clear finished", intake.clear),
        )
        self.shown = choice_box("Show", {"": "Everything"} | _STATES)
        self.list = PagedList(desk.reads, "Queue", _row, attrgetter("id"), many=True)
        self.cause = plain_label()
        self._foot = framed(column(self.cause, margins=(28, 8, 28, 8)), "foot")
        self._foot.hide()
        adding = small_button("Add files…", opening.files), small_button("Add a folder…", opening.folder)
        controls = row(
            *adding, self.pause, self.resume, self.cancel, self.retry, self.clear, STRETCH, self.shown
        )
        head = column(self.title, self.tally, self._bar, controls, margins=(28, 20, 28, 6), spacing=10)
        body = column(head, (row(self.list, margins=(20, 0, 8, 0)), 1), self._foot, spacing=0)
        self.setLayout(column(framed(body, "paper")))
        self.setFocusProxy(self.list)
        self.shown.currentIndexChanged.connect(self.refresh)
        self.list.opened.connect(self._open)
        self.list.chosen.connect(self._explain)
        shortcut(
            self.list,
            QKeySequence.StandardKey.Delete,
            lambda: intake.cancel([i.id for i in self.list.selected]),
        )
        intake.progressed.connect(self._show_progress)
        self._show_progress()

    def refresh(self) -> None:
        state = self.shown.currentData()
        self.list.refresh(lambda library, offset, limit: library.inbox.items(state, offset, limit))

    def _show_progress(self) -> None:
        progress, paused = self._intake.progress, self._intake.paused
        done = progress.total - progress.waiting
        if progress.waiting:
            self.title.setText(f"{'Paused at' if paused else 'Adding'} {done + 1:,} of {progress.total:,}")
        else:
            self.title.setText(f"Added {counted(progress.added, 'article')}" if done else "Bring articles in")
        counts = (f"{number:,} {state}" for state in _STATES if (number := getattr(progress, state)))
        self.tally.setText(dotted(*counts) or _HINT)
        self._bar.show_share(done / max(progress.total, 1))
        for widget, wanted in (
            (self._bar, progress.waiting),
            (self.pause, progress.waiting and not paused),
            (self.resume, progress.waiting and paused),
            (self.cancel, progress.waiting),
            (self.retry, progress.failed),
            (self.clear, done),
            (self.shown, progress.total),
        ):
            widget.setVisible(bool(wanted))
        self.catch_up()

    def _explain(self) -> None:
        """In full, since a row cuts a long cause short."""
        hints = {"waiting": "Enter reads it next, and Delete takes it off the queue."}
        lines = [hints.get(item.state) or item.message for item in self.list.selected[:1]]
        say(self.cause, "".join(lines))
        self._foot.setVisible(any(lines))

    def _open(self, item: InboxItem) -> None:
        if item.state == "waiting":
            self._intake.read_next(item)
        elif item.article:
            self.desk.go.article.emit(item.article, ())


def _row(item: InboxItem) -> Row:
    name = item.source if "://" in item.source else PurePath(item.source).name
    return Row(
        item.title or name,
        item.message or item.source,
        badge=_STATES.get(item.state, "Feed"),
        alert=item.state == "failed",
    )
