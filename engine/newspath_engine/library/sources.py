from pathlib import Path
from typing import TYPE_CHECKING

from newspath_engine.graph.importing import ImportReport, import_pack
from newspath_engine.graph.pack import Progress
from newspath_resources import STARTER_GRAPH

if TYPE_CHECKING:
    from newspath_engine.library.library import Library


class Sources:
    def __init__(self, library: "Library") -> None:
        self._library = library

    def begin(self) -> None:
        if self._library.graph.is_empty():
            self.add(STARTER_GRAPH)

    def add(self, path: str | Path, progress: Progress = lambda _: None) -> ImportReport:
        return import_pack(self._library.store, Path(path), progress)
