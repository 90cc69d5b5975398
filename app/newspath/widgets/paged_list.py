"""A list that fetches its rows a page at a time, off the window's thread."""

from collections.abc import Callable, Collection, Hashable, Sequence
from typing import Any

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QPoint, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QListView

from newspath.desk.jobs import Lane, Latest
from newspath.theme import colours
from newspath.widgets.basics import ENTER_KEYS
from newspath.widgets.rows import Row, RowModel, RowPainter
from newspath_engine import Library, Page

Fetch = Callable[[Library, int, int], Page[Any] | Sequence[Any]]
"""Takes an offset and a limit. A plain sequence is the whole list."""
PAGE = 60


class PagedList(QListView):
    chosen = Signal()  # The selected items are no longer the same.
    opened = Signal(object)
    loaded = Signal()

    def __init__(
        self,
        lane: Lane,
        name: str,
        describe: Callable[[Any], Row],
        key: Callable[[Any], Hashable],
        empty: str = "",
        lines: tuple[int, int] = (1, 0),
        many: bool = False,
    ) -> None:
        super().__init__(uniformItemSizes=True)
        self.setObjectName("rows")
        self.setAccessibleName(name)
        self.setMinimumWidth(150)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setSelectionMode(
            self.SelectionMode.ExtendedSelection if many else self.SelectionMode.SingleSelection
        )
        self.empty, self.total, self.trouble = empty, 0, ""
        self._rows, self._key = RowModel(describe, self), key
        self._fetch: Fetch | None = None
        self._fetching, self._fetched = Latest(lane, self), 0
        self._announced: list[Any] = []
        self._rearranging = False
        self.setModel(self._rows)
        self._painter = RowPainter(self, *lines)
        self.setItemDelegate(self._painter)
        self.selectionModel().selectionChanged.connect(self._announce)
        self.verticalScrollBar().valueChanged.connect(self._fetch_more)
        self.doubleClicked.connect(self._open)

    @property
    def items(self) -> list[Any]:
        return self._rows.items

    @property
    def selected(self) -> list[Any]:
        return [self.items[number] for number in sorted(index.row() for index in self.selectedIndexes())]

    def set_lines(self, title: int, body: int) -> None:
        if (title, body) != self._painter.lines:
            self._painter.lines = title, body
            self.doItemsLayout()

    def load(self, fetch: Fetch) -> None:
        """Starts again from the top."""

        def show(items: list[Any]) -> None:
            self.selectionModel().clear()
            self._show(items, 0)

        self._fetch, self._fetched = fetch, 0
        self._request(0, PAGE, show)

    def reload(self, keep_order: bool = False) -> None:
        """Keeps the selection and the place. With `keep_order`, rows stay put and new ones follow them."""

        def show(items: list[Any]) -> None:
            if keep_order:
                places = {self._key(item): number for number, item in enumerate(self.items)}
                items.sort(key=lambda item: places.get(self._key(item), len(places)))
            self._show(items, self._same_place(items))

        self._request(0, max(self._fetched, PAGE), show)

    def refresh(self, fetch: Fetch, keep_order: bool = False) -> None:
        self._fetch = fetch
        self.reload(keep_order)

    def remove(self, keys: Collection[Hashable]) -> None:
        """Takes rows out without waiting for a reload, and selects the one that moves up in their place."""
        gone = [number for number, item in enumerate(self.items) if self._key(item) in keys]
        self.total -= len(gone)
        self._show([i for i in self.items if self._key(i) not in keys], self.verticalScrollBar().value())
        if gone and not self.selected:
            self.select_row(gone[0])

    def select_row(self, number: int) -> None:
        if self.items:
            index = self._rows.index(min(max(number, 0), len(self.items) - 1))
            self.selectionModel().setCurrentIndex(index, QItemSelectionModel.SelectionFlag.ClearAndSelect)

    def step(self, by: int) -> None:
        self.select_row(self.currentIndex().row() + by)

    def select_key(self, key: Hashable) -> bool:
        number = next((n for n, item in enumerate(self.items) if self._key(item) == key), None)
        if number is None:
            self.clearSelection()
        else:
            self.select_row(number)
        return number is not None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS and self.selected:
            self._open()
        else:
            super().keyPressEvent(event)

    def keyboardSearch(self, search: str) -> None:
        """Letters give verdicts, so a stray one must not move the selection."""

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.items and not self._fetching.waiting:
            with QPainter(self.viewport()) as painter:
                painter.setPen(QColor(colours().warning if self.trouble else colours().muted))
                box = self.viewport().rect().adjusted(8, 8, -8, -8)
                painter.drawText(box, Qt.TextFlag.TextWordWrap, self.trouble or self.empty)

    def _request(self, offset: int, limit: int, show: Callable[[list[Any]], None]) -> None:
        def arrived(page: Page[Any] | Sequence[Any], trouble: str = "") -> None:
            self.total = page.total if isinstance(page, Page) else len(page)
            self._fetched, self.trouble = offset + len(page), trouble
            show(list(page))
            self.setAccessibleDescription("" if self.items else trouble or self.empty)
            self.viewport().update()
            self.loaded.emit()

        if fetch := self._fetch:
            self._fetching.run(
                lambda library: fetch(library, offset, limit), arrived, lambda s: arrived((), s)
            )

    def _fetch_more(self) -> None:
        def extend(items: list[Any]) -> None:
            held = set(map(self._key, self.items))
            self._rows.extend([item for item in items if self._key(item) not in held])

        bar = self.verticalScrollBar()
        near_the_end = bar.value() >= bar.maximum() - bar.pageStep()
        if near_the_end and self._fetched < self.total and not (self._fetching.waiting or self._rearranging):
            self._request(self._fetched, PAGE, extend)

    def _same_place(self, items: list[Any]) -> int:
        """The scroll position that keeps the rows in sight still when others arrive above them."""
        scroll, top = self.verticalScrollBar().value(), self.indexAt(QPoint(0, 0)).row()
        keys = list(map(self._key, items))
        if scroll and top >= 0 and (key := self._key(self.items[top])) in keys:
            return scroll + (keys.index(key) - top) * self.sizeHintForRow(0)
        return scroll

    def _show(self, items: list[Any], scroll: int) -> None:
        self._rearranging = True
        if items != self.items:
            keys, current = set(map(self._key, self.selected)), self.currentIndex().row()
            current_key = self._key(self.items[current]) if current >= 0 else None
            self._rows.replace(items)
            selection, flags = QItemSelection(), QItemSelectionModel.SelectionFlag
            for number, item in enumerate(items):
                if self._key(item) in keys:
                    selection.select(self._rows.index(number), self._rows.index(number))
                if self._key(item) == current_key:
                    self.selectionModel().setCurrentIndex(self._rows.index(number), flags.NoUpdate)
            self.selectionModel().select(selection, flags.Select)
            self.doItemsLayout()
        self.verticalScrollBar().setValue(scroll)
        self._rearranging = False
        self._announce()

    def _announce(self) -> None:
        if not self._rearranging and self.selected != self._announced:
            self._announced = self.selected
            self.chosen.emit()

    def _open(self) -> None:
        for item in self.selected[:1]:
            self.opened.emit(item)
