"""Where the graph comes from: adding, listing, removing and exporting sources."""

from pathlib import Path
from typing import TYPE_CHECKING

from newspath_engine.errors import NewspathError
from newspath_engine.graph.catalogue import Source, list_sources
from newspath_engine.graph.importing import ImportOptions, ImportReport, import_source
from newspath_engine.graph.progress import Progress, unwatched
from newspath_engine.graph.writing.removal import hide, sole_importer, sweep
from newspath_resources import STARTER_GRAPH

if TYPE_CHECKING:
    from newspath_engine.library.library import Library


class Sources:
    """None of this runs a model, so it may be called from any thread."""

    def __init__(self, library: "Library") -> None:
        self._library, self._store = library, library.store

    def begin(self) -> None:
        if self._library.graph.is_empty():
            options = ImportOptions(licence="Apache-2.0", kind="starter")
            import_source(self._store, STARTER_GRAPH, unwatched, options)

    def all(self) -> list[Source]:
        """Oldest first."""
        with self._store.reading() as connection:
            return list_sources(connection)

    def get(self, source: int | str) -> Source:
        """By its name or its id."""
        listed = self.all()
        found = [s for s in listed if s.name == source] or [
            s for s in listed if str(source).casefold() in (s.name.casefold(), str(s.id))
        ]
        if not found:
            raise NewspathError(f"The library has no source '{source}'.")
        if len(found) > 1:
            numbers = " or ".join(str(s.id) for s in found)
            raise NewspathError(f"Several sources are called '{source}'; give the number {numbers}.")
        return found[0]

    def add(
        self,
        path: str | Path,
        progress: Progress = unwatched,
        *,
        name: str = "",
        licence: str = "",
        min_sitelinks: int | None = None,
        replace: bool = False,
    ) -> ImportReport:
        """A pack, an RDF file, a Wikidata dump or a table. `replace` ousts the source of the same name."""
        options = ImportOptions(name, licence, min_sitelinks, replace)
        return import_source(self._store, Path(path).expanduser(), progress, options)

    def remove(self, source: int | str, progress: Progress = unwatched) -> Source:
        """The source is gone at once. Cancelling only leaves its space to be freed by a later import."""
        found = self.get(source)
        if found.kind == "starter":
            raise NewspathError("The starter graph names the relations that the models read, so it stays.")
        with self._store.writing() as connection:
            hide(connection, found.id)
        with sole_importer(self._store, progress):
            sweep(self._store, progress)
        progress(1.0)
        return found
