"""Puts the lines of a page into reading order, whatever order the file draws them in."""

from collections.abc import Iterator
from dataclasses import replace
from statistics import median

from .line import Line, joined, rows, usual_size

Stretch = tuple[float, float]

# In type sizes.
_GUTTER = 0.7
_NARROWEST_PROSE = 7
_SECTION_GAP = 3.5
_DEEPEST = 8
_MOST_LINES = 3000
_MOST_CAPS = 20
_MOST_GUTTERS = 12


def with_drop_caps(lines: list[Line]) -> list[Line]:
    """A large first letter stands beside several lines, and belongs to the highest of them."""
    lines = list(lines)
    caps = [line for line in lines if len(line.text.lstrip('"“‘')) == 1 and line.text.isupper()]
    for cap in caps[:_MOST_CAPS]:
        beside = [
            line
            for line in lines
            if cap.size > 1.8 * line.size
            and abs(line.left - cap.right) < 1.5 * line.size
            and -line.size < cap.baseline - line.baseline < 0.8 * cap.size
        ]
        if beside:
            first = min(beside, key=lambda line: line.baseline)
            lines[lines.index(first)] = replace(first, text=cap.text + first.text, left=cap.left)
            lines.remove(cap)
    return lines


def columns(lines: list[Line], depth: int = 0) -> Iterator[list[Line]]:
    """Each column's whole lines from the top down. Text that runs across the page is a column too."""
    if not lines:
        return
    size, every = usual_size(lines), rows(lines)
    plain: list[list[Line]] = []
    index = 0
    while index < len(every):
        end, gutters = index + 1, _gaps(every[index], size)
        if depth < _DEEPEST and len(lines) < _MOST_LINES:
            if not gutters and end < len(every):
                # The lines of neighbouring columns need not be level.
                gutters = _gaps(every[index] + every[end], size)
            while (
                gutters and end < len(every) and (still := _kept(gutters, every[end], every[end - 1], size))
            ):
                end, gutters = end + 1, still
            if sides := _split([line for row in every[index:end] for line in row], gutters, size):
                left, right, gutter = sides
                below = every[index]
                # One column may start higher than the other, beside a picture.
                while (
                    plain
                    and plain[-1][0].left >= gutter[1] - size
                    and _kept([gutter], plain[-1], below, size)
                ):
                    right += (below := plain.pop())
                if plain:
                    yield [joined(row) for row in plain]
                yield from columns(left, depth + 1)
                yield from columns(right, depth + 1)
                plain, index = [], end
                continue
        # Trying a long table again from each of its rows would take quadratic time.
        end = index + max(1, (end - index) // 2)
        plain += every[index:end]
        index = end
    if plain:
        yield [joined(row) for row in plain]


def _gaps(lines: list[Line], size: float) -> list[Stretch]:
    gaps, reach = [], min(line.left for line in lines)
    for line in sorted(lines, key=lambda line: line.left):
        if line.left - reach >= _GUTTER * size:
            gaps.append((reach, line.left))
        reach = max(reach, line.right)
    return gaps[:_MOST_GUTTERS]


def _kept(gutters: list[Stretch], row: list[Line], neighbour: list[Line], size: float) -> list[Stretch]:
    """What is left of the gutters once they run through this row too."""
    if abs(row[0].baseline - neighbour[0].baseline) > _SECTION_GAP * max(size, row[0].size):
        return []
    for line in row:
        parts = [part for a, b in gutters for part in ((a, min(b, line.left)), (max(a, line.right), b))]
        gutters = [(a, b) for a, b in parts if b - a >= _GUTTER * size]
    return gutters


def _split(
    lines: list[Line], gutters: list[Stretch], size: float
) -> tuple[list[Line], list[Line], Stretch] | None:
    for gutter in gutters:
        left = [line for line in lines if line.left < gutter[0]]
        right = [line for line in lines if line.left >= gutter[0]]
        if left and right and _are_columns(left, right, size):
            return left, right, gutter
    return None


def _are_columns(left: list[Line], right: list[Line], size: float) -> bool:
    """The cells of a table and the marks of a list have gutters too, but are read across."""
    fewer, more = sorted((len(rows(left)), len(rows(right))))
    prose = _is_prose(left, size), _is_prose(right, size)
    if all(prose):
        return more >= 3 or (more == 2 and _running_on(left + right) > 0)
    if more < 3 or not any(prose):
        return False
    # Beside a story, short lines are a sidebar; before it, they may be what its lines hang from.
    level = fewer + more - len(rows(left + right))
    return level < 0.6 * fewer or (prose[0] and _running_on(left) >= 2)


def _running_on(lines: list[Line]) -> int:
    return sum(line.text[0].islower() for line in lines)


def _is_prose(lines: list[Line], size: float) -> bool:
    # A row of cells is wide too, but mostly empty.
    filled = [max(line.width for line in row) for row in rows(lines)]
    return median(filled) >= _NARROWEST_PROSE * size
