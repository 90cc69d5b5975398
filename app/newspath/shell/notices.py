"""How the window speaks: a banner for refusals and offers, and the status bar for the rest."""

from collections.abc import Callable

from PySide6.QtWidgets import QFrame, QProgressBar, QStatusBar

from newspath.widgets.basics import plain_label, small_button
from newspath.widgets.layouts import row


class Banner(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("banner")
        self._action: Callable[[], object] = self.hide
        self.label, self.button = plain_label(), small_button("", self._take_up)
        self.setLayout(
            row((self.label, 1), self.button, small_button("Dismiss", self.hide), margins=(16, 7, 10, 7))
        )
        self.hide()

    def say(self, sentence: str) -> None:
        self.label.setText(sentence)
        self.button.hide()
        self.setVisible(bool(sentence))

    def offer(self, sentence: str, verb: str, action: Callable[[], object]) -> None:
        self.say(sentence)
        self._action = action
        self.button.setText(verb)
        self.button.show()

    def _take_up(self) -> None:
        self.hide()
        self._action()


class Progress(QProgressBar):
    def __init__(self, name: str) -> None:
        super().__init__(textVisible=False)
        self.setAccessibleName(name)
        self.setFixedHeight(6)

    def show_share(self, share: float) -> None:
        """Negative when it is not known."""
        self.setRange(0, 1000 if share >= 0 else 0)
        self.setValue(int(1000 * share))


class StatusBar(QStatusBar):
    def __init__(self) -> None:
        super().__init__(sizeGripEnabled=False)
        self._work: dict[str, tuple[str, float]] = {}
        self.doing, self.device = plain_label("", "muted", False), plain_label("", "muted", False)
        self._progress, self.cancel = Progress("Progress"), small_button("Cancel")
        self._progress.setFixedWidth(140)
        for label in (self.doing, self.device):
            label.setContentsMargins(6, 3, 8, 3)
        for widget in (self.doing, self._progress, self.cancel, self.device):
            self.addPermanentWidget(widget)
        self.cancel.hide()
        self._progress.hide()

    def show_work(self, who: str, doing: str, share: float) -> None:
        self._work = {k: v for k, v in (self._work | {who: (doing, share)}).items() if v[0]}
        self.doing.setText("  ·  ".join(dict.fromkeys(text for text, _ in self._work.values())))
        self._progress.setVisible(bool(self._work))
        self._progress.show_share(max((share for _, share in self._work.values()), default=0))

    def show_device(self, name: str) -> None:
        self.device.setText(f"Models run on the {name}")

    def tell(self, sentence: str) -> None:
        self.showMessage(sentence, 8000)
