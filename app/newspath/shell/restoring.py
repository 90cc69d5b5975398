"""Restore from Backup. Every panel holds pieces of the old library, so a new workspace takes over."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QListWidget, QWidget

from newspath.captions import counted
from newspath.desk.desk import Desk
from newspath.desk.jobs import ignore
from newspath.shell.notices import Banner
from newspath.widgets.forms import Form
from newspath.wording import written
from newspath_engine import Backup, Backups, NewspathError, UnusableLibrary

_INTRO = (
    "The library goes back to how it was at the time you choose. What it holds now is kept as a backup of "
    "its own, so you can return to it."
)


class Restoring(QObject):
    leaving = Signal()
    handed_over = Signal(object)  # the Desk for the workspace that takes over

    def __init__(self, window: QWidget, desk: Desk, banner: Banner) -> None:
        super().__init__(window)
        self._window, self._desk, self._banner = window, desk, banner
        desk.unusable.connect(self._offer)

    def ask(self) -> None:
        self._desk.backups(lambda backups: (backups, _choices(backups)), lambda found: self._show(*found))

    def _offer(self, error: UnusableLibrary) -> None:
        self._banner.offer(str(error), "Restore from Backup…", self.ask)

    def _show(self, backups: Backups, choices: dict[Path, str]) -> None:
        if not choices:
            self._banner.say(f"There is no backup in {backups.library.parent} yet.")
            return
        form, rows = Form(self._window, "Restore from Backup", "Restore", _INTRO), QListWidget()
        rows.setAccessibleName("Backups")
        rows.addItems(list(choices.values()))
        rows.setCurrentRow(0)
        form.add("", rows)
        form.setMinimumWidth(640)
        form.cancel.setDefault(True)
        form.ask_then(lambda: self._hand_over(partial(_restore, backups, list(choices)[rows.currentRow()])))
        rows.setFocus()

    def _hand_over(self, restore: Callable[[], str]) -> None:
        def over(_: object) -> None:
            desk.working.emit("restoring", "", -1)

        self.leaving.emit()
        self.handed_over.emit(desk := self._desk.successor(restore))
        desk.working.emit("restoring", "Restoring the backup…", -1)
        desk.reads.run(ignore, over, over)


def _choices(backups: Backups) -> dict[Path, str]:
    return {
        backup.path: f"{_when(backup)}  ·  {backup.reason}  ·  "
        + ", ".join(map(counted, contents, ("article", "verdict")))
        for backup in backups.all()
        if (contents := backup.contents())
    }


def _when(backup: Backup) -> str:
    local = backup.made.astimezone()
    return f"{written(local)}, {local:%H:%M}"


def _restore(backups: Backups, path: Path) -> str:
    try:
        replaced = backups.restore(path)
    except NewspathError as error:
        return f"Nothing was restored. {error}"
    return "The backup is restored." + (f" What it replaced is kept as {replaced.path}." if replaced else "")
