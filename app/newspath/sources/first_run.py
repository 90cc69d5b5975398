"""The one choice of the first run. Nothing is sent before it, and reading need not wait for it."""

from functools import partial

from PySide6.QtWidgets import QFrame, QPushButton

from newspath.desk.desk import Desk
from newspath.desk.jobs import Latest, ignore
from newspath.widgets.basics import plain_label, small_button
from newspath.widgets.layouts import column
from newspath.wording import GRAPH_CHOICES


class FirstRun(QFrame):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.setObjectName("foot")
        self._desk, self._asking = desk, Latest(desk.reads, self)
        self.buttons: dict[str, QPushButton] = {}
        body = column(
            plain_label("Where should facts about names come from?", "strong"),
            margins=(16, 12, 12, 12),
            spacing=4,
        )
        for choice, (verb, meaning) in GRAPH_CHOICES.items():
            self.buttons[choice] = small_button(verb, partial(self._choose, choice))
            self.buttons[choice].setAccessibleDescription(meaning)
            body.addSpacing(6)
            body.addWidget(self.buttons[choice])
            body.addWidget(plain_label(meaning, "muted"))
        self.setLayout(body)
        self.hide()
        desk.changed.connect(self._check)
        self._ask()

    def _check(self) -> None:
        if not self.isHidden():
            self._ask()

    def _ask(self) -> None:
        self._asking.run(lambda library: library.look_up.choice is None, self.setVisible, ignore)

    def _choose(self, choice: str) -> None:
        def chosen(_: object) -> None:
            self._desk.told.emit("You can change this under Sources.")
            if choice == "import":
                self._desk.go.sources.emit()

        self._desk.change(lambda library: library.look_up.choose(choice), chosen)
