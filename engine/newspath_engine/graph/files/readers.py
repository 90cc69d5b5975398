"""Chooses the reader for a path. Each reader's library is imported only when it is needed."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from newspath_engine.errors import NewspathError
from newspath_engine.graph.files.streams import opened, plain_name
from newspath_engine.graph.ids import is_wikidata, words_of
from newspath_engine.graph.pack import EDGES, Pack
from newspath_engine.graph.progress import Progress, part
from newspath_engine.graph.writing.draft import Draft
from newspath_engine.graph.writing.sorting import Unnamed

RDF_ENDINGS = (".ttl", ".turtle", ".n3", ".trig", ".nt", ".nq", ".rdf", ".owl", ".xml", ".jsonld", ".json")
TABLE_ENDINGS = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm")
_LARGE_DUMP, _SITELINKS_IF_LARGE = 1 << 30, 10


@dataclass(frozen=True)
class Reader:
    kind: str
    name: str
    files: list[Path]
    read: Callable[[Draft], None]
    unnamed: Unnamed
    variant: str = ""
    """Tells apart two imports of the same bytes."""


def reader_of(path: Path, progress: Progress, min_sitelinks: int | None) -> Reader:
    if not path.exists():
        raise NewspathError(f"There is no file or folder {path}.")
    reader = _pack_reader(path, progress) if path.is_dir() else _file_reader(path, progress, min_sitelinks)
    if min_sitelinks is not None and reader.kind != "dump":
        raise NewspathError(f"{path} is not a Wikidata dump, so it cannot be filtered by sitelinks.")
    return reader


def _file_reader(path: Path, progress: Progress, min_sitelinks: int | None) -> Reader:
    plain = plain_name(path)
    name, ending = plain.stem, plain.suffix.lower()
    if ending in (".json", ".jsonl", ".ndjson"):
        from newspath_engine.graph.files.dump import is_dump, read_dump

        with opened(path) as stream:
            start = stream.read(1 << 20)
        if is_dump(start):
            if min_sitelinks is None:
                min_sitelinks = _SITELINKS_IF_LARGE if path.stat().st_size > _LARGE_DUMP else 0
            read = partial(read_dump, path, min_sitelinks, progress)
            return Reader("dump", name, [path], read, lambda _: None, f"/{min_sitelinks}")
    if ending in RDF_ENDINGS:
        from newspath_engine.graph.files.rdf import read_rdf

        return Reader("rdf", name, [path], partial(read_rdf, path, progress), _from_iri)
    if ending in TABLE_ENDINGS:
        from newspath_engine.graph.files.table import read_table

        return Reader("table", name, [path], partial(read_table, path, progress), _from_iri)
    if ending in (".xls", ".ods", ".numbers"):
        raise NewspathError(f"Save {path} as .xlsx or CSV, and import that.")
    raise NewspathError(
        f"{path} is not a pack folder, an RDF file (.ttl, .nt, .rdf, .jsonld), a Wikidata dump (.json)"
        " or a table (.csv, .tsv, .xlsx)."
    )


def _pack_reader(folder: Path, progress: Progress) -> Reader:
    name, pack = folder.resolve().name, Pack(folder, progress)
    edges = [folder / EDGES] if (folder / EDGES).is_file() else []

    def read(draft: Draft) -> None:
        for path in edges:
            from newspath_engine.graph.files.rdf import read_rdf

            read_rdf(path, part(progress, 0, 0), draft)
            draft.name = draft.kind = ""
        pack.read(draft)

    def refuse(id_: str) -> str:
        raise NewspathError(f"A fact in {name} names '{id_}', which is not among its entities.")

    return Reader("pack", name, [*pack.files.values(), *edges], read, refuse)


def _from_iri(id_: str) -> str | None:
    """A blank node without a label is only structure."""
    return None if id_.startswith("_:") else "" if is_wikidata(id_) else words_of(id_)
