"""Reads a pack: a folder of tab-separated tables, plain or gzipped (docs/formats.md)."""

import csv
import gzip
import io
import zlib
from collections.abc import Iterator
from pathlib import Path

from newspath_engine.errors import NewspathError
from newspath_engine.graph.entity_types import ENTITY_TYPES
from newspath_engine.graph.names import name_key
from newspath_engine.graph.progress import Progress
from newspath_engine.graph.writing.draft import Draft

EDGES = "edges.ttl"

# Each table's required columns, then its optional ones.
COLUMNS = {
    "about": (("name",), ("licence",)),
    "classes": (("id", "label"), ("parents",)),
    "relations": (("id", "label"), ("inverse_label", "description")),
    "entities": (
        ("id", "label"),
        ("description", "aliases", "types", "wikipedia_title", "popularity", "kind"),
    ),
    "names": (("surface", "id", "count", "surface_total"), ("role",)),
    "demonyms": (("demonym", "id"), ()),
    "facts": (("head", "relation", "tail"), ("source", "period", "rank")),
    "same": (("id", "same_as"), ()),
}
_NUMBERS = {"popularity", "count", "surface_total"}
_REPORT_EVERY = 10_000


class Pack:
    def __init__(self, folder: Path, progress: Progress) -> None:
        paths = [(table, folder / f"{table}{end}") for table in COLUMNS for end in (".tsv.gz", ".tsv")]
        self.files = {table: path for table, path in paths if path.is_file()}
        for table in ("entities", "facts"):
            if table not in self.files:
                raise NewspathError(f"{folder} is not a graph pack, because it has no {table}.tsv.")
        self._progress = progress
        self._size = sum(path.stat().st_size for path in self.files.values())
        self._read = 0

    def read(self, draft: Draft) -> None:
        for name, licence in self.rows("about"):
            draft.name, draft.licence = name, licence
        draft.extend("classes", self.rows("classes"))
        draft.extend("relations", self.rows("relations"))
        for entity, label, description, aliases, types, title, popularity, kind in self.rows("entities"):
            kind = kind if kind in ENTITY_TYPES else ""
            draft.entity(entity, label, description, types, title, int(popularity or 0), kind)
            for alias in filter(None, aliases.split("|")):
                draft.alias(entity, alias)
        links = self.rows("names")
        draft.extend(
            "names", ((name_key(s), e, role or "link", int(n), int(of)) for s, e, n, of, role in links)
        )
        draft.extend("names", ((name_key(d), e, "demonym", 0, 0) for d, e in self.rows("demonyms")))
        draft.extend("facts", self.rows("facts"))
        draft.extend("twins", self.rows("same"))

    def rows(self, table: str) -> Iterator[list[str]]:
        """Each row's values in the order of `COLUMNS`; an absent optional value is empty."""
        path = self.files.get(table)
        if path is None:
            return
        try:
            with path.open("rb") as raw:
                stream = gzip.GzipFile(fileobj=raw) if path.suffix == ".gz" else raw
                with io.TextIOWrapper(stream, encoding="utf-8-sig", newline="") as text:
                    for number, row in enumerate(_checked_rows(path, table, text)):
                        if number % _REPORT_EVERY == 0:
                            self._progress((self._read + raw.tell()) / self._size)
                        yield row
        except UnicodeDecodeError as error:
            raise NewspathError(f"{path} is not UTF-8 text; save it as UTF-8.") from error
        except (OSError, EOFError, zlib.error, csv.Error) as error:
            raise NewspathError(f"{path} is damaged or cannot be read.") from error
        self._read += path.stat().st_size


def _checked_rows(path: Path, table: str, text: io.TextIOWrapper) -> Iterator[list[str]]:
    required, optional = COLUMNS[table]
    reader = csv.reader(text, delimiter="\t", quoting=csv.QUOTE_NONE)
    lines = (line for line in reader if "".join(line).strip())
    header = [name.strip().lower() for name in next(lines, [])]
    for name in required:
        if name not in header:
            raise NewspathError(f"{path} needs a tab-separated header line with the column '{name}'.")
    columns = required + optional
    places = [header.index(name) if name in header else None for name in columns]
    numbers = [index for index, name in enumerate(columns) if name in _NUMBERS]
    for line in lines:
        row = [line[place].strip() if place is not None and place < len(line) else "" for place in places]
        if not all(row[: len(required)]):
            raise NewspathError(f"Line {reader.line_num} of {path} has no {required[row.index('')]}.")
        for index in numbers:
            if row[index] and not (row[index].isdecimal() and len(row[index]) < 16):
                raise NewspathError(
                    f"Line {reader.line_num} of {path} needs a whole number as {columns[index]}."
                )
        yield row
