"""Builds a pattern one step at a time, offering only steps that lead somewhere."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from newspath.captions import counted, dotted
from newspath.desk.desk import Desk
from newspath.desk.jobs import Latest
from newspath.widgets.basics import plain_label, say, small_button
from newspath.widgets.layouts import column, row
from newspath.widgets.pickers import EntityPicker, Picker
from newspath.widgets.rows import Row
from newspath_engine import EntityEntry, Library, Pattern, StepChoice
from newspath_engine.library.searching.patterns import MOST_STEPS


class PatternBuilder(QWidget):
    changed = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.pattern: Pattern | None = None
        self._describing = Latest(desk.reads, self)
        self.anchor = EntityPicker(desk, "Path from", "Start from a name")
        self.anchor.setClearButtonEnabled(True)
        self.step = Picker(
            desk.searches, "Next step", "then follow a relation", lambda *_: (), self._choice_row
        )
        self.back, self.facts = small_button("Step back", self._step_back), QCheckBox("Facts only")
        self.sentence = plain_label(role="passage")
        self.setLayout(column(row((self.anchor, 2), (self.step, 3), self.back, self.facts), self.sentence))
        self.setFocusProxy(self.anchor)
        self.anchor.changed.connect(self._begin)
        self.step.picked.connect(self._extend)
        self.step.unmatched.connect(desk.told)
        self.facts.clicked.connect(lambda: self._change(self.pattern))
        self._show()

    def hold(self, pattern: Pattern | None, anchor: EntityEntry | None, guesses: bool) -> None:
        self.pattern = pattern
        self.anchor.hold(anchor)
        self.facts.setChecked(not guesses)
        self._show()

    def _begin(self) -> None:
        self._change(Pattern(self.anchor.entity.id) if self.anchor.entity else None)
        if self.pattern:
            self.step.setFocus()
            self.step.ask()

    def _extend(self, choice: StepChoice) -> None:
        self._change(self.pattern and self.pattern.then(choice.step))

    def _step_back(self) -> None:
        self._change(self.pattern and replace(self.pattern, steps=self.pattern.steps[:-1]))

    def _change(self, pattern: Pattern | None) -> None:
        self.pattern = pattern
        self._show()
        self.changed.emit()

    def _show(self) -> None:
        pattern, guesses = self.pattern, not self.facts.isChecked()

        def choices(library: Library, typed: str) -> Sequence[StepChoice]:
            return library.search.patterns.next_steps(pattern, typed, guesses) if pattern else ()

        self.step.clear()
        self.step.offer = choices
        self.step.setEnabled(pattern is not None and len(pattern.steps) < MOST_STEPS)
        self.back.setEnabled(bool(pattern and pattern.steps))
        if pattern:
            self._describing.run(
                lambda library: library.search.patterns.describe(pattern),
                lambda phrase: say(self.sentence, f"Articles that mention {phrase}"),
            )
        else:
            self._describing.drop()
            say(self.sentence, "")

    def _choice_row(self, choice: StepChoice) -> Row:
        guessed = choice.reached - choice.facts
        count = dotted(
            counted(choice.reached, "match", "matches"), f"{guessed:,} inferred" if guessed else ""
        )
        so_far = "one of those" if self.pattern and self.pattern.steps else self.anchor.text()
        return Row(f"anything {choice.phrase.replace('…', so_far)}", ", ".join(choice.examples), badge=count)
