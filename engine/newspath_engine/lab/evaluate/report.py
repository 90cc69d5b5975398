"""Tables of results, and the measures that several evaluations share."""

from collections.abc import Iterable, Mapping, Sequence

Table = dict[str, dict[str, str]]
"""Row, then column."""


def percent(outcomes: Iterable[bool]) -> str:
    listed = list(outcomes)
    return f"{100 * sum(listed) / len(listed):.1f}" if listed else "-"


def calibration_error(claims: Sequence[tuple[float, bool]]) -> str:
    """Expected calibration error over ten equal bins of confidence."""
    if not claims:
        return "-"
    gaps = [0.0] * 10
    for confidence, right in claims:
        gaps[min(int(confidence * 10), 9)] += right - confidence
    return f"{sum(map(abs, gaps)) / len(claims):.3f}"


def markdown(table: Mapping[str, Mapping[str, str]]) -> str:
    columns = list(next(iter(table.values())))
    rows = [
        ["", *columns],
        ["---"] * (1 + len(columns)),
        *([name, *row.values()] for name, row in table.items()),
    ]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)
