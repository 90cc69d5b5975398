"""Quitting waits for verdicts and exports without freezing, and is called off if one of them fails."""

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from newspath.desk.desk import Desk


class Quitting(QObject):
    def __init__(self, within: QWidget, desk: Desk) -> None:
        super().__init__(within)
        self._window, self._desk, self._wanted = within.window(), desk, False
        self._lanes = desk.writes, desk.exports
        for lane in self._lanes:
            lane.gave_up.connect(self._stay)
            lane.idle.connect(self._try_again)

    def may_close(self) -> bool:
        """If not, the window is closed again as soon as it may be."""
        self._wanted = any(lane.busy for lane in self._lanes)
        if self._wanted:
            self._desk.working.emit("quitting", "Saving before closing…", -1)
        return not self._wanted

    def _stay(self) -> None:
        self._wanted = False
        self._desk.working.emit("quitting", "", -1)

    def _try_again(self) -> None:
        if self._wanted:
            self._window.close()
