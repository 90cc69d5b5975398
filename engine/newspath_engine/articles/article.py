"""The frozen text that every offset points into."""

from dataclasses import dataclass

Span = tuple[int, int]
"""Start and end in Unicode code points, end exclusive."""


@dataclass(frozen=True)
class Article:
    text: str
    title: str
    sentences: tuple[Span, ...]
    source: str = ""
    """The file or address it came from; empty for pasted text."""
    warnings: tuple[str, ...] = ()
