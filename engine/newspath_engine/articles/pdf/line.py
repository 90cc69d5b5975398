"""Text with its place on the page, in points from the top left corner."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

from ..markup import CELL_BREAK

_CELL_GAP = 3  # type sizes: wider than any space in justified text


@dataclass(frozen=True)
class Line:
    """A line, or as much of one as has no wide gap in it."""

    text: str
    left: float
    right: float
    baseline: float
    size: float

    @property
    def width(self) -> float:
        return self.right - self.left


@dataclass(frozen=True)
class Page:
    lines: list[Line]
    height: float
    has_picture: bool = False


def rows(lines: Iterable[Line]) -> list[list[Line]]:
    """Lines that stand side by side, from the top down and from left to right."""
    found: list[list[Line]] = []
    for line in sorted(lines, key=lambda line: line.baseline):
        if found and line.baseline - found[-1][0].baseline < 0.4 * min(line.size, found[-1][0].size):
            found[-1].append(line)
        else:
            found.append([line])
    return [sorted(row, key=lambda line: line.left) for row in found]


def joined(row: list[Line]) -> Line:
    longest = max(row, key=lambda line: len(line.text))
    text = row[0].text
    for before, line in pairwise(row):
        gap = (line.left - before.right) / longest.size
        text += (CELL_BREAK if gap > _CELL_GAP else " " if abs(gap) > 0.1 else "") + line.text
    return Line(text, row[0].left, max(line.right for line in row), longest.baseline, longest.size)


def usual_size(lines: Iterable[Line]) -> float:
    sizes = Counter[float]()
    for line in lines:
        sizes[line.size] += len(line.text)
    return sizes.most_common(1)[0][0]


def same_size(one: float, other: float) -> bool:
    return abs(one - other) <= 0.07 * max(one, other)
