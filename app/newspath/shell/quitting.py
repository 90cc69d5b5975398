"""Quitting waits for verdicts and exports without freezing, and is called off if one of them fails."""

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from newspath.desk.desk import Desk


class Quitting(QObject):
    def __init__(self, window: QWidget, desk: Desk) -> None:
        super().__init__(window)
        self._window, self._desk, self._wanted = window, desk, False
        self._lanes = desk.writes, desk.exports
        for lane in self._lanes:
            lane.gave_up.connect(self._stay)
            lane.idle.connect(self._close_if_free)

    @property
    def must_wait(self) -> bool:
        return any(lane.busy for lane in self._lanes)

    def ask(self) -> None:
        self._wanted = True
        self._desk.working.emit("quitting", "Saving before closing…", -1)
        self._close_if_free()

    def _stay(self) -> None:
        self._wanted = False
        self._desk.working.emit("quitting", "", -1)

    def _close_if_free(self) -> None:
        if self._wanted and not self.must_wait:
            self._window.close()
