"""Tables of results, and the measures that several evaluations share."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np

Table = dict[str, dict[str, str]]
"""Row, then column."""


def percent(outcomes: Iterable[bool]) -> str:
    listed = list(outcomes)
    return f"{100 * sum(listed) / len(listed):.1f}" if listed else "-"


def calibration_error(claims: Sequence[tuple[float, bool]]) -> str:
    """Expected calibration error over ten equal bins of confidence."""
    if not claims:
        return "-"
    confidence, right = np.array(claims, float).T
    gaps = np.bincount(np.minimum(confidence * 10, 9).astype(int), right - confidence)
    return f"{np.abs(gaps).sum() / len(claims):.3f}"


def markdown(table: Mapping[str, Mapping[str, str]]) -> str:
    columns = list(next(iter(table.values())))
    rows = [
        ["", *columns],
        ["---"] * (1 + len(columns)),
        *([name, *row.values()] for name, row in table.items()),
    ]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)
