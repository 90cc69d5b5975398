"""The About box: the version, the device, and the licences."""

from importlib.metadata import distribution

from PySide6.QtCore import QTimer
from PySide6.QtGui import QFontDatabase, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QWidget
from shiboken6 import isValid

from newspath.desk.desk import Desk
from newspath.shell.faults import versions
from newspath.widgets.basics import plain_label
from newspath.widgets.forms import Form
from newspath_resources import CREDITS, LICENCES

_CHARACTERS_A_TURN = 20_000


class About(Form):
    def __init__(self, window: QWidget, desk: Desk, device: str) -> None:
        super().__init__(window, "About Newspath", "Close")
        self.licences = QPlainTextEdit(readOnly=True, undoRedoEnabled=False, tabChangesFocus=True)
        self.licences.setAccessibleName("Licences")
        self.licences.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self._rest, self._writing = "", QTimer(self)
        self._writing.timeout.connect(self._write_more)
        self.add("", plain_label("Newspath shows how a story connects its names", "title"))
        self.add("", plain_label(f"{versions()}\n{device or 'The models have not been loaded'}", "muted"))
        self.add("", self.licences)
        self.cancel.hide()
        wide_enough = self.licences.fontMetrics().horizontalAdvance("0" * 120) + 60
        self.resize(min(wide_enough, window.width()), min(640, window.height()))
        desk.reads.run_alone(_licences, self._write)
        self.ask(self.accept)

    def _write(self, text: str) -> None:
        if isValid(self):
            self.licences.setPlainText(text[:_CHARACTERS_A_TURN])
            self._rest = text[_CHARACTERS_A_TURN:]
            self._writing.start()

    def _write_more(self) -> None:
        """An installed build lists a megabyte, which would freeze the window if set at once."""
        end = QTextCursor(self.licences.document())
        end.movePosition(QTextCursor.MoveOperation.End)
        end.insertText(self._rest[:_CHARACTERS_A_TURN])
        self._rest = self._rest[_CHARACTERS_A_TURN:]
        if not self._rest:
            self._writing.stop()


def _licences() -> str:
    if LICENCES.exists():
        return LICENCES.read_text("utf-8")
    return f"{CREDITS.read_text('utf-8')}\n{distribution('newspath').read_text('licenses/LICENSE') or ''}"
