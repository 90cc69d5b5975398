"""The fields of a search."""

from dataclasses import replace

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QFormLayout, QFrame

from newspath.desk.desk import Desk
from newspath.desk.jobs import Latest
from newspath.search.pattern import PatternBuilder
from newspath.widgets.basics import line_edit, plain_label, small_button
from newspath.widgets.forms import choice_box
from newspath.widgets.layouts import STRETCH, row
from newspath.widgets.pickers import EntityChips
from newspath_engine import EntityEntry, Library, Query

_ANY = "Any publisher"
_TYPING_MS = 250


class SearchForm(QFrame):
    changed = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.setObjectName("bar")
        self._holding, self._listing = Latest(desk.reads, self), Latest(desk.reads, self)
        self.words = line_edit("Words", "Words, or a “phrase in quotation marks”")
        self.entities = EntityChips(desk, "Names", "An entity, however the article names it")
        self.path, self.publisher = PatternBuilder(desk), choice_box("Publisher", {"": _ANY})
        self.since, self.until = line_edit("Since", "YYYY-MM-DD"), line_edit("Until", "YYYY-MM-DD")
        self.publisher.setMinimumContentsLength(18)
        self.publisher.setSizeAdjustPolicy(
            self.publisher.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self._typing = QTimer(self, singleShot=True, interval=_TYPING_MS)
        self._typing.timeout.connect(self.changed)
        self.words.textEdited.connect(lambda: self._typing.start())
        self.words.returnPressed.connect(self._entered)
        for day in (self.since, self.until):
            day.setFixedWidth(day.fontMetrics().horizontalAdvance("0" * 14))
            day.editingFinished.connect(self.changed)
        for signal in (self.entities.changed, self.path.changed, self.publisher.activated):
            signal.connect(self.changed)

        form = QFormLayout(self)
        form.setContentsMargins(16, 12, 16, 12)
        form.setHorizontalSpacing(12)
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        form.addRow("Words", self.words)
        form.addRow("Names", self.entities)
        form.addRow("Path", self.path)
        until, clear = plain_label("until", wrap=False), small_button("Clear", lambda: self.hold(Query()))
        form.addRow("Since", row(self.since, until, self.until, self.publisher, STRETCH, clear, spacing=8))

    @property
    def query(self) -> Query:
        return Query(
            self.words.text().strip(),
            self.entities.ids,
            self.path.pattern,
            not self.path.facts.isChecked(),
            self.since.text().strip(),
            self.until.text().strip(),
            self.publisher.currentData(),
        )

    def list_publishers(self) -> None:
        self._listing.run(
            lambda library: library.search.publishers(),
            lambda names: self._offer_publishers(names, self.publisher.currentData()),
        )

    def hold(self, query: Query) -> None:
        def entities(library: Library) -> tuple[list[EntityEntry], EntityEntry | None]:
            find = library.entities.find
            return list(map(find, query.entities)), find(query.pattern.anchor) if query.pattern else None

        def show(found: tuple[list[EntityEntry], EntityEntry | None]) -> None:
            named, anchor = found
            pattern = replace(query.pattern, anchor=anchor.id) if query.pattern and anchor else None
            self.entities.hold(named)
            self.path.hold(pattern, anchor, query.guesses)
            for field, text in (
                (self.words, query.text),
                (self.since, query.since),
                (self.until, query.until),
            ):
                field.setText(text)
            listed = [self.publisher.itemData(number) for number in range(self.publisher.count())]
            self._offer_publishers(listed, query.publisher)
            self.changed.emit()

        self._holding.run(entities, show)

    def _offer_publishers(self, names: list[str], current: str) -> None:
        if not self.publisher.view().isVisible():
            self.publisher.clear()
            for name in dict.fromkeys(["", *names, current]):
                self.publisher.addItem(name or _ANY, name)
            self.publisher.setCurrentIndex(self.publisher.findData(current))

    def _entered(self) -> None:
        self._typing.stop()
        self.changed.emit()
