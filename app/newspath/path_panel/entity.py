"""The answer for one entity: its card, the facts suggested for it, and its strongest connections."""

from PySide6.QtWidgets import QMenu, QWidget

from newspath.correcting.names import NameMenus
from newspath.desk.look_up import LookUp
from newspath.desk.reading import Reading, Surroundings
from newspath.desk.selection import Selection
from newspath.path_panel.answer import Answer
from newspath.widgets.basics import plain_label, small_button
from newspath.widgets.card import Summary
from newspath.widgets.layouts import STRETCH, column, row
from newspath_engine import Edge
from newspath_engine.graph.hop import edge_key
from newspath_engine.library.reading.suggestions import Suggestion


class EntityAnswer(QWidget):
    def __init__(self, reading: Reading, selection: Selection, look_up: LookUp, names: NameMenus) -> None:
        super().__init__()
        self._reading, self._look_up, self._names = reading, look_up, names
        self._entity, self._around, go = "", Surroundings(), reading.desk.go
        self.summary, self.suggested, self.strongest = Summary(), Answer(reading), Answer(reading)
        self.corrections = QMenu()
        self.corrections.aboutToShow.connect(self._offer_corrections)
        self.page = small_button("Its page", lambda: go.entity.emit(self._entity))
        self.refresh = small_button("Refresh", lambda: look_up.refresh(self._entity))
        self.who_else = small_button("Who else in my library?", lambda: go.who_else.emit(self._entity))
        buttons = (
            self.page,
            small_button("Map", selection.toggle_map),
            small_button("Correct…", self.corrections),
        )
        self.summary.body.addLayout(row(*buttons, self.refresh, STRETCH))
        self.summary.body.addWidget(self.who_else)
        hint = plain_label("Click a second name for the path between them.", "muted")
        self.setLayout(column(hint, self.summary, self.suggested, self.strongest, spacing=8))
        reading.surrounded.connect(self._show_surroundings)
        look_up.updated.connect(self._show_card)
        selection.strongest_found.connect(self._show_strongest)
        selection.suggested.connect(self._show_suggested)

    def reset(self, entity: str) -> None:
        self._entity = entity
        self.suggested.fill()
        self.strongest.fill()
        self.who_else.hide()
        self._show_card()

    def _show_surroundings(self, around: Surroundings) -> None:
        self._around = around
        self._show_card()

    def _show_card(self) -> None:
        card, standing = self._around.cards.get(self._entity), self._look_up.standing
        self.summary.setVisible(card is not None)
        if card:
            self.summary.show_card(card)
            may_ask = standing is not None and standing.state.status not in ("off", "private")
            self.refresh.setVisible(card.in_graph and may_ask)

    def _show_strongest(self, edges: list[Edge]) -> None:
        heading = "Strongest connections in this article" if edges else "No firm connection in this article."
        self.strongest.fill([plain_label(heading, "heading"), *map(self.strongest.edge_row, edges)])

    def _show_suggested(self, suggestions: list[Suggestion], has_others: bool) -> None:
        self.who_else.setVisible(has_others)
        rows = []
        edges = self._reading.analysis.edges if self._reading.analysis else ()
        # What the article states is among its connections, with its sentence, and needs no prediction.
        stated = {edge_key(e.head, e.relation, e.tail, e.words) for e in edges if e.confidence >= 0.5}
        for each in (each for each in suggestions if each.hop.key not in stated):
            rows.append(self.suggested.edge_row(Edge(each.hop, each.head_label, each.tail_label)))
            rows[-1].evidence = (each.sentence,)
        self.suggested.fill([plain_label("Suggested facts", "heading"), *rows] if rows else [])

    def _offer_corrections(self) -> None:
        self.corrections.clear()
        if analysis := self._reading.analysis:
            self._names.add_corrections(
                self.corrections, analysis, analysis.entities[self._entity][0], whole=True
            )
