"""Reads a pack: a folder of tab-separated tables, plain or gzipped (docs/graphs.md)."""

import csv
import gzip
import hashlib
import io
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path

from newspath_engine.errors import NewspathError

Progress = Callable[[float], None]
"""Called with the share done, from 0 to 1. It may raise to cancel."""

# Each table's required columns, then its optional ones.
_COLUMNS = {
    "classes": (("id", "label"), ("parents",)),
    "relations": (("id", "label"), ("inverse_label", "description")),
    "entities": (("id", "label"), ("description", "aliases", "types", "wikipedia_title", "popularity")),
    "names": (("surface", "id", "count", "surface_total"), ()),
    "demonyms": (("demonym", "id"), ()),
    "facts": (("head", "relation", "tail"), ("source",)),
}
_NUMBERS = {"popularity", "count", "surface_total"}
_REPORT_EVERY = 10_000


class Pack:
    def __init__(self, folder: Path, progress: Progress) -> None:
        if not folder.is_dir():
            raise NewspathError(f"{folder} is not a folder; a graph pack is a folder of .tsv files.")
        self.name = folder.resolve().name
        paths = [(table, folder / f"{table}{end}") for table in _COLUMNS for end in (".tsv.gz", ".tsv")]
        self._files = {table: path for table, path in paths if path.is_file()}
        for table in ("entities", "facts"):
            if table not in self._files:
                raise NewspathError(f"{folder} is not a graph pack, because it has no {table}.tsv.")
        self._progress = progress
        self._size = sum(path.stat().st_size for path in self._files.values())
        self._read = 0

    def digest(self) -> str:
        digest = hashlib.sha256()
        for path in self._files.values():
            try:
                with path.open("rb") as file:
                    digest.update(hashlib.file_digest(file, "sha256").digest())
            except OSError as error:
                raise NewspathError(f"{path} cannot be read.") from error
        return digest.hexdigest()

    def rows(self, table: str) -> Iterator[list[str]]:
        """Each row's values in the order of `_COLUMNS`; an absent optional value is empty."""
        path = self._files.get(table)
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
    required, optional = _COLUMNS[table]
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
