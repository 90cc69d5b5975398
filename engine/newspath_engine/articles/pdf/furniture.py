"""Leaves out what belongs to the page and not to the story: running heads, page and line numbers."""

import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise

from .line import Line, Page, rows, usual_size

_MARGIN = 0.13  # of the page's height
_MARGIN_ROWS = 3
_EDGE = 0.06
_PAGE_NUMBER = re.compile(
    r"[-–—\[ ]*(?:page )?\d{1,3}(?: ?(?:/|of) ?\d{1,3})?[-–—\] ]*|.*\bpage \d+ of \d+", re.I
)
# The address, and the time of printing.
_BROWSER_MARK = re.compile(r"(?:https?|file)://\S+(?: \d+/\d+)?|\d+[/.-]\d+[/.-]\d+,? \d{1,2}[:.]\d\d.*")
_NUMBERED_LINES = 10


def strip_furniture(pages: list[Page]) -> tuple[list[Page], list[str]]:
    """The pages without their furniture, and the furniture's text."""
    body_size = usual_size(line for page in pages for line in page.lines)
    pages = [replace(page, lines=_without_line_numbers(page.lines)) for page in pages]
    margins = [_margin_rows(page) for page in pages]
    pages_with = Counter(key for margin in margins for key in {_key(line) for row in margin for line in row})
    # Left and right pages may have different heads.
    often = max(2, 0.3 * len(pages))
    kept, furniture = [], []
    for page, margin in zip(pages, margins, strict=True):
        gone = {
            line
            for row in margin
            if any(_is_page_mark(line, page, body_size) for line in row)
            or any(pages_with[_key(line)] >= often for line in row)
            for line in row
        }
        kept.append(replace(page, lines=[line for line in page.lines if line not in gone]))
        furniture += [line.text for line in page.lines if line in gone]
    return kept, furniture


def _is_page_mark(line: Line, page: Page, body_size: float) -> bool:
    if _BROWSER_MARK.fullmatch(line.text):
        return min(line.baseline, page.height - line.baseline) < _EDGE * page.height
    return bool(_PAGE_NUMBER.fullmatch(line.text)) and line.size < 1.3 * body_size


def _key(line: Line) -> tuple[str, int, float]:
    return re.sub(r"\d+", "0", line.text), round(line.baseline / 4), line.size


def _margin_rows(page: Page) -> list[list[Line]]:
    """The few rows at the top and the bottom that a gap or smaller type sets apart from the rest."""
    every = rows(page.lines)
    margin = _MARGIN * page.height
    found = _set_apart(every, sum(row[0].baseline < margin for row in every))
    return found + _set_apart(every[::-1], sum(row[0].baseline > page.height - margin for row in every))


def _set_apart(inwards: list[list[Line]], in_margin: int) -> list[list[Line]]:
    for count in range(min(in_margin, _MARGIN_ROWS), 0, -1):
        last = inwards[count - 1][0]
        if count == len(inwards):
            return inwards
        inner = inwards[count][0]
        if abs(inner.baseline - last.baseline) > 1.6 * last.size or last.size < 0.85 * inner.size:
            return inwards[:count]
    return []


def _without_line_numbers(lines: list[Line]) -> list[Line]:
    """Legal papers number every line in the left margin, evenly down the page."""
    edge = min((line.left for line in lines if not line.text.isdecimal()), default=0)
    numbers = [line for line in lines if line.text.isdecimal() and len(line.text) < 5 and line.right < edge]
    numbers.sort(key=lambda line: line.baseline)
    if len(numbers) < _NUMBERED_LINES or any(int(b.text) - int(a.text) != 1 for a, b in pairwise(numbers)):
        return lines
    gone = set(numbers)
    return [line for line in lines if line not in gone]
