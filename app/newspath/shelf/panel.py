"""The library's articles, the latest added first."""

from collections.abc import Sequence
from operator import attrgetter

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu

from newspath.captions import entry_line
from newspath.desk.reading import Reading
from newspath.shell.exporting import Exporting
from newspath.shell.removing import delete_articles, erase_articles
from newspath.widgets.basics import plain_label, shortcut
from newspath.widgets.layouts import column
from newspath.widgets.paged_list import PagedList
from newspath.widgets.panels import LivePanel
from newspath.widgets.rows import Row
from newspath_engine import ArticleEntry, Library, Page


def article_row(entry: ArticleEntry) -> Row:
    return Row(entry.title, entry_line(entry))


class ShelfPanel(LivePanel):
    def __init__(self, reading: Reading, exporting: Exporting) -> None:
        super().__init__(reading.desk)
        self._reading, self._exporting, self._marked = reading, exporting, ""
        self._heading = plain_label("Articles", "heading")
        self._heading.setIndent(8)
        self._heading.setWordWrap(False)  # Or Qt would not shrink the list for what lies below it.
        empty = "Articles that you open or add are kept here."
        self.list = PagedList(
            self.desk.reads, "Articles", article_row, attrgetter("id"), empty, (2, 0), many=True
        )
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.list.customContextMenuRequested.connect(self._pop_up)
        self.list.chosen.connect(self._open)
        self.list.opened.connect(self._start_reading)
        self.list.loaded.connect(self._loaded)
        shortcut(self.list, QKeySequence.StandardKey.Delete, lambda: delete_articles(self.desk, self._ids()))
        reading.text_shown.connect(self._mark_open_article)
        self.setLayout(column(self._heading, self.list, margins=(8, 8, 2, 4), spacing=4))

    def refresh(self) -> None:
        self.list.refresh(_articles)

    def _ids(self) -> Sequence[str]:
        return [entry.id for entry in self.list.selected]

    def _open(self) -> None:
        if len(ids := self._ids()) == 1 and ids[0] != self._marked:
            self._marked = ids[0]
            self._reading.open_stored(ids[0])

    def _start_reading(self, entry: ArticleEntry) -> None:
        self.desk.go.article.emit(entry.id, ())

    def _loaded(self) -> None:
        self._heading.setText(f"Articles  {self.list.total:,}" if self.list.total else "Articles")
        if not self.list.selected:
            place = self.list.verticalScrollBar().value()
            self._mark_open_article()
            self.list.verticalScrollBar().setValue(place)

    def _mark_open_article(self) -> None:
        self._marked = self._reading.id
        self.list.select_key(self._marked)

    def _pop_up(self, point: QPoint) -> None:
        if entries := self.list.selected:
            ids, menu = self._ids(), QMenu(self)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            if len(entries) == 1:
                menu.addAction("Export…", lambda: self._exporting.article(ids[0], entries[0].title))
            menu.addAction("Delete", lambda: delete_articles(self.desk, ids))
            menu.addAction("Erase for Good…", lambda: erase_articles(self, self.desk, ids))
            menu.popup(self.list.viewport().mapToGlobal(point))


def _articles(library: Library, offset: int, limit: int) -> Page[ArticleEntry]:
    return Page(tuple(library.articles(offset, limit)), library.holdings.count())
