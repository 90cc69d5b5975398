"""Runs Python's cycle collector on the window's thread, in short turns.

Left to itself it runs on whichever thread allocates, where it could destroy a widget, and once torch is
imported each of its full passes stops the whole program for a tenth of a second.
"""

import gc

from PySide6.QtCore import QObject, QTimer

_TURN_MS = 200
_TURNS_TO_A_FULL_PASS = 300


class Collector(QTimer):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent, interval=_TURN_MS)
        gc.disable()
        self._turns, self._settled = 0, False
        self.timeout.connect(self._collect)
        self.start()

    def settle(self) -> None:
        """Once the imports are done. What is alive now mostly stays so, and no later pass looks at it."""
        if not self._settled:
            self._settled = True
            gc.freeze()

    def _collect(self) -> None:
        self._turns += self._settled
        gc.collect(2 if self._settled and self._turns % _TURNS_TO_A_FULL_PASS == 0 else 1)
