"""Predicted facts on an entity's page: its own if no graph knows it, or others' that point to it."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPushButton, QWidget

from newspath.captions import sentence, standing
from newspath.desk.desk import Desk
from newspath.desk.jobs import Latest, ignore
from newspath.widgets.basics import Link, plain_label, quote_label, small_button
from newspath.widgets.deciding import deciding_button
from newspath.widgets.edges import Railed
from newspath.widgets.layouts import STRETCH, column, refill, row
from newspath_engine import Library
from newspath_engine.library.reading.suggestions import Suggestion


class SuggestionCard(Railed):
    judged = Signal(object, str)

    def __init__(self, desk: Desk, suggestion: Suggestion) -> None:
        super().__init__(suggestion.hop.origin)
        self.suggestion, hop = suggestion, suggestion.hop
        offered = {"Confirm": "confirmed", "Reject": "rejected"} if hop.origin == "predicted" else {}
        self.buttons: dict[str, QPushButton] = {
            verb: deciding_button(verb, partial(self._judge, verdict)) for verb, verdict in offered.items()
        }
        for part in (
            plain_label(sentence(hop, suggestion.head_label, suggestion.tail_label), "strong"),
            plain_label(standing(hop), "muted"),
            quote_label(suggestion.quote, [suggestion.head_label]),
            Link(
                suggestion.article_title,
                lambda: desk.go.article.emit(suggestion.article, (suggestion.sentence,)),
            ),
        ):
            self.body.addWidget(part)
        self.body.addLayout(row(*self.buttons.values(), STRETCH))

    def _judge(self, verdict: str) -> None:
        self.setEnabled(False)
        self.judged.emit(self.suggestion, verdict)


class Predictions(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self._entity, self._wants_others = desk, "", False
        # Its own lane, because ranking a large library takes a while and must not hold up a path.
        self._asking, self._body = Latest(desk.new_lane(), self), column()
        self._is_current = False
        self.cards: list[SuggestionCard] = []
        self.who_else = small_button("Who else in my library?", lambda: self.begin(self._entity, True))
        self.setLayout(column(self.who_else, self._body))
        self.hide()

    def begin(self, entity: str, who_else: bool = False) -> None:
        self._entity, self._wants_others = entity, who_else
        self.who_else.hide()
        self.setVisible(who_else)
        refill(
            self._body, [plain_label("Looking through the library's unknown entities…", "muted")] * who_else
        )
        self.refresh()

    def refresh(self) -> None:
        def own(library: Library) -> tuple[list[Suggestion], bool]:
            page = library.entities.page(entity, limit=1)
            found = [
                s for a in page.articles for s in library.suggestions.of(library.open(a.id), page.entity.id)
            ]
            predicted = [suggestion for suggestion in found if suggestion.hop.origin == "predicted"]
            return predicted, bool(library.suggestions.relations_to(page.entity.id))

        def others(library: Library) -> tuple[list[Suggestion], bool]:
            return library.suggestions.who_else(entity, progress=progress), False

        if self._is_current:
            self._is_current = False
            return
        self._asking.drop()
        entity, progress = self._entity, self._asking.progress()
        if self._wants_others:
            self._asking.run(self._desk.with_models("Ranking unknown entities…", others), self._show)
        elif entity:
            self._asking.run(self._desk.with_models("", own), self._show, ignore)

    def _show(self, found: tuple[list[Suggestion], bool]) -> None:
        suggestions, has_others = found
        self.cards = [SuggestionCard(self._desk, suggestion) for suggestion in suggestions]
        for card in self.cards:
            card.judged.connect(self._judge)
        self.who_else.setVisible(has_others)
        self.setVisible(has_others or self._wants_others or bool(suggestions))
        refill(self._body, self._parts())

    def _judge(self, judged: Suggestion, verdict: str) -> None:
        def saved(_: object) -> None:
            """Ranking the library again would take seconds, and change only this card."""
            shown = [card.suggestion for card in self.cards]
            if self._wants_others and judged in shown and self.isVisible():
                at, confirmed = (
                    shown.index(judged),
                    replace(judged, hop=replace(judged.hop, origin="confirmed")),
                )
                shown[at : at + 1] = [confirmed] if verdict == "confirmed" else []
                self._show((shown, False))
                self._is_current = True

        self._desk.change(lambda library: library.suggestions.judge(judged, verdict), saved)

    def _parts(self) -> Iterator[QWidget]:
        if self.cards or self._wants_others:
            yield plain_label(
                "Who else in my library?" if self._wants_others else "Suggested facts", "heading"
            )
        if self._wants_others and not self.cards:
            yield plain_label("None of the library's unknown entities seems to be connected to it.", "muted")
        yield from self.cards
