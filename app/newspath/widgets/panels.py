"""Panels that keep up with the library."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from newspath.desk.desk import Desk


class LivePanel(QWidget):
    """Refreshes when the library changes, or if hidden then, when it is next shown."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk, self._stale = desk, True
        desk.changed.connect(self.catch_up)
        desk.grew.connect(self._grew)

    def refresh(self) -> None:
        raise NotImplementedError

    def follow_growth(self) -> None:
        """Articles or facts have arrived in the background while the panel is in view."""
        self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if self._stale:
            self._stale = False
            self.refresh()

    def catch_up(self) -> None:
        self._stale = not self.isVisible()
        if not self._stale:
            self.refresh()

    def _grew(self) -> None:
        self._stale = True
        if self.isVisible():
            self.follow_growth()
