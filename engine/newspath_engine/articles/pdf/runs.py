"""Strings glyphs into lines, in the order in which the file draws them."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from ..tidy import LOST
from .line import Line

_WIDE_GAP = 0.9  # of the type size: wider than a space, and no wider than the gap between columns
_WIDEST_SPACE = 5
_UNIT = re.compile(r"(?:\b(?:[kcm]?m|ft)|\b10)$")
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


class Glyph(NamedTuple):
    text: str
    left: float
    right: float
    baseline: float
    size: float
    turns: int
    after_space: bool


def lines_of(glyphs: list[Glyph]) -> list[Line]:
    runs, lines = list(_level_runs(glyphs)), []
    for index, run in enumerate(runs):
        cuts = [at for at, pair in enumerate(pairwise(run), 1) if _gap(*pair) > _WIDE_GAP]
        if cuts and _is_justified(run, runs[max(0, index - 1) : index] + runs[index + 1 : index + 2]):
            cuts = []
        lines += [_line(run[start:end]) for start, end in pairwise([0, *cuts, len(run)])]
    return [line for line in lines if line.text]


def _level_runs(glyphs: list[Glyph]) -> Iterator[list[Glyph]]:
    run: list[Glyph] = []
    for glyph in glyphs:
        if run:
            last = run[-1]
            smaller, larger = sorted((last.size, glyph.size))
            level = abs(glyph.baseline - last.baseline) < min(0.5 * larger, 0.9 * smaller)
            if not level or glyph.left < last.left - smaller:
                yield run
                run = []
        run.append(glyph)
    if run:
        yield run


def _gap(before: Glyph, glyph: Glyph) -> float:
    return (glyph.left - before.right) / min(before.size, glyph.size)


def _word_gaps(run: list[Glyph]) -> list[float]:
    return [gap for a, b in pairwise(run) if (gap := _gap(a, b)) > _WIDE_GAP or b.after_space]


def _is_justified(run: list[Glyph], neighbours: list[list[Glyph]]) -> bool:
    """Stretched spaces can be wider than a gutter, but are all alike, and end the line flush with prose."""
    gaps, last = _word_gaps(run), run[-1]
    if max(gaps) > 1.25 * min(gaps):
        return False
    return (len(gaps) > 1 and max(gaps) < _WIDEST_SPACE) or any(
        abs(other[-1].right - last.right) < 0.3 * last.size
        and abs(other[0].left - run[0].left) < 3 * last.size
        and abs(other[-1].baseline - last.baseline) < 2 * last.size
        and len(_word_gaps(other)) > len(gaps)
        for other in neighbours
    )


def _line(run: list[Glyph]) -> Line:
    # Small capitals and footnote marks are smaller than the line's own type.
    plain = [glyph for glyph in run if glyph.text.islower()] or run
    usual = sorted(plain, key=lambda glyph: glyph.size)[len(plain) // 2]
    text = ""
    for glyph in run:
        text += " " * glyph.after_space
        raised = glyph.size < 0.85 * usual.size and usual.baseline - glyph.baseline > 0.15 * usual.size
        if not raised or not glyph.text.isdigit():
            text += glyph.text
        elif _UNIT.search(text[-6:].rstrip("⁰¹²³⁴⁵⁶⁷⁸⁹")):
            text += glyph.text.translate(_RAISED)  # any other raised number points to a footnote
    # PDFium gives a character beyond the first plane as two halves.
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    text = re.sub(r"[\ue000-\uf8ff]+", _private_use, text)
    return Line(" ".join(text.split()), run[0].left, run[-1].right, usual.baseline, usual.size)


def _private_use(found: re.Match[str]) -> str:
    """Inside a word it stood for a ligature, and elsewhere for a bullet or an icon."""
    beside = found.string[max(0, found.start() - 1) : found.end() + 1]
    return LOST * len(found[0]) if any(map(str.islower, beside)) or len(found[0]) > 3 else "•"
