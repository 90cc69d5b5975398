"""The rows of a CSV file or a workbook, as text."""

import csv
import io
import warnings
from collections.abc import Iterator
from datetime import date
from itertools import chain, islice
from pathlib import Path
from typing import Any
from unicodedata import normalize

from newspath_engine.articles.content import decoded
from newspath_engine.errors import NewspathError
from newspath_engine.graph.files.streams import opened, plain_name
from newspath_engine.graph.progress import Progress

Row = tuple[int, list[str] | None]
"""A line's number, and its cells unless its quotes are broken."""
_SAMPLE = 1 << 18
_MOST_LINES_IN_A_ROW = 20


def sheets(path: Path, progress: Progress) -> Iterator[tuple[str, Iterator[Row]]]:
    """Each sheet with its name, which is empty where there is only one."""
    if plain_name(path).suffix.lower() in (".xlsx", ".xlsm"):
        yield from _workbook(path, progress)
    else:
        yield "", _text_rows(path, progress)


def _workbook(path: Path, progress: Progress) -> Iterator[tuple[str, Iterator[Row]]]:
    from openpyxl import load_workbook  # type: ignore[import-untyped, unused-ignore]

    def rows(sheet: Any) -> Iterator[Row]:
        sheet.reset_dimensions()
        try:
            for number, cells in enumerate(sheet.values, 1):
                yield number, [_text_of(cell) for cell in cells]
        except (SyntaxError, ValueError) as error:
            raise NewspathError(f"{path} is damaged or cannot be read.") from error

    with opened(path, lambda _: progress(0.0)) as stream:
        try:
            with warnings.catch_warnings(action="ignore"):
                book = load_workbook(stream, read_only=True, data_only=True, keep_links=False)
        except (KeyError, ValueError, SyntaxError) as error:
            raise NewspathError(f"{path} is damaged or cannot be read.") from error
        shown = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        for sheet in shown:
            yield sheet.title if len(shown) > 1 else "", rows(sheet)


def _text_of(cell: object) -> str:
    if isinstance(cell, date):
        return f"{cell:%Y-%m-%d}"
    return "" if cell is None else " ".join(normalize("NFC", str(cell)).split())


def _text_rows(path: Path, progress: Progress) -> Iterator[Row]:
    encoding = _encoding_of(path)
    with opened(path, progress) as stream:
        try:
            text = (line.lstrip("\ufeff") for line in io.TextIOWrapper(stream, encoding))
            first = list(islice(text, 50))
            delimiter = max(
                "\t;|,", key=lambda mark: sum(len(_cells(line, mark) or ()) > 2 for line in first)
            )
            yield from _rows(enumerate(chain(first, text), 1), delimiter)
        except UnicodeError as error:
            raise NewspathError(f"{path} mixes encodings; save it as UTF-8.") from error


def _rows(lines: Iterator[tuple[int, str]], delimiter: str) -> Iterator[Row]:
    """A cell may hold line breaks, but a quote that is never closed costs only its own line."""
    ahead: list[tuple[int, str]] = []
    while ahead or (ahead := list(islice(lines, 1))):
        number, line = ahead.pop(0)
        cells = _cells(line, delimiter)
        if cells is None and line.count('"') % 2:
            ahead += islice(lines, _MOST_LINES_IN_A_ROW - len(ahead))
            closing = next((n for n, (_, text) in enumerate(ahead, 1) if text.count('"') % 2), 0)
            if cells := _cells(line + "".join(text for _, text in ahead[:closing]), delimiter):
                del ahead[:closing]
        yield number, cells


def _cells(line: str, delimiter: str) -> list[str] | None:
    # Typed quotes, as in `"Dixie" Dean` or before a space, are no error once they pair up.
    strict = line.count('"') % 2 == 1 or "\n" in line.rstrip("\n")
    try:
        cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True, strict=strict), [])
    except csv.Error:
        return None
    return [_text_of(cell) for cell in cells]


def _encoding_of(path: Path) -> str:
    with opened(path) as stream:
        while (sample := stream.read(_SAMPLE)).isascii() and sample and b"\0" not in sample:
            pass
        sample += b"" if b"\0" in sample else stream.readline(_SAMPLE)
    found = decoded(sample, str(path))
    if "\0" in str(found):
        raise NewspathError(f"{path} is not text in UTF-8, UTF-16 or Windows-1252.")
    return found.encoding
