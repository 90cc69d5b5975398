"""The frozen text that every offset points into."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from operator import itemgetter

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
    published: str = ""
    """An ISO date, only where the article or its publisher states one."""
    publisher: str = ""
    address: str = ""
    """Its web address, if known."""
    internal: bool = False
    """Its words may not have come from the open web, however public its source looks."""


def occurrences(words: str, text: str, flags: int = 0) -> list[Span]:
    """Where the words stand whole, and not inside longer ones."""
    return [found.span() for found in re.finditer(rf"(?<!\w){re.escape(words)}(?!\w)", text, flags)]


def sentence_at(sentences: Sequence[Span], offset: int) -> int:
    """The number of the last sentence that starts at or before the offset."""
    return max(bisect_right(sentences, offset, key=itemgetter(0)) - 1, 0)
