"""The menu on a highlight or on selected words."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QPoint, Qt
from PySide6.QtWidgets import QCheckBox, QMenu

from newspath.correcting.edges import add_edge
from newspath.correcting.entity_form import EntityForm
from newspath.desk.reading import Reading
from newspath.desk.selection import Selection
from newspath.widgets.basics import literal
from newspath.widgets.forms import Form
from newspath.wording import TYPE_NAMES
from newspath_engine import Analysis, EntityEntry, Mention
from newspath_engine.articles import Span
from newspath_engine.inference.analysis import is_unknown

if TYPE_CHECKING:
    from newspath.reading.page import Page


class NameMenus(QObject):
    def __init__(self, page: "Page", reading: Reading, selection: Selection) -> None:
        super().__init__(page)
        self._page, self._reading, self._selection, self._desk = page, reading, selection, reading.desk

    def pop_up(self, mention: Mention | None, point: QPoint) -> None:
        analysis, span, menu = self._reading.analysis, self._page.selected_span, QMenu(self._page)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if span:
            menu.addAction("&Copy", self._page.copy)
        if analysis and span and (mention is None or (span[0] < mention.end and mention.start < span[1])):
            self._add_making(menu, analysis, span)
        elif analysis and mention:
            self.add_corrections(menu, analysis, mention)
            menu.addSeparator()
            menu.addAction("Open Its &Page", lambda: self._desk.go.entity.emit(mention.entity))
        if analysis:
            menu.addAction("Add an &Edge…", lambda: self.add_edge(mention.entity if mention else ""))
        if not menu.isEmpty():
            menu.popup(point)

    def add_edge(self, head: str = "") -> None:
        ends = [*filter(None, [head]), *self._selection.entities]
        add_edge(self._page, self._reading, list(dict.fromkeys(ends)), self._page.selected_span)

    def add_corrections(self, menu: QMenu, analysis: Analysis, mention: Mention, whole: bool = False) -> None:
        """With `whole`, they are about the entity rather than this mention of it."""
        mentions, correct = analysis.entities[mention.entity], self._reading.correct
        one_of_many = len(mentions) > 1 and not whole
        menu.addAction("&Link to Another Entity…", lambda: self._relink(analysis, mention, one_of_many))
        if not is_unknown(mention.entity):
            menu.addAction(
                "&Unlink: It Is Someone or Something Else",
                lambda: correct(analysis, lambda library: library.corrections.split(analysis, mentions)),
            )
        menu.addAction("&Merge With…", lambda: self._merge(mention))
        if one_of_many:
            menu.addAction(
                "&Split Off This Mention",
                lambda: correct(analysis, lambda library: library.corrections.split(analysis, [mention])),
            )
        menu.addAction("Change Name or &Type…", lambda: self._describe(analysis, mention))
        menu.addSeparator()
        menu.addAction("&Not an Entity", partial(self._remove, analysis, mention, True))
        if one_of_many:
            menu.addAction("Not an Entity, &Here Only", partial(self._remove, analysis, mention, False))

    def _add_making(self, menu: QMenu, analysis: Analysis, span: Span) -> None:
        def make(kind: str) -> None:
            self._reading.correct(analysis, lambda library: library.corrections.make(analysis, span, kind))
            self._page.unselect()

        def link() -> None:
            def submit(entity: EntityEntry) -> None:
                self._reading.correct(
                    analysis,
                    lambda library: library.corrections.make(analysis, span, entity=entity.id),
                    form.succeed,
                    form.fail,
                )
                self._page.unselect()

            form = EntityForm(self._page, self._desk, "Link", "Link", f"Who or what is “{words}”?", words)
            form.ask_for_entity(submit)

        words = analysis.quote([span]).strip()[:200]
        kinds = menu.addMenu(f"&Make “{literal(words)}” an Entity")
        for kind, name in TYPE_NAMES.items():
            kinds.addAction(name, partial(make, kind))
        menu.addAction("&Link to a Known Entity…", link)

    def _remove(self, analysis: Analysis, mention: Mention, everywhere: bool) -> None:
        self._reading.correct(
            analysis, lambda library: library.corrections.remove(analysis, mention, everywhere)
        )

    def _relink(self, analysis: Analysis, mention: Mention, one_of_many: bool) -> None:
        def submit(entity: EntityEntry) -> None:
            everywhere = every.isChecked()
            self._reading.correct(
                analysis,
                lambda library: library.corrections.relink(analysis, mention, entity.id, everywhere),
                form.succeed,
                form.fail,
            )

        words, fullest = analysis.quote([(mention.start, mention.end)]), analysis.fullest_name(mention.entity)
        name = fullest if words in fullest.split() else words
        now = "not in the graph" if is_unknown(mention.entity) else f"linked to {mention.label}"
        intro = f"“{words}” is {now}. Who or what is it?"
        form = EntityForm(self._page, self._desk, "Link", "Link", intro, name, mention.entity)
        every = QCheckBox(f"&All {len(analysis.entities[mention.entity])} mentions in this article")
        every.setChecked(True)
        form.add("", every)
        every.setVisible(one_of_many)
        form.ask_for_entity(submit)

    def _merge(self, mention: Mention) -> None:
        def submit(entity: EntityEntry) -> None:
            self._desk.change(
                lambda library: library.merges.merge([mention.entity], entity.id), form.succeed, form.fail
            )

        intro = f"“{mention.label}” and the entity that you choose become one in every article."
        form = EntityForm(self._page, self._desk, "Merge", "Merge", intro, mention.label, mention.entity)
        form.ask_for_entity(submit)

    def _describe(self, analysis: Analysis, mention: Mention) -> None:
        def submit() -> None:
            label, kind = name.text(), kinds.currentData()
            self._reading.correct(
                analysis,
                lambda library: library.corrections.describe(analysis, mention.entity, label, kind),
                form.succeed,
                form.fail,
            )

        form = Form(self._page, "Change Name or Type", "Change")
        name = form.add_line("Name", text=mention.label)
        name.setEnabled(is_unknown(mention.entity))
        kinds = form.add_choice("Type", TYPE_NAMES, mention.type)
        form.ask(submit)
