"""Colours and fonts, light and dark. Whatever paints itself asks `colours()` each time."""

from dataclasses import dataclass
from pathlib import Path
from string import Template

from PySide6.QtCore import QObject, QSettings, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QFont, QGuiApplication, QPalette, QPen
from PySide6.QtWidgets import QApplication

THEMES = ("system", "light", "dark")
USUAL_SIZE, _SMALLEST, _LARGEST = 12.5, 9.5, 24.5
_SETTLING_MS = 400
_SERIFS = ["Charter", "Georgia", "Noto Serif", "DejaVu Serif"]
_TYPE_COLOURS = {"PER": "#3f7fd0", "ORG": "#d0802a", "LOC": "#3d9a62", "WORK": "#9460c8", "EVENT": "#cf5572"}
_ORIGIN_LINES = {
    "graph": (1.6, Qt.PenStyle.SolidLine),
    "text": (1.8, Qt.PenStyle.DashLine),
    "predicted": (2.4, Qt.PenStyle.DotLine),
    "confirmed": (3.4, Qt.PenStyle.SolidLine),
}


@dataclass(frozen=True)
class Colours:
    paper: str = "#fdfcf9"
    panel: str = "#f3f1eb"
    raised: str = "#ffffff"
    chosen: str = "#e4e0d4"
    rule: str = "#dedad0"
    handle: str = "#cfcabd"
    ink: str = "#22252a"
    muted: str = "#5d6068"
    faint: str = "#a5a5a5"
    accent: str = "#2b5c9e"
    warning: str = "#9a3d16"
    notice: str = "#fbeadd"
    evidence: str = "#fdf0b8"
    graph: str = "#2b5c9e"
    text: str = "#a8621b"
    predicted: str = "#7a4fa3"
    confirmed: str = "#22774a"
    depth: float = 1.0
    """How much stronger a tint must be to show."""


LIGHT = Colours()
DARK = Colours(
    paper="#1f2023",
    panel="#27282c",
    raised="#323338",
    chosen="#3b3d44",
    rule="#3f4147",
    handle="#55575e",
    ink="#e4e1d9",
    muted="#abacb1",
    faint="#6f7177",
    accent="#8ab4f0",
    warning="#f0a27c",
    notice="#43322a",
    evidence="#4a4220",
    graph="#8ab4f0",
    text="#e5a660",
    predicted="#c3a0ea",
    confirmed="#6fc998",
    depth=1.6,
)


def colours() -> Colours:
    return DARK if QGuiApplication.palette().base().color().lightness() < 128 else LIGHT


class Look(QObject):
    """The analyst's choice of theme and text size, remembered and applied to the whole program."""

    resized = Signal(float)

    def __init__(self, settings: QSettings, parent: QObject) -> None:
        super().__init__(parent)
        self._settings = settings
        self.theme = str(settings.value("theme", THEMES[0]))
        self.size = min(max(settings.value("text_size", USUAL_SIZE, float), _SMALLEST), _LARGEST)  # type: ignore[call-overload]
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._system_changed)
        # A new style sheet restyles every widget, which is too slow for each notch of the wheel.
        self._settling = QTimer(self, singleShot=True, interval=_SETTLING_MS)
        self._settling.timeout.connect(self._apply)
        self._system = QGuiApplication.styleHints().colorScheme()
        self._apply()

    def choose_theme(self, theme: str) -> None:
        self.theme = theme
        self._settings.setValue("theme", theme)
        self._apply()

    def choose_size(self, size: float) -> None:
        self.size = min(max(size, _SMALLEST), _LARGEST)
        self._settings.setValue("text_size", self.size)
        self.resized.emit(self.size)
        self._settling.start()

    def enlarge(self, by: float) -> None:
        self.choose_size(self.size + by)

    def _system_changed(self, scheme: Qt.ColorScheme) -> None:
        self._system = scheme
        self._apply()

    def _apply(self) -> None:
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        follows = self._system == Qt.ColorScheme.Dark
        chosen = DARK if {"light": False, "dark": True}.get(self.theme, follows) else LIGHT
        sizes = {"quote": f"{self.size * 0.78:.1f}pt", "passage": f"{self.size * 0.92:.1f}pt"}
        sheet = Template(Path(__file__).with_name("theme.qss").read_text("utf-8")).substitute(
            vars(chosen) | sizes, serif=", ".join(f'"{family}"' for family in _SERIFS)
        )
        if sheet != app.styleSheet():
            if not app.styleSheet():
                app.setStyle("Fusion")
            # Replacing one sheet with another would restyle each widget once for every ancestor that it has.
            app.setStyleSheet("")
            app.setPalette(_palette(chosen))
            app.setStyleSheet(sheet)


def _palette(chosen: Colours) -> QPalette:
    palette, roles = QPalette(QColor(chosen.raised), QColor(chosen.panel)), QPalette.ColorRole
    for role, colour in {
        roles.Base: chosen.paper,
        roles.AlternateBase: chosen.panel,
        roles.Highlight: chosen.accent,
        roles.Accent: chosen.accent,
        roles.HighlightedText: chosen.paper,
        roles.PlaceholderText: chosen.muted,
    }.items():
        palette.setColor(role, QColor(colour))
    for role in (roles.Text, roles.WindowText, roles.ButtonText):
        palette.setColor(role, QColor(chosen.ink))
        palette.setColor(QPalette.ColorGroup.Disabled, role, QColor(chosen.faint))
    return palette


def reading_font(size: float) -> QFont:
    font = QFont(_SERIFS)
    font.setStyleHint(QFont.StyleHint.Serif)
    font.setPointSizeF(size)
    return font


def type_colour(kind: str) -> str:
    return _TYPE_COLOURS.get(kind, "#7d828c")


def origin_pen(origin: str) -> QPen:
    return QPen(QColor(getattr(colours(), origin)), *_ORIGIN_LINES[origin], Qt.PenCapStyle.RoundCap)


def tint(colour: str, strength: float) -> QColor:
    """Opaque, so that a highlight keeps its hue on a lit sentence."""
    now = colours()
    share = strength * now.depth
    channels = zip(bytes.fromhex(colour[1:]), bytes.fromhex(now.paper[1:]), strict=True)
    return QColor(*(round(ink * share + paper * (1 - share)) for ink, paper in channels))
