"""Colours, fonts and the few building blocks that panels share."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QPalette, QPen
from PySide6.QtWidgets import QApplication, QLabel, QPushButton, QSizePolicy

PAPER, PANEL, RULE = "#fdfcf9", "#f3f1eb", "#dedad0"
INK, MUTED, ACCENT, WARNING, EVIDENCE = "#22252a", "#63666e", "#2b5c9e", "#9a3d16", "#fdf0b8"
TYPE_COLOURS = {
    "PER": "#3f7fd0",
    "ORG": "#d0802a",
    "LOC": "#3d9a62",
    "WORK": "#9460c8",
    "EVENT": "#cf5572",
    "MISC": "#7d828c",
}
# Line and mark both tell the origin, so that colour never has to.
ORIGIN_MARKS = {"graph": "●", "text": "○", "confirmed": "✓"}
_ORIGIN_LINES = {
    "graph": (ACCENT, 1.6, Qt.PenStyle.SolidLine),
    "text": ("#a8621b", 1.8, Qt.PenStyle.DashLine),
    "confirmed": ("#22774a", 3.4, Qt.PenStyle.SolidLine),
}

_STYLE = f"""
QMainWindow, QStatusBar, QMenuBar, #side {{ background: {PANEL}; }}
QSplitter::handle {{ background: {RULE}; }}
QStatusBar {{ border-top: 1px solid {RULE}; color: {MUTED}; }}
QStatusBar::item {{ border: none; }}
QLabel[role="muted"] {{ color: {MUTED}; }}
QLabel[role="heading"] {{ color: {MUTED}; font-weight: 600; padding-top: 6px; }}
QLabel[role="name"] {{ font-weight: 600; font-size: 11pt; }}
QLabel[role="warning"] {{ color: {WARNING}; font-weight: 600; }}
#banner {{ background: #fbeadd; border-bottom: 1px solid #ecc9ad; }}
#card {{ background: white; border: 1px solid {RULE}; border-radius: 8px; }}
#hop {{ border: 1px solid transparent; border-radius: 6px; }}
#hop:hover {{ border-color: {RULE}; }}
#hop[chosen="true"] {{ background: {PAPER}; border-color: {RULE}; }}
#hop:focus, QPushButton:focus {{ border-color: {ACCENT}; }}
QPushButton {{ background: white; border: 1px solid {RULE}; border-radius: 5px; }}
QPushButton {{ padding: 3px 10px; outline: 0; }}
QPushButton:hover {{ border-color: {MUTED}; }}
QPushButton::menu-indicator {{ width: 0; }}
QListWidget {{ background: transparent; border: none; outline: 0; }}
QListWidget::item {{ padding: 7px 0; border-radius: 6px; }}
QListWidget::item:selected {{ background: #e2ded2; color: {INK}; }}
QScrollBar:vertical {{ background: transparent; width: 11px; }}
QScrollBar::handle:vertical {{ background: #cfcabd; border-radius: 3px; margin: 2px; min-height: 30px; }}
QScrollBar::add-line, QScrollBar::sub-line {{ height: 0; }}
QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}
"""


def apply_theme(app: QApplication) -> None:
    app.setStyle("Fusion")
    palette = QPalette(QColor(PANEL), QColor(PANEL))
    roles = QPalette.ColorRole
    for role, colour in {
        roles.Base: PAPER,
        roles.Text: INK,
        roles.WindowText: INK,
        roles.Highlight: ACCENT,
    }.items():
        palette.setColor(role, QColor(colour))
    palette.setColor(QPalette.ColorGroup.Disabled, roles.Text, QColor("#a5a5a5"))
    palette.setColor(roles.PlaceholderText, QColor(MUTED))
    app.setPalette(palette)
    app.setStyleSheet(_STYLE)


def reading_font(size: float) -> QFont:
    font = QFont(["Charter", "Georgia", "Noto Serif", "DejaVu Serif"])
    font.setStyleHint(QFont.StyleHint.Serif)
    font.setPointSizeF(size)
    return font


def origin_pen(origin: str) -> QPen:
    colour, width, style = _ORIGIN_LINES[origin]
    return QPen(QColor(colour), width, style, Qt.PenCapStyle.RoundCap)


def tint(colour: str, strength: float) -> QColor:
    """Opaque, so that a highlight keeps its hue on a lit sentence."""
    channels = zip(bytes.fromhex(colour[1:]), bytes.fromhex(PAPER[1:]), strict=True)
    return QColor(*(round(ink * strength + paper * (1 - strength)) for ink, paper in channels))


def plain_label(text: str = "", role: str = "") -> QLabel:
    """Qt would take markup in an article's words for formatting, unless told not to."""
    label = QLabel()
    label.setTextFormat(Qt.TextFormat.PlainText)
    label.setText(text)
    label.setWordWrap(True)
    label.setMinimumWidth(1)
    label.setProperty("role", role)
    return label


def small_button(text: str) -> QPushButton:
    button = QPushButton(text)
    button.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
    return button
