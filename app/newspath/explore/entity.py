"""An entity's page: its articles by date, and what is confirmed or suggested about it."""

from collections.abc import Iterator, Sequence
from operator import attrgetter

from PySide6.QtWidgets import QWidget

from newspath.captions import entity_line
from newspath.desk.desk import Desk
from newspath.desk.jobs import Latest
from newspath.explore.predictions import Predictions
from newspath.shelf.panel import article_row
from newspath.widgets.basics import plain_label, small_button
from newspath.widgets.edges import EdgeCard
from newspath.widgets.layouts import STRETCH, Sheet, column, framed, refill, row, split
from newspath.widgets.paged_list import PagedList
from newspath.widgets.panels import LivePanel
from newspath.widgets.pickers import EntityPicker
from newspath.widgets.tabs import bring_forward
from newspath_engine import Edge, EntityPage, Library

_HINT = "Type a name to see its articles by date and the edges that you have confirmed."
_MOST_EDGES = 100


class EntityPanel(LivePanel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.entity, self._watch = "", ""
        self._shown: Sequence[Edge] | None = None
        self._asking, go = Latest(desk.reads, self), desk.go
        self.picker, self.predictions = EntityPicker(desk, "Entity", "Find an entity"), Predictions(desk)
        self.articles = PagedList(desk.reads, "Its articles", article_row, attrgetter("id"))
        self.name, self._line, self._edges = plain_label(role="title"), plain_label(_HINT, "muted"), column()
        self.watch = small_button("Watch", self._toggle_watch)
        self._buttons = framed(
            row(
                self.watch,
                small_button("Review its edges", lambda: go.review.emit(self.entity)),
                small_button("Connect it to…", lambda: go.connections.emit((self.entity,))),
                small_button("Search its articles", lambda: go.search.emit(self.entity)),
                STRETCH,
            )
        )
        self.sheet = Sheet("Entity")
        self.sheet.fill([self.name, self._line, self._buttons, self.predictions, framed(self._edges)])
        self.name.hide()
        self._buttons.hide()
        left = framed(column(row(self.picker, margins=(0, 2, 6, 0)), self.articles, margins=(8, 6, 2, 4)))
        self.setLayout(column(split("entity", (left, 500), (self.sheet, 860))))
        self.setFocusProxy(self.picker)
        self.picker.picked.connect(lambda entity: self.show_entity(entity.id))
        self.articles.opened.connect(lambda entry: go.article.emit(entry.id, ()))

    def show_entity(self, entity: str, who_else: bool = False) -> None:
        bring_forward(self)
        self.entity = entity
        self.predictions.begin(entity, who_else)
        self.sheet.verticalScrollBar().setValue(0)
        self.articles.empty = "No article in the library names it."
        self.articles.load(
            lambda library, offset, limit: library.entities.page(entity, offset, limit).articles
        )
        self._ask()

    def refresh(self) -> None:
        if self.entity:
            self.articles.reload()
            self.predictions.refresh()
            self._ask()

    def follow_growth(self) -> None:
        self.articles.reload()

    def _ask(self) -> None:
        def page(library: Library) -> tuple[EntityPage, str]:
            return library.entities.page(entity, limit=0), library.search.watching(entity)

        entity = self.entity
        self._asking.run(page, lambda found: self._show(*found), self._show_gone)

    def _show(self, page: EntityPage, watch: str) -> None:
        self._watch = watch
        if not self.picker.isModified():
            self.picker.hold(page.entity)
        self.name.setText(page.entity.label)
        self._line.setText(entity_line(page.entity))
        self.watch.setText("Stop watching" if watch else "Watch")
        self.name.show()
        self._buttons.show()
        if page.confirmed != self._shown:  # Otherwise the analyst would lose their place in a long list.
            self._shown = page.confirmed
            refill(self._edges, self._confirmed(page))

    def _show_gone(self, _: str) -> None:
        """Its article was deleted, or the correction that made it was undone."""
        self.entity, self.articles.empty, self._shown = "", "", None
        self.picker.hold(None)
        self.name.hide()
        self._buttons.hide()
        self._line.setText(_HINT)
        self.articles.load(lambda *_: ())
        self.predictions.begin("")
        refill(self._edges)

    def _confirmed(self, page: EntityPage) -> Iterator[QWidget]:
        yield plain_label("Confirmed edges", "heading")
        yield from (EdgeCard(self.desk.go, edge) for edge in page.confirmed[:_MOST_EDGES])
        if not page.confirmed:
            yield plain_label("None yet. Confirm them in an article, or review its edges.", "muted")
        if more := len(page.confirmed[_MOST_EDGES:]):
            yield plain_label(f"And {more:,} more, which File → Export lists in full.", "muted")

    def _toggle_watch(self) -> None:
        entity, name = self.entity, self._watch
        if name:
            self.desk.change(lambda library: library.search.forget(name))
        else:
            told = "Search now counts the new articles that name it."
            self.desk.change(
                lambda library: library.search.watch(entity), lambda _: self.desk.told.emit(told)
            )
