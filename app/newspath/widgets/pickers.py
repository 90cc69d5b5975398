"""Fields that complete what is typed from the library."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QModelIndex, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QCompleter, QLineEdit, QListView, QWidget

from newspath.captions import entity_line
from newspath.desk.desk import Desk
from newspath.desk.jobs import Lane, Latest
from newspath.widgets.basics import ENTER_KEYS, literal, small_button
from newspath.widgets.layouts import column, refill, row
from newspath.widgets.rows import Row, RowModel, RowPainter
from newspath_engine import EntityEntry, Library

Offer = Callable[[Library, str], Sequence[Any]]


class Picker(QLineEdit):
    """Enter takes the marked offer. Where any words will do, none is marked until the analyst marks it."""

    picked = Signal(object)
    unmatched = Signal(str)

    def __init__(
        self,
        lane: Lane,
        name: str,
        hint: str,
        offer: Offer,
        describe: Callable[[Any], Row],
        free: bool = False,
    ) -> None:
        super().__init__(placeholderText=hint)
        self.setAccessibleName(name)
        self.setMinimumWidth(170)
        self.offer, self.offers, self._free = offer, RowModel(describe, self), free
        self._asking, self._entered = Latest(lane, self), False
        self.popup = QListView(uniformItemSizes=True)
        self.popup.setObjectName("offers")
        self.popup.setAccessibleName(f"Choices for {name}")
        self._completer = QCompleter(self.offers, self)
        self._completer.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self._completer.setWidget(self)
        self._completer.setPopup(self.popup)
        self.popup.setItemDelegate(RowPainter(self.popup))
        self._completer.activated[QModelIndex].connect(self._take)  # type: ignore[index]
        self.textEdited.connect(self.ask)

    def ask(self) -> None:
        typed, offer, self._entered = self.text(), self.offer, False
        self._asking.run(lambda library: offer(library, typed), self._show)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        self.ask()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_enter = event.key() in ENTER_KEYS
        if is_enter and self._asking.waiting and not self._free:
            self._entered = True  # Typed faster than the offers came.
        elif is_enter and self.popup.isVisible() and self.popup.currentIndex().isValid():
            self._take(self.popup.currentIndex())
        elif event.key() == Qt.Key.Key_Down and not self.popup.isVisible():
            self.ask()
        else:
            if is_enter:
                self._asking.drop()
                self.popup.hide()
            super().keyPressEvent(event)

    def _show(self, offers: Sequence[Any]) -> None:
        self.offers.replace(offers)
        if offers and self._entered:
            self._take(self.offers.index(0))
        elif offers and self.hasFocus():
            room = self.rect()
            room.setWidth(max(room.width(), 420))
            self._completer.complete(room)
            self.popup.setCurrentIndex(QModelIndex() if self._free else self.popup.model().index(0, 0))
        else:
            self.popup.hide()
            if self.text() and not offers and not self._free:
                self.unmatched.emit(f"Nothing matches “{self.text()}”.")

    def _take(self, index: QModelIndex) -> None:
        self._asking.drop()
        self.popup.hide()
        self.picked.emit(self.offers.items[index.row()])


def entity_row(entity: EntityEntry) -> Row:
    return Row(entity.label, entity_line(entity))


class EntityPicker(Picker):
    """Holds one entity, until its name is edited."""

    changed = Signal()

    def __init__(self, desk: Desk, name: str, hint: str = "Type a name") -> None:
        def offer(library: Library, typed: str) -> Sequence[EntityEntry]:
            return library.entities.complete(typed)

        super().__init__(desk.reads, name, hint, offer, entity_row)
        self.entity: EntityEntry | None = None
        self.picked.connect(self._picked)
        self.textEdited.connect(self._edited)
        self.unmatched.connect(desk.told)

    def hold(self, entity: EntityEntry | None) -> None:
        self.entity = entity
        self.setText(entity.label if entity else "")

    def _picked(self, entity: EntityEntry) -> None:
        self.hold(entity)
        self.changed.emit()

    def _edited(self) -> None:
        if self.entity:
            self.entity = None
            self.changed.emit()


def relation_picker(desk: Desk) -> Picker:
    picker = Picker(
        desk.reads,
        "Relation",
        "A relation, or words such as “sued”",
        lambda library, typed: library.entities.relations(typed)[:40],
        lambda relation: Row(relation.label, relation.id),
        free=True,
    )
    picker.picked.connect(lambda relation: picker.setText(relation.label))
    return picker


def chip(text: str, remove: Callable[[], object]) -> QWidget:
    button = small_button(f"{literal(text)}  ×", remove)
    button.setObjectName("chip")
    button.setAccessibleName(f"Remove {text}")
    return button


class EntityChips(QWidget):
    """Gathers several entities, each with a cross to take it away."""

    changed = Signal()

    def __init__(self, desk: Desk, name: str, hint: str) -> None:
        super().__init__()
        self.entities: list[EntityEntry] = []
        self.picker, self._chips = EntityPicker(desk, name, hint), row()
        self.picker.picked.connect(self._add)
        self.setLayout(column(row(self._chips, (self.picker, 1))))
        self.setFocusProxy(self.picker)
        self.setMinimumWidth(200)

    @property
    def ids(self) -> tuple[str, ...]:
        return tuple(entity.id for entity in self.entities)

    def hold(self, entities: Sequence[EntityEntry]) -> None:
        self.entities = list({entity.id: entity for entity in entities}.values())
        self.picker.hold(None)
        refill(self._chips, map(self._chip, self.entities))

    def _chip(self, entity: EntityEntry) -> QWidget:
        return chip(entity.label, lambda: self._choose([e for e in self.entities if e != entity]))

    def _add(self, entity: EntityEntry) -> None:
        self._choose([*self.entities, entity])

    def _choose(self, entities: Sequence[EntityEntry]) -> None:
        self.hold(entities)
        self.picker.setFocus()
        self.changed.emit()
