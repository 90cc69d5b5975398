"""Whether a hard-wrapped article gives the same text as the unwrapped one."""

import textwrap
from itertools import cycle
from pathlib import Path

from newspath_engine.articles.tidy import tidy
from newspath_engine.lab.data.files import read_records
from newspath_engine.lab.evaluate.report import Table, percent

_WIDTHS = (40, 60, 72, 80, 100)
_FILES = {"dev": "wikinews_sel_2004_2014.jsonl.gz", "test": "wikinews_2019_2020.jsonl.gz"}


def evaluate_wrapping(data: Path, split: str = "test") -> Table:
    """The baseline puts a space for every line end that is not a blank line."""
    texts = [tidy(f"{a['title']}\n\n{a['text']}") for a in read_records(data / "wikinews" / _FILES[split])]
    table: Table = {"Newspath": {}, "joining lines with a space": {}}
    for layout, between in (("blank lines", "\n\n"), ("no blank lines", "\n")):
        wrapped = [
            between.join(textwrap.fill(part, width, break_long_words=False) for part in text.split("\n\n"))
            for text, width in zip(texts, cycle(_WIDTHS))
        ]
        for row, unwrap in zip(table.values(), (tidy, _join_lines), strict=True):
            pairs = list(zip(map(unwrap, wrapped), texts, strict=True))
            row[f"{layout}: same words"] = percent(found.split() == text.split() for found, text in pairs)
            row[f"{layout}: same text"] = percent(found == text for found, text in pairs)
    return table


def _join_lines(text: str) -> str:
    return "\n\n".join(part.replace("\n", " ") for part in text.split("\n\n"))
