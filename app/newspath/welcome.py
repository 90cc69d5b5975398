"""What the window shows before any article is open."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from newspath.menus import Menus
from newspath.theme import plain_label, reading_font, small_button


class Welcome(QWidget):
    def __init__(self, menus: Menus) -> None:
        super().__init__()
        self.setBackgroundRole(QPalette.ColorRole.Base)
        self.setAutoFillBackground(True)
        title = plain_label("See how a story connects its names")
        title.setFont(reading_font(19))
        hint = plain_label("Open an article, then click two of its highlights.", "muted")
        buttons = QHBoxLayout()
        buttons.addStretch()
        for text, action in (
            ("Open a file…", menus.open_files),
            ("Open an address…", menus.open_address),
            ("Paste text", menus.paste),
            ("Try a sample", menus.open_sample),
        ):
            button = small_button(text)
            button.clicked.connect(action)
            buttons.addWidget(button)
        buttons.addStretch()
        layout = QVBoxLayout(self)
        layout.setSpacing(14)
        layout.addStretch(2)
        for label in (title, hint):
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
            layout.addWidget(label)
        layout.addLayout(buttons)
        layout.addStretch(3)
