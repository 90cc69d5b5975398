"""Saved searches and watched entities, each with the number of articles that are new."""

from operator import attrgetter

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QWidget

from newspath.captions import dotted
from newspath.desk.desk import Desk
from newspath.widgets.basics import plain_label, shortcut, small_button
from newspath.widgets.forms import Form, confirm
from newspath.widgets.layouts import STRETCH, column, row
from newspath.widgets.paged_list import PagedList
from newspath.widgets.rows import Row
from newspath_engine import Query, SavedSearch


class SavedPanel(QWidget):
    visited = Signal(object)

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self._name = desk, ""
        empty = "Save a search, or watch an entity from its page, to see here what is new."
        self.list = PagedList(desk.new_lane(), "Saved searches", _row, attrgetter("name"), empty)
        self.list.chosen.connect(self._visit)
        self.forget = small_button("Forget…", self._forget)
        self.forget.setEnabled(False)
        shortcut(self.list, QKeySequence.StandardKey.Delete, self._forget)
        heading = plain_label("Saved and watched", "heading")
        heading.setIndent(8)
        self.setLayout(
            column(heading, self.list, row(self.forget, STRETCH, margins=(6, 0, 0, 0)), margins=(8, 8, 2, 8))
        )
        # Kept up to date out of sight too, for the count on the place's tab.
        desk.changed.connect(self.refresh)
        desk.grew.connect(self.refresh)
        self.refresh()

    @property
    def new(self) -> int:
        return sum(saved.new for saved in self.list.items)

    def refresh(self) -> None:
        self.list.refresh(lambda library, *_: library.search.saved())

    def save(self, query: Query, usual_name: str) -> None:
        def submit() -> None:
            typed = name.text().strip()
            self._desk.change(lambda library: library.search.save(typed, query), form.succeed, form.fail)

        form = Form(
            self,
            "Save Search",
            "Save",
            "A saved search counts the articles that are new since your last visit.",
        )
        name = form.add_line("Name", text=usual_name)
        name.selectAll()
        form.ask(submit)

    def _visit(self) -> None:
        earlier, name = self._name, self.list.selected[0].name if self.list.selected else ""
        self._name = name
        self.forget.setEnabled(bool(name))
        if name and name != earlier:
            self._desk.writes.run(lambda library: library.search.visit(name), self._visited)

    def _visited(self, saved: SavedSearch) -> None:
        if saved.name == self._name:
            self.visited.emit(saved)
        self.refresh()

    def _forget(self) -> None:
        def forget() -> None:
            self._desk.change(lambda library: library.search.forget(name))

        if name := self._name:
            confirm(self, "Forget Search", "Forget", f"Forget “{name}”? Undo does not bring it back.", forget)


def _row(saved: SavedSearch) -> Row:
    query = saved.query
    is_watch = query == Query(entities=query.entities[:1]) != Query()
    parts = (query.text and f"“{query.text}”", "names" * bool(query.entities), "a path" * bool(query.pattern))
    detail = "Watched" if is_watch else dotted(*parts, query.publisher) or "All articles"
    return Row(saved.name, detail, badge=f"{saved.new:,} new" if saved.new else "", alert=True)
