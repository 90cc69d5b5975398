"""Places a small graph on a grid. Boxes sit on its points and edge labels halfway between them."""

import math
from collections.abc import Mapping, Sequence
from itertools import product

Cell = tuple[int, int]
Pair = tuple[str, str]
NODE_SIZE = (160.0, 52.0)
LABEL_SIZE = (124.0, 44.0)
# Wide enough that two boxes or labels overlap only if they are on the very same half step.
STEP = (328.0, 150.0)
_CLEAR = (NODE_SIZE[0] / 2 / STEP[0] + 0.02, NODE_SIZE[1] / 2 / STEP[1] + 0.02)
_STARTS = 6
_BLOCKED, _CROSSED = 1000.0, 6.0


def lay_out(nodes: Sequence[str], pairs: Sequence[Pair]) -> dict[str, tuple[float, float]]:
    """The centre of each node; the drawing's top left corner is at 0, 0."""
    neighbours: dict[str, list[str]] = {node: [] for node in nodes}
    for one, other in pairs:
        neighbours[one].append(other)
        neighbours[other].append(one)
    firsts = sorted(nodes, key=lambda node: -len(neighbours[node]))[:_STARTS]
    _, cells = min((_grown(first, neighbours) for first in firsts), key=lambda t: t[0], default=(0, {}))
    left, top = (min((cell[axis] for cell in cells.values()), default=0) for axis in (0, 1))
    return {
        node: ((x - left) * STEP[0] + NODE_SIZE[0] / 2, (y - top) * STEP[1] + NODE_SIZE[1] / 2)
        for node, (x, y) in cells.items()
    }


def _grown(first: str, neighbours: Mapping[str, list[str]]) -> tuple[float, dict[str, Cell]]:
    """Adds the best anchored node at a time, at the cell where it costs least."""
    cells, total = {first: (0, 0)}, 0.0
    lines: list[tuple[Cell, Cell]] = []
    while waiting := [node for node in neighbours if node not in cells]:
        node = max(waiting, key=lambda n: (sum(m in cells for m in neighbours[n]), len(neighbours[n])))
        anchors = [cells[other] for other in neighbours[node] if other in cells]
        taken = set(cells.values())
        xs, ys = (range(min(axis) - 2, max(axis) + 3) for axis in zip(*taken, strict=True))
        free = sorted((_spread(c, anchors, taken), c) for c in product(xs, ys) if c not in taken)
        best = (math.inf, free[0][1])
        for spread, cell in free:
            if spread < best[0]:
                best = min(best, (spread + _trouble(cell, anchors, taken, lines), cell))
        total += best[0]
        cells[node] = best[1]
        lines += [(best[1], anchor) for anchor in anchors]
    return total, cells


def _spread(cell: Cell, anchors: list[Cell], taken: set[Cell]) -> float:
    width, height = (max(axis) - min(axis) for axis in zip(cell, *taken, strict=True))
    return sum(math.dist(cell, anchor) ** 2 for anchor in anchors) + 0.25 * width**2 + 0.12 * height**2


def _trouble(cell: Cell, anchors: list[Cell], taken: set[Cell], lines: list[tuple[Cell, Cell]]) -> float:
    labels = {(a[0] + b[0], a[1] + b[1]) for a, b in lines}
    blocked = sum(_passes(line, cell) for line in lines)
    crossed = 0
    for anchor in anchors:
        line = (cell, anchor)
        blocked += (cell[0] + anchor[0], cell[1] + anchor[1]) in labels
        blocked += sum(_passes(line, other) for other in taken - {anchor})
        crossed += sum(
            _side(*line, a) * _side(*line, b) < 0 > _side(a, b, cell) * _side(a, b, anchor) for a, b in lines
        )
    return _BLOCKED * blocked + _CROSSED * crossed


def _side(a: Cell, b: Cell, point: Cell) -> int:
    return (b[0] - a[0]) * (point[1] - a[1]) - (b[1] - a[1]) * (point[0] - a[0])


def _passes(line: tuple[Cell, Cell], cell: Cell) -> bool:
    """Whether the line runs through the box at that cell."""
    a, b = line
    within = all(min(a[axis], b[axis]) <= cell[axis] <= max(a[axis], b[axis]) for axis in (0, 1))
    return within and abs(_side(a, b, cell)) <= abs(b[0] - a[0]) * _CLEAR[1] + abs(b[1] - a[1]) * _CLEAR[0]
