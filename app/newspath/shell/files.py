"""The system's file choosers, without blocking."""

import re
from collections.abc import Callable, Mapping, Sequence

from PySide6.QtCore import QSettings, Qt
from PySide6.QtWidgets import QFileDialog, QWidget


class Files:
    def __init__(self, window: QWidget, settings: QSettings) -> None:
        self._window, self._settings = window, settings

    def open(
        self, title: str, kind: str, endings: Sequence[str], chosen: Callable[[list[str]], object], many: bool
    ) -> None:
        dialog = self._dialog(title, chosen)
        dialog.setFileMode(QFileDialog.FileMode.ExistingFiles if many else QFileDialog.FileMode.ExistingFile)
        dialog.setNameFilters([f"{kind} ({' '.join(f'*{ending}' for ending in endings)})", "All files (*)"])
        dialog.open()

    def folder(self, title: str, chosen: Callable[[str], object]) -> None:
        dialog = self._dialog(title, lambda paths: chosen(paths[0]))
        dialog.setFileMode(QFileDialog.FileMode.Directory)
        dialog.open()

    def save(self, title: str, name: str, kinds: Mapping[str, str], chosen: Callable[[str], object]) -> None:
        """`kinds` names each ending. The dialog adds the ending itself, so it also asks before replacing."""
        dialog = self._dialog(title, lambda paths: chosen(paths[0]))
        endings = {f"{kind} (*.{ending})": ending for ending, kind in kinds.items()}
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        if endings:
            dialog.setNameFilters(list(endings))
            dialog.setDefaultSuffix(next(iter(kinds)))
            dialog.filterSelected.connect(lambda kind: dialog.setDefaultSuffix(endings.get(kind, "")))
        dialog.selectFile(" ".join(re.findall(r"[\w'’-]+", name))[:60].strip())
        dialog.open()

    def _dialog(self, title: str, chosen: Callable[[list[str]], object]) -> QFileDialog:
        def accepted() -> None:
            self._settings.setValue("folder", dialog.directory().absolutePath())
            chosen(dialog.selectedFiles())

        dialog = QFileDialog(self._window, title, str(self._settings.value("folder", "")))
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.accepted.connect(accepted)
        return dialog
