"""Deleting, which can be undone, and erasing, which cannot."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from newspath.captions import counted
from newspath.desk.desk import Desk
from newspath.widgets.forms import confirm


def delete_articles(desk: Desk, ids: Sequence[str]) -> None:
    told = f"Deleted {counted(len(ids), 'article')}. Undo takes that back, and so does Inbox → Deleted."
    if ids:
        desk.change(lambda library: library.holdings.delete(ids), lambda _: desk.told.emit(told))


def erase_articles(parent: QWidget, desk: Desk, ids: Sequence[str]) -> None:
    what = counted(len(ids), "article")

    def erase() -> None:
        desk.told.emit("Erasing…")
        desk.change(lambda library: library.holdings.erase(ids), lambda _: desk.told.emit(f"Erased {what}."))

    warning = (
        f"Erase {what} for good? The text, quotes, notes, verdicts and undo steps leave the library and its "
        "backups, and this cannot be undone. The original files and your exports are not touched."
    )
    if ids:
        confirm(parent, "Erase for Good", "Erase", warning, erase)
