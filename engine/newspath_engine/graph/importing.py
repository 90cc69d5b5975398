"""Brings a pack or a file into the library as a source: all of it that is sound, or nothing."""

import hashlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from newspath_engine.errors import NewspathError
from newspath_engine.graph.catalogue import list_sources, source_with
from newspath_engine.graph.files import readers
from newspath_engine.graph.progress import Progress, part
from newspath_engine.graph.writing.draft import drafting
from newspath_engine.graph.writing.publishing import publish
from newspath_engine.graph.writing.sorting import sort
from newspath_engine.store.database import Store


@dataclass(frozen=True)
class ImportReport:
    name: str
    entities: int
    facts: int
    already_there: bool = False
    skipped: int = 0
    bad_lines: tuple[tuple[int, str], ...] = ()
    """The first thousand that were skipped, each with its cause."""
    notes: tuple[str, ...] = ()

    def __str__(self) -> str:
        if self.already_there:
            return f"The library already holds {self.name}; nothing changed."
        imported = f"Imported {self.entities:,} entities and {self.facts:,} facts from {self.name}."
        if not self.skipped:
            return imported
        numbers = ", ".join(str(line) for line, _ in self.bad_lines[:5]) + (", …" if self.skipped > 5 else "")
        lines = "1 bad line" if self.skipped == 1 else f"{self.skipped:,} bad lines"
        return f"{imported} Skipped {lines}: {numbers}."


@dataclass(frozen=True)
class ImportOptions:
    name: str = ""
    licence: str = ""
    min_sitelinks: int | None = None
    replace: bool = False
    kind: str = ""


def import_source(store: Store, path: Path, progress: Progress, options: ImportOptions) -> ImportReport:
    reader = readers.reader_of(path, part(progress, 0.02, 0.45), options.min_sitelinks)
    digest = _digest(reader.files, lambda: progress(0.0)) + reader.variant
    with store.reading() as connection:
        if held := source_with(connection, digest):
            return ImportReport(held.name, 0, 0, already_there=True)
        earlier = {s.name: s.id for s in list_sources(connection) if s.kind != "starter" and not s.is_service}
    with drafting(store) as draft:
        reader.read(draft)
        name = " ".join((options.name or draft.name or reader.name).encode(errors="replace").decode().split())
        sort(draft, reader.unnamed, part(progress, 0.45, 0.75))
        entities, facts = draft.sql.execute(
            "SELECT (SELECT count(*) FROM sorted_entities),"
            " (SELECT count(*) FROM sorted_facts) + (SELECT count(*) FROM sorted_reports)"
        ).fetchone()
        if draft.skipped and not entities:
            line, cause = draft.bad_lines[0]
            raise NewspathError(f"Nothing in {path} could be imported; in line {line}, {cause}.")
        if name in earlier and not options.replace:
            draft.notes.append(f"The earlier {name} is still in the library; remove it if this replaces it.")
        fields = {
            "name": name,
            "digest": digest,
            "kind": options.kind or draft.kind or reader.kind,
            "licence": options.licence or draft.licence,
            "entities": entities,
            "facts": facts,
        }
        replaced = earlier.get(name) if options.replace else None
        is_new = publish(draft, fields, replaced, part(progress, 0.75, 1.0))
    with store.reading() as connection:
        name = held.name if (held := source_with(connection, digest)) else name
    notes = tuple(draft.notes)
    return ImportReport(name, entities, facts, not is_new, draft.skipped, tuple(draft.bad_lines), notes)


def _digest(files: Iterable[Path], pulse: Callable[[], None]) -> str:
    whole = hashlib.sha256()
    for path in files:
        digest = hashlib.sha256()
        try:
            with path.open("rb") as file:
                while block := file.read(1 << 22):
                    digest.update(block)
                    pulse()
        except OSError as error:
            raise NewspathError(f"{path} cannot be read.") from error
        whole.update(digest.digest())
    return whole.hexdigest()
