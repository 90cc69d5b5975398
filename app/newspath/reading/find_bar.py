"""Find in the article."""

import re

from PySide6.QtWidgets import QFrame

from newspath.reading.view import ReadingView
from newspath.widgets.basics import line_edit, plain_label, shortcut, small_button
from newspath.widgets.layouts import row
from newspath_engine import Article

_QUOTES = {mark: f"[{marks}]" for marks in ("'’‘", '"“”') for mark in marks}


class FindBar(QFrame):
    def __init__(self, view: ReadingView) -> None:
        super().__init__()
        self.setObjectName("foot")
        self._view, self._text, self._at = view, "", 0
        self.field, self.count = (
            line_edit("Find in the article", "Find in the article"),
            plain_label("", "muted", False),
        )
        self.field.textChanged.connect(self._search)
        self.field.returnPressed.connect(self.next)
        shortcut(self, "Shift+Return", self.previous)
        buttons = small_button("Previous", self.previous), small_button("Next", self.next)
        self.setLayout(
            row(
                (self.field, 1),
                self.count,
                *buttons,
                small_button("Done", self.dismiss),
                margins=(12, 6, 12, 6),
            )
        )
        self.hide()

    def show_text(self, article: Article | None) -> None:
        self._text = article.text if article else ""
        self._search()

    def begin(self) -> None:
        self.show()
        self.field.setFocus()
        self.field.selectAll()
        self._search()

    def dismiss(self) -> None:
        self.hide()
        self._search()
        self._view.setFocus()

    def next(self) -> None:
        self._move(1)

    def previous(self) -> None:
        self._move(-1)

    def _search(self) -> None:
        typed = "" if self.isHidden() else self.field.text()
        pattern = "".join(_QUOTES.get(character) or re.escape(character) for character in typed)
        self._view.found = [match.span() for match in re.finditer(pattern, self._text, re.I)] if typed else []
        self._view.viewport().update()
        self.count.setText("Not found" if typed else "")
        self._at = 0
        if self._view.found:
            self._move(0)

    def _move(self, by: int) -> None:
        if self.isHidden():
            self.begin()
        elif found := self._view.found:
            self._at = (self._at + by) % len(found)
            self._view.select_span(found[self._at])
            self.count.setText(f"{self._at + 1:,} of {len(found):,}")
