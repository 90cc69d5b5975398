"""The words for when a fact held."""

import re
from collections.abc import Iterable

UNKNOWN = "?"
_YEAR = re.compile(r"(\d+)( BCE)?")


def period(start: str, end: str) -> str:
    """From two years. A missing end does not prove that a fact still holds, so we never say "since"."""
    if start in ("", UNKNOWN):
        return "ended" if end == UNKNOWN else end and f"until {end}"
    if not end:
        return f"from {start}"
    return start if start == end else f"{start}–{end}"


def joined(periods: Iterable[str]) -> str:
    def begins(text: str) -> tuple[int, str]:
        year = _YEAR.search(text)
        return (int(year[1]) * (-1 if year[2] else 1) if year else 0), text

    return ", ".join(sorted(set(periods) - {""}, key=begins))


def has_ended(periods: str) -> bool:
    return bool(periods) and "from " not in periods
