"""Labels, buttons and fields. Whatever they are given stays text."""

import html
import re
from collections.abc import Callable, Iterable

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QMouseEvent, QShortcut
from PySide6.QtWidgets import (
    QApplication,
    QLabel,
    QLineEdit,
    QMenu,
    QPushButton,
    QSizePolicy,
    QWidget,
)

ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


def plain_label(text: str = "", role: str = "", wrap: bool = True) -> QLabel:
    """Qt would take markup in an article's words for formatting, unless told not to."""
    label = QLabel()
    label.setTextFormat(Qt.TextFormat.PlainText)
    label.setText(text)
    label.setIndent(0)
    label.setWordWrap(wrap)
    label.setMinimumWidth(int(wrap))
    label.setProperty("role", role)
    return label


def quote_label(text: str, names: Iterable[str], role: str = "quote") -> QLabel:
    """A sentence with the names in bold, so that the eye finds them."""
    whole = sorted(filter(None, names), key=len, reverse=True)
    surnames = [last for name in whole if len(last := name.split()[-1]) > 3 and last[0].isupper()]
    pieces = (
        re.split(rf"(?<!\w)({'|'.join(map(re.escape, whole + surnames))})(?!\w)", text) if whole else [text]
    )
    label = plain_label(role=role)
    label.setTextFormat(Qt.TextFormat.RichText)
    marked = (
        f'<span style="font-weight: 600">{html.escape(piece)}</span>' if number % 2 else html.escape(piece)
        for number, piece in enumerate(pieces)
    )
    label.setText("".join(marked))
    return label


def say(label: QLabel, text: str) -> None:
    label.setText(text)
    label.setVisible(bool(text))


def literal(text: str) -> str:
    """For a button or menu, where an ampersand would mark a shortcut."""
    return (text if len(text) <= 48 else text[:47] + "…").replace("&", "&&")


def tooltip(text: str) -> str:
    return f'<p style="white-space: pre-wrap">{html.escape(text)}</p>'


def small_button(
    text: str, action: Callable[[], object] | QMenu | None = None, kind: type[QPushButton] = QPushButton
) -> QPushButton:
    button = kind(text)
    button.setAutoDefault(False)
    button.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
    if isinstance(action, QMenu):
        action.setParent(button, action.windowFlags())
        button.setMenu(action)
    elif action:
        button.clicked.connect(lambda: action())
    return button


def line_edit(name: str, hint: str = "", text: str = "") -> QLineEdit:
    edit = QLineEdit(text, placeholderText=hint)
    edit.setAccessibleName(name)
    return edit


def shortcut(
    within: QWidget, keys: str | QKeySequence.StandardKey, action: Callable[[], object], repeats: bool = False
) -> None:
    made = QShortcut(QKeySequence(keys), within, context=Qt.ShortcutContext.WidgetWithChildrenShortcut)
    made.setAutoRepeat(repeats)
    # A letter typed into an open menu or list of choices is meant for that.
    made.activated.connect(lambda: QApplication.activePopupWidget() or action())


class Link(QLabel):
    """Words to click, which wrap as a button's would not."""

    followed = Signal()

    def __init__(self, text: str, action: Callable[[], object]) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, wordWrap=True, indent=0)
        self.setObjectName("link")
        self.setText(text)
        self.setMinimumWidth(1)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.followed.connect(action)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.followed.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Space, *ENTER_KEYS):
            self.followed.emit()
        else:
            super().keyPressEvent(event)
