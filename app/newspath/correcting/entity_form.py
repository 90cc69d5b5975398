"""Asks which entity is meant, showing the candidates as the analyst types."""

from collections.abc import Callable
from operator import attrgetter

from PySide6.QtWidgets import QWidget

from newspath.desk.desk import Desk
from newspath.widgets.basics import shortcut
from newspath.widgets.forms import Form
from newspath.widgets.paged_list import PagedList
from newspath.widgets.pickers import entity_row
from newspath_engine import EntityEntry, Library


class EntityForm(Form):
    def __init__(
        self, parent: QWidget, desk: Desk, title: str, verb: str, intro: str, name: str, unlike: str = ""
    ) -> None:
        super().__init__(parent, title, verb, intro)
        self._unlike = unlike
        self.name = self.add_line("Name", text=name)
        empty = "Neither the library nor its graph has such a name. Try another spelling."
        self.list = PagedList(desk.reads, "Entities", entity_row, attrgetter("id"), empty)
        self.list.setMinimumSize(520, 290)
        self.add("", self.list)
        self.name.selectAll()
        self.name.textEdited.connect(self._search)
        self.list.loaded.connect(self._loaded)
        self.list.opened.connect(lambda _: self.ok.click())
        shortcut(self.name, "Down", lambda: self.list.step(1))
        shortcut(self.name, "Up", lambda: self.list.step(-1))
        self._search()

    def ask_for_entity(self, submit: Callable[[EntityEntry], object]) -> None:
        self.ask(
            lambda: submit(self.list.selected[0]) if self.list.selected else self.fail("Choose an entity.")
        )

    def _search(self) -> None:
        typed, unlike = self.name.text(), self._unlike

        def candidates(library: Library, *_: int) -> list[EntityEntry]:
            found = [*library.entities.named(typed)[:30], *library.entities.complete(typed, 30)]
            return [entity for entity in dict.fromkeys(found) if entity.id != unlike]

        self.ok.setEnabled(False)
        self.list.load(candidates)

    def _loaded(self) -> None:
        self.list.select_row(0)
        self.ok.setEnabled(bool(self.list.items))
