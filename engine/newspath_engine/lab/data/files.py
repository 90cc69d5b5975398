"""Reads the data sets' files, plain or gzipped, and names the one that is missing or damaged."""

import csv
import gzip
import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from newspath_engine.errors import NewspathError


@contextmanager
def opened(path: Path) -> Iterator[IO[str]]:
    try:
        with (gzip.open if path.suffix == ".gz" else open)(
            path, "rt", encoding="utf-8-sig", newline="\n"
        ) as file:
            yield file
    except (OSError, ValueError, EOFError, csv.Error) as error:
        raise NewspathError(f"The data file {path} is missing, damaged or not in UTF-8.") from error


def read_json(path: Path) -> Any:
    with opened(path) as file:
        return json.load(file)


def read_records(path: Path) -> list[dict[str, Any]]:
    with opened(path) as lines:
        return [json.loads(line) for line in lines if line.strip()]


def read_rows(path: Path, header: bool = True) -> Iterator[list[str]]:
    """Of a tab-separated table."""
    with opened(path) as lines:
        rows = csv.reader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)
        if header:
            next(rows, None)
        yield from filter(None, rows)
