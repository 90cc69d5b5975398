"""The reference: an empty PySide6 window, which prints the time when it has been painted."""

import os
import time

from PySide6.QtCore import QSize, QTimer
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QApplication, QMainWindow


class Empty(QMainWindow):
    def paintEvent(self, event: QPaintEvent) -> None:
        QTimer.singleShot(0, _report)


def _report() -> None:
    print(f'{{"painted": {time.time()}}}', flush=True)
    os._exit(0)


if __name__ == "__main__":
    app, window = QApplication([]), Empty()
    window.resize(QSize(1360, 860).boundedTo(window.screen().availableSize() * 0.94))
    window.show()
    app.exec()
