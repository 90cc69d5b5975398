"""What the review queues share: a list on the left, the case on the right, and a key for each decision."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import Any

from PySide6.QtWidgets import QPushButton, QWidget

from newspath.captions import counted
from newspath.desk.desk import Desk
from newspath.desk.jobs import Job, Latest
from newspath.widgets.basics import plain_label, shortcut
from newspath.widgets.deciding import deciding_button
from newspath.widgets.layouts import STRETCH, Sheet, column, framed, row, split
from newspath.widgets.paged_list import Fetch, PagedList
from newspath.widgets.panels import LivePanel
from newspath.widgets.rows import Row

Decide = Callable[[Sequence[Any]], object]


class Queue(LivePanel):
    def __init__(
        self,
        desk: Desk,
        name: str,
        describe: Callable[[Any], Row],
        key: Callable[[Any], Hashable],
        empty: str,
    ) -> None:
        super().__init__(desk)
        self.list = PagedList(desk.lists, name, describe, key, empty, many=True)
        self.case, self.buttons = Sheet("Evidence"), dict[str, QPushButton]()
        self.above, self.foot, self._decisions = column(), column(margins=(20, 8, 20, 8)), row()
        self._key, self._asking = key, Latest(desk.reads, self)
        self._saving = self._keep_order = False
        self._place = 0
        self._decided: list[Hashable] = []
        self.hint = hint = plain_label("J and K move · Shift or Ctrl selects several", "muted", wrap=False)
        self.foot.addLayout(row(self._decisions, STRETCH))
        hint.setIndent(8)
        left = framed(column(self.above, (self.list, 1), hint, margins=(8, 6, 2, 8)))
        right = framed(column((self.case, 1), framed(self.foot, "foot"), spacing=0))
        self.setLayout(column(split(name, (left, 500), (right, 860))))
        self.setFocusProxy(self.list)
        self.list.chosen.connect(self._show_case)
        self.list.loaded.connect(self._loaded)
        shortcut(self, "J", partial(self.list.step, 1), repeats=True)
        shortcut(self, "K", partial(self.list.step, -1), repeats=True)

    def fetcher(self) -> Fetch:
        raise NotImplementedError

    def look_into(self, item: Any) -> Job[Any]:
        """The job whose result `present` is given."""
        return lambda _: None

    def present(self, item: Any, found: Any) -> Sequence[QWidget]:
        raise NotImplementedError

    def offer(self, verb: str, key: str, decide: Decide) -> None:
        def act() -> None:
            # A key pressed twice must not decide a case that has not been on screen.
            if button.isEnabled() and not (self._saving or self._asking.waiting):
                decide(self.list.selected)

        self.buttons[verb] = button = deciding_button(f"{verb}  {key}", act)
        button.setAccessibleName(verb)
        button.setEnabled(False)
        self._decisions.addWidget(button)
        shortcut(self, key, act)

    def save(self, job: Job[object], told: str, leaving: Sequence[Any] = ()) -> None:
        """Those `leaving` go when the decision is on disk, and the next item takes their place."""

        def saved(_: object) -> None:
            keys = list(map(self._key, leaving))
            self._saving, self._keep_order, self._decided = False, bool(keys), self._decided + keys
            self.list.remove(set(keys))
            self.desk.told.emit(told)

        def failed(sentence: str) -> None:
            self._saving = False
            self.desk.refused.emit(sentence)

        self._saving = True
        self.list.setFocus()  # Not once it is saved: the analyst may be typing by then.
        self.desk.change(job, saved, failed)

    def restart(self) -> None:
        self._place = 0
        self.list.load(self.fetcher())

    def keep_order(self) -> None:
        """Through the next refresh, so that the analyst keeps their place."""
        self._keep_order = True

    def refresh(self) -> None:
        self.list.refresh(self.fetcher(), self._keep_order)
        self._keep_order = False

    def follow_growth(self) -> None:
        if not self.list.items:
            self.refresh()

    def _loaded(self) -> None:
        present = set(map(self._key, self.list.items))
        undone = [key for key in self._decided if key in present]
        self._decided = [key for key in self._decided if key not in present]
        if undone:
            self.list.select_key(undone[0])
        elif not self.list.selected:
            self.list.select_row(self._place)

    def _show_trouble(self, sentence: str) -> None:
        """The previous case must not stay on screen, to be taken for this one."""
        self.case.say(sentence)
        for button in self.buttons.values():
            button.setEnabled(False)

    def _show_case(self) -> None:
        chosen = self.list.selected
        for button in self.buttons.values():
            button.setEnabled(bool(chosen))
        self._asking.drop()
        self._place = self.list.currentIndex().row() if chosen else self._place
        if len(chosen) == 1:
            self._asking.run(
                self.look_into(chosen[0]),
                lambda found: self.case.fill(self.present(chosen[0], found)),
                self._show_trouble,
            )
        elif chosen:
            hint = plain_label("A decision goes to all of them, and one Undo takes it back.", "muted")
            self.case.fill([plain_label(f"{counted(len(chosen), 'row')} selected", "title"), hint])
        else:
            self.case.fill([])
