"""The quiet line above the article: its date and publisher, and whether its names are looked up."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame

from newspath.captions import counted, credit, dotted
from newspath.desk.look_up import LookUp, Standing
from newspath.desk.reading import Reading, Surroundings
from newspath.reading.proportions import masthead_height
from newspath.widgets.basics import plain_label, small_button, tooltip
from newspath.widgets.layouts import row


class Masthead(QFrame):
    def __init__(self, reading: Reading, look_up: LookUp) -> None:
        super().__init__()
        self.setObjectName("paper")
        self._reading, self._look_up = reading, look_up
        self.credit, self.standing = plain_label(role="muted"), plain_label(role="muted")
        self.standing.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.button = small_button("Look up", look_up.run)
        self.setLayout(
            row((self.credit, 2), (self.standing, 3), self.button, margins=(36, 6, 16, 2), spacing=10)
        )
        self.setMinimumHeight(masthead_height())
        reading.surrounded.connect(self._show_credit)
        look_up.updated.connect(self._show_standing)

    def _show_credit(self, around: Surroundings) -> None:
        article, copies = self._reading.article, len(around.copies)
        elsewhere = f"{counted(copies, 'near copy', 'near copies')} in the library" if copies else ""
        self.credit.setText(dotted(credit(article), elsewhere) if article else "")
        self.credit.setToolTip(tooltip(article.address or article.source or "Pasted text") if article else "")

    def _show_standing(self) -> None:
        standing, running = self._look_up.standing, self._look_up.running
        self.standing.setText("Looking up its names…" if running else _line(standing) if standing else "")
        state = standing.state if standing and not running else None
        self.button.setVisible(state is not None and state.status != "off" and bool(state.reason))
        if standing:
            self.button.setText("Look up" if standing.state.status == "private" else "Try again")
            self.button.setToolTip(tooltip(f"Sends: {', '.join(standing.names)}"))


def _line(standing: Standing) -> str:
    state, services = standing.state, " and ".join(standing.services)
    if state.status == "private":
        return (
            f"Private. Looking up sends {counted(len(standing.names), 'name')} to {services}, never the text."
        )
    if state.status == "off":
        return ""
    return state.reason or (f"Looked up on {services}" if state.status == "done" else "")
