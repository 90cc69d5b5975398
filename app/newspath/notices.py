"""How the window speaks: a banner for refusals and warnings, and the status bar for the rest."""

from PySide6.QtWidgets import QFrame, QHBoxLayout, QProgressBar, QStatusBar

from newspath.theme import plain_label, small_button


class Banner(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("banner")
        self.label, dismiss = plain_label(), small_button("Dismiss")
        dismiss.clicked.connect(self.hide)
        layout = QHBoxLayout(self)
        layout.addWidget(self.label, 1)
        layout.addWidget(dismiss)
        self.hide()

    def say(self, sentence: str) -> None:
        self.label.setText(sentence)
        self.setVisible(bool(sentence))


class StatusBar(QStatusBar):
    def __init__(self) -> None:
        super().__init__()
        self.setSizeGripEnabled(False)
        self._doing, self.device = plain_label(role="muted"), plain_label(role="muted")
        self._progress, self.cancel = QProgressBar(), small_button("Cancel")
        self._progress.setFixedSize(140, 8)
        self._progress.setTextVisible(False)
        for label in (self._doing, self.device):
            label.setWordWrap(False)
            label.setContentsMargins(6, 3, 8, 3)
        for widget in (self._doing, self._progress, self.cancel, self.device):
            self.addPermanentWidget(widget)
        self.cancel.hide()
        self.show_work("", -1)

    def show_work(self, doing: str, share: float) -> None:
        self._doing.setText(doing)
        self._progress.setVisible(bool(doing))
        self._progress.setRange(0, 100 if share >= 0 else 0)
        self._progress.setValue(int(100 * share))

    def show_device(self, name: str) -> None:
        self.device.setText(f"Models run on the {name}")

    def tell(self, sentence: str) -> None:
        self.showMessage(sentence, 8000)
