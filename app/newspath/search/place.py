"""The place for search: saved searches, the form, the hits, and why the chosen one matched."""

from collections.abc import Iterator

from PySide6.QtWidgets import QCheckBox, QWidget

from newspath.captions import counted, entry_line
from newspath.desk.desk import Desk
from newspath.desk.jobs import Latest
from newspath.search.form import SearchForm
from newspath.search.saved import SavedPanel
from newspath.shell.exporting import Exporting
from newspath.widgets.basics import plain_label, quote_label, small_button
from newspath.widgets.edges import route_chain
from newspath.widgets.layouts import STRETCH, Sheet, column, framed, row, split
from newspath.widgets.paged_list import PagedList
from newspath.widgets.panels import LivePanel
from newspath.widgets.rows import Row
from newspath.widgets.tabs import bring_forward
from newspath_engine import Hit, Query, Route, SavedSearch
from newspath_engine.library.searching.excerpts import Excerpt, excerpts


class SearchPlace(LivePanel):
    def __init__(self, desk: Desk, exporting: Exporting, saved: SavedPanel) -> None:
        super().__init__(desk)
        self._exporting, self._asking = exporting, Latest(desk.reads, self)
        self._query = Query()
        self._visited: SavedSearch | None = None
        self._excerpts: list[Excerpt] = []
        self.form, self.saved, self.why = SearchForm(desk), saved, Sheet("Why it matched")
        empty = "No article matches. Try fewer words or a wider span of dates, or add more articles."
        self.hits = PagedList(desk.searches, "Hits", _row, lambda hit: hit.article.id, empty)
        self.count, self.only_new = plain_label("", "heading", wrap=False), QCheckBox()
        self.save_button = small_button("Save search…", self._save)
        head = row(self.count, STRETCH, self.only_new, self.save_button, margins=(8, 0, 8, 0), spacing=12)
        results = split("hits", (framed(column(head, self.hits, margins=(8, 8, 2, 4))), 600), (self.why, 520))
        main = framed(column(self.form, (results, 1), spacing=0))
        self.setLayout(column(split("search", (self.saved, 240), (main, 1120), grows=1)))
        self.setFocusProxy(self.form.words)
        self.only_new.hide()
        self.form.changed.connect(self._form_changed)
        self.only_new.clicked.connect(self._search)
        self.saved.visited.connect(self._show_saved)
        self.hits.loaded.connect(self._loaded)
        self.hits.chosen.connect(self._explain)
        self.hits.opened.connect(self._open)

    def refresh(self) -> None:
        self.form.list_publishers()
        self._search(from_the_top=False)

    def follow_growth(self) -> None:
        if not self.hits.items:
            self.refresh()

    def show_entity(self, entity: str) -> None:
        bring_forward(self)
        self.form.hold(Query(entities=(entity,)))

    def _show_saved(self, saved: SavedSearch) -> None:
        self._visited = saved
        self.only_new.setText(f"Only the {saved.new:,} new")
        self.only_new.setChecked(saved.new > 0)
        self.form.hold(saved.query)

    def _form_changed(self) -> None:
        if self._visited and self.form.query != self._visited.query:
            self._visited = None
            self.saved.list.clearSelection()
        self.only_new.setVisible(bool(self._visited and self._visited.new))
        if self._wanted() != self._query:
            self._search()

    def _wanted(self) -> Query:
        return self._visited.news if self._visited and self.only_new.isChecked() else self.form.query

    def _search(self, *_: object, from_the_top: bool = True) -> None:
        self._query = query = self._wanted()
        self.hits.set_lines(1, 2 if query.text else int(bool(query.pattern and query.pattern.steps)))
        fetch = self.hits.load if from_the_top else self.hits.refresh
        fetch(lambda library, offset, limit: library.search.find(query, offset, limit))

    def _loaded(self) -> None:
        self.count.setText(counted(self.hits.total, "article"))
        if self.hits.selected:
            self._explain()
        else:
            self.hits.select_row(0)

    def _explain(self) -> None:
        self._asking.drop()
        query, self._excerpts = self._query, []
        if self.hits.selected:
            hit = self.hits.selected[0]
            self._asking.run(lambda library: excerpts(library, query, hit), lambda e: self._show_why(hit, e))
        else:
            self.why.fill([])

    def _show_why(self, hit: Hit, found: list[Excerpt]) -> None:
        self._excerpts = found
        self.why.fill(self._reasons(hit, found))

    def _reasons(self, hit: Hit, found: list[Excerpt]) -> Iterator[QWidget]:
        yield plain_label(hit.article.title, "title")
        read = small_button("Read the article", lambda: self._open(hit))
        yield framed(row((plain_label(entry_line(hit.article), "muted"), 1), read))
        for route in (route for route in hit.routes if route.edges):
            yield self._route_heading(route)
            yield route_chain(self.desk.go, route)
        yield plain_label("In the article", "heading")
        yield from (quote_label(excerpt.text, excerpt.words, "passage") for excerpt in found)

    def _route_heading(self, route: Route) -> QWidget:
        heading = (
            "The path that matched" if route.is_fact else "The path that matched, which leans on a guess"
        )
        copy = small_button("Copy", lambda: self._exporting.copy_route(lambda _: route))
        return framed(row((plain_label(heading, "heading"), 1), copy, margins=(0, 8, 0, 0)))

    def _open(self, hit: Hit) -> None:
        self.desk.go.article.emit(hit.article.id, tuple(e.span for e in self._excerpts[:1] if e.words))

    def _save(self) -> None:
        names = [
            entity.label for entity in (*self.form.entities.entities, self.form.path.anchor.entity) if entity
        ]
        self.saved.save(self.form.query, ", ".join(filter(None, [self.form.query.text, *names])))


def _row(hit: Hit) -> Row:
    way = " → ".join(hit.routes[0].labels) if hit.routes and hit.routes[0].edges else ""
    body = hit.snippet.removeprefix(hit.article.title).lstrip()
    cut = len(hit.snippet) - len(body)
    body, marks = (way, ()) if way else (body, tuple((start - cut, end - cut) for start, end in hit.marks))
    return Row(
        hit.article.title, entry_line(hit.article), body, marks, "a guess" if hit.is_guess else "", True
    )
