"""The library's articles, newest first."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QListView, QListWidget, QListWidgetItem, QVBoxLayout, QWidget

from newspath.theme import plain_label
from newspath_engine.library.shelf import ArticleEntry

_ID = Qt.ItemDataRole.UserRole


class ShelfPanel(QWidget):
    chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.setMinimumWidth(150)
        self._current = ""
        self.list = QListWidget()
        self.list.setAccessibleName("Articles")
        self.list.setWordWrap(True)
        self.list.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.list.setResizeMode(QListView.ResizeMode.Adjust)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.itemSelectionChanged.connect(self._selected)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(10, 12, 6, 10)
        heading = plain_label("Articles", "heading")
        heading.setIndent(3)
        layout.addWidget(heading)
        layout.addWidget(self.list)

    def show_articles(self, entries: list[ArticleEntry]) -> None:
        self.list.blockSignals(True)
        self.list.clear()
        for entry in entries:
            QListWidgetItem(entry.title, self.list).setData(_ID, entry.id)
        self.list.blockSignals(False)
        self.mark_current(self._current)

    def mark_current(self, article_id: str) -> None:
        self._current = article_id
        ids = [self.list.item(row).data(_ID) for row in range(self.list.count())]
        self.list.setCurrentRow(ids.index(article_id) if article_id in ids else -1)

    def _selected(self) -> None:
        for item in self.list.selectedItems():
            if item.data(_ID) != self._current:
                self.chosen.emit(item.data(_ID))
