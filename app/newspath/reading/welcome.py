"""What the reading place shows while no article is open."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame

from newspath.shell.opening import Opening
from newspath.widgets.basics import plain_label, small_button
from newspath.widgets.layouts import STRETCH, column, row


class Welcome(QFrame):
    def __init__(self, opening: Opening) -> None:
        super().__init__()
        self.setObjectName("paper")
        title = plain_label("See how a story connects its names", "title")
        hint = plain_label("Open an article, then click two of its highlights.", "muted")
        drop = plain_label("You can also drop files, folders and links anywhere on this window.", "muted")
        for label in (title, hint, drop):
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        buttons = row(
            STRETCH,
            small_button("Open a file…", opening.files),
            small_button("Open an address…", opening.address),
            small_button("Paste text", opening.paste),
            small_button("Try a sample", opening.sample),
            STRETCH,
        )
        self.setLayout(
            column(STRETCH, STRETCH, title, hint, buttons, drop, STRETCH, STRETCH, STRETCH, spacing=14)
        )
