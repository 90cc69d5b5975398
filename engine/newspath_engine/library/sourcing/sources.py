"""Where the graph comes from: adding, listing, removing and exporting sources."""

import getpass
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from sqlalchemy import update

from newspath_engine.errors import NewspathError
from newspath_engine.graph.catalogue import Source, add_source, list_sources, source_with
from newspath_engine.graph.exporting import ExportReport
from newspath_engine.graph.importing import ImportOptions, ImportReport, import_source
from newspath_engine.graph.progress import Progress, unwatched
from newspath_engine.graph.services import access
from newspath_engine.graph.writing.removal import hide, sole_importer, sweep
from newspath_engine.store import schema
from newspath_engine.store.sql import storable, timestamp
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
        options = ImportOptions(_line(name), _line(licence), min_sitelinks, replace)
        return import_source(self._store, Path(path).expanduser(), progress, options)

    def add_endpoint(
        self, address: str, *, name: str = "", licence: str = "", user: str = "", secret: str = ""
    ) -> Source:
        """A SPARQL endpoint's address, or `dbpedia`. It is turned on, and is first asked at a look-up.

        `secret` is `user`'s password, or without a user a bearer token. It goes in the system keyring.
        Adding an address again changes its credentials.
        """
        usual_name, address, usual_licence = access.PRESETS.get(address.lower(), ("", address.strip(), ""))
        access.check_address(address)
        if user and not secret:
            raise NewspathError(f"Give the password of {user} too.")
        if (
            secret
            and not user
            and not (secret.isascii() and secret.isprintable() and secret == secret.strip())
        ):
            raise NewspathError("A token is one word in plain letters.")
        if secret and address.lower().startswith("http:") and access.is_on_the_open_web(address):
            raise NewspathError("A password would cross the internet in the clear; use an https:// address.")
        digest, sources = f"sparql {address}", schema.sources
        name = _line(name) or usual_name or urlsplit(address).netloc
        user = _line(user) or (access.TOKEN if secret else "")
        with self._store.reading() as connection:
            held = source_with(connection, digest)
        # The keyring may ask for its own password, so it is not kept waiting inside a transaction.
        added = held.added if held else timestamp()
        if secret:
            access.keep_secret(address, added, secret)
        with self._store.writing() as connection:
            if not source_with(connection, digest):
                terms = _line(licence) or usual_licence
                add_source(connection, name, digest=digest, kind="sparql", address=address, licence=terms)
            connection.execute(
                update(sources).where(sources.c.digest == digest).values(asked=True, user=user, added=added)
            )
        return next(source for source in self.all() if source.address == address)

    def turn(self, source: int | str, on: bool) -> None:
        """Whether a service is asked. What it has brought stays either way."""
        found = self.get(source)
        if not found.is_service:
            raise NewspathError(f"{found.name} was imported, so there is nothing to turn on or off.")
        with self._store.writing() as connection:
            connection.execute(update(schema.sources).where(schema.sources.c.id == found.id).values(asked=on))

    def export(
        self,
        path: str | Path,
        progress: Progress = unwatched,
        *,
        by: str = "",
        licence: str = "",
        include_private: bool = False,
        sources: Sequence[int | str] | None = None,
        overwrite: bool = False,
    ) -> ExportReport:
        """To an RDF file, the confirmed edges; to a folder, a pack of those and `sources`, or all."""
        from newspath_engine.library.sourcing.sharing import Export, export

        chosen = [s for s in self.all() if s.kind != "starter"] if sources is None else map(self.get, sources)
        author, path = _line(by) or getpass.getuser(), Path(path).expanduser()
        job = Export(path, author, _line(licence), include_private, list(chosen), overwrite)
        return export(self._library, job, progress)

    def remove(self, source: int | str, progress: Progress = unwatched) -> Source:
        """The source is gone at once. Cancelling only leaves its space to be freed by a later import."""
        found = self.get(source)
        if found.kind == "starter":
            raise NewspathError("The starter graph names the relations that the models read, so it stays.")
        with self._store.writing() as connection:
            hide(connection, found.id)
        if found.user:
            with suppress(NewspathError):
                access.forget_secret(found)
        with sole_importer(self._store, progress):
            sweep(self._store, progress)
        progress(1.0)
        return found


def _line(text: str) -> str:
    return " ".join(storable(text).split())
