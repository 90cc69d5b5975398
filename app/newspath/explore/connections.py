"""How entities connect across the library: routes between two, and the map that joins several."""

from collections.abc import Iterator, Sequence

from PySide6.QtWidgets import QCheckBox, QWidget

from newspath.desk.desk import Desk
from newspath.desk.jobs import Latest
from newspath.map.pane import MapPane
from newspath.shell.exporting import Exporting
from newspath.widgets.basics import plain_label, small_button
from newspath.widgets.edges import EdgeCard, route_chain
from newspath.widgets.layouts import Sheet, column, framed, row, split
from newspath.widgets.panels import LivePanel
from newspath.widgets.pickers import EntityChips
from newspath.widgets.tabs import bring_forward
from newspath_engine import Edge, EntityEntry, Library, Map, Route

_HINT = "Add two names to see how they connect across your articles and the graph, or up to eight for a map."


class ConnectionsPanel(LivePanel):
    def __init__(self, desk: Desk, exporting: Exporting) -> None:
        super().__init__(desk)
        self._exporting, self._asking = exporting, Latest(desk.searches, self)
        self.entities, self.facts = (
            EntityChips(desk, "Entities to connect", "Add a name"),
            QCheckBox("Facts only"),
        )
        self.map, self.sheet = MapPane(desk, exporting), Sheet("Routes", "side", (16, 12, 14, 16))
        head = framed(row((self.entities, 1), self.facts, margins=(10, 8, 14, 8), spacing=12), "bar")
        self.setLayout(column(head, (split("connections", (self.map, 900), (self.sheet, 460)), 1), spacing=0))
        self.setFocusProxy(self.entities)
        self.entities.changed.connect(self._ask_afresh)
        self.facts.clicked.connect(self._ask_afresh)
        self.map.view.edge_chosen.connect(self._choose)

    def show_entities(self, ids: Sequence[str]) -> None:
        def show(found: list[EntityEntry]) -> None:
            self.entities.hold(found)
            self._ask_afresh()

        bring_forward(self)
        self._asking.run(lambda library: list(map(library.entities.find, ids)), show)

    def refresh(self) -> None:
        ids, guesses = self.entities.ids, not self.facts.isChecked()

        def connect(library: Library) -> tuple[Map, list[Route]]:
            routes = library.connections.between(*ids, guesses=guesses) if len(ids) == 2 else []
            return library.maps.joining(ids, guesses=guesses), routes

        if len(ids) < 2:
            self._asking.drop()
            self._say(_HINT)
        else:
            self._asking.run(connect, lambda found: self._show(*found), self._say)

    def follow_growth(self) -> None:
        """The map stays still while it is being read."""

    def _ask_afresh(self) -> None:
        self._say("Looking…")
        self.refresh()

    def _say(self, sentence: str) -> None:
        self.map.show_map(None)
        self.map.say(sentence)
        self.sheet.fill([])

    def _show(self, drawn: Map, routes: list[Route]) -> None:
        self.map.show_map(drawn)
        cards = (EdgeCard(self.desk.go, edge) for edge in drawn.edges)
        heading = "Edges on the map" if drawn.edges else "No meaningful connection in the library."
        self.sheet.fill(self._routes(routes) if routes else [plain_label(heading, "heading"), *cards], True)

    def _routes(self, routes: list[Route]) -> Iterator[QWidget]:
        for route in routes:
            yield self._heading("Best route" if route is routes[0] else "Another route", route)
            yield route_chain(self.desk.go, route)

    def _heading(self, title: str, route: Route) -> QWidget:
        heading = plain_label(f"{title} · {'all facts' if route.is_fact else 'leans on a guess'}", "heading")
        copy = small_button("Copy with sources", lambda: self._exporting.copy_route(lambda _: route))
        return framed(row((heading, 1), copy, margins=(0, 4, 0, 0)))

    def _choose(self, edge: Edge) -> None:
        cards = [card for card in self.sheet.findChildren(EdgeCard) if card.isVisible()]
        chosen = next((card for card in cards if card.edge.hop.key == edge.hop.key), None)
        for card in cards:
            card.mark_chosen(card is chosen)
        if chosen:
            self.sheet.ensureWidgetVisible(chosen)
