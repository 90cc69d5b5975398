"""Tells a line end that closes a paragraph from one that only wraps it."""

import re
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from .article import Span
from .credits import is_credit_line
from .datelines import DATELINE

_LINE = re.compile(r"([^\r\n\v\f\x85\u2028\u2029]*)(?:\r*\n|[\r\v\f\x85\u2028\u2029]|\Z)")
LIST_ITEM = re.compile(r"(?:[-*•·]|\d{1,2}\.|\(?(?:\d{1,2}|[a-z])\)) ")
_OPENER = re.compile(r"[\"“‘']?(?:The|An?|In|On|At|It|He|She|They|We|This|There|But|After|When) ")
_DANGLING = re.compile(r"(?:,|\w-|(?:^| )(?:the|an?|of|and|or|by|with|from|to|that|its|his|her|their))$")
_LOWER_WORD = re.compile(r"[^\W\d_]+")
_CLOSED = re.compile(r"[.!?:][\"”’')\]]*$")
_ENOUGH_LINES = 8
_TOP_LINES = 3


@dataclass(frozen=True)
class Wrapping:
    """How a text was wrapped, judged by the lines that stop in mid-sentence."""

    width: float | None
    counted: bool
    """Whether a program filled each line up to a number of characters, which breaks no word."""
    spaced: bool
    """Whether blank lines stand between paragraphs."""

    def is_full(self, line: str, after: str) -> bool:
        """Whether the next word would not have fitted on the line."""
        return self.width is not None and _needed(line, after) >= self.width


def wrapping_of(text: str) -> Wrapping:
    return _wrapping([match[1].strip() for match in _LINE.finditer(text)])


def split_paragraphs(text: str) -> list[list[Span]]:
    """Each paragraph as its trimmed lines. A headline, byline or date line is a paragraph of its own."""
    spans = [trim(text, *match.span(1)) for match in _LINE.finditer(text)]
    lines = [text[start:end] for start, end in spans]
    wrapping = _wrapping(lines)

    paragraphs: list[list[Span]] = []
    opening = ""
    for index, line in enumerate(lines):
        if not line:
            continue
        before = lines[index - 1] if index else ""
        alone = bool(before) and len(paragraphs[-1]) == 1
        # Two or three lines that end without a stop are one long headline.
        headline = alone and len(paragraphs) == 1 and not _is_title(lines[index : index + _TOP_LINES])
        if before and _wraps(before, line, opening, wrapping, alone, headline):
            paragraphs[-1].append(spans[index])
        else:
            paragraphs.append([spans[index]])
            opening = line
    return paragraphs


def trim(text: str, start: int, end: int) -> Span:
    """The span without the white space at its ends."""
    piece = text[start:end].lstrip()
    start = end - len(piece)
    return start, start + len(piece.rstrip())


def _mid_sentence(line: str, after: str) -> bool:
    if LIST_ITEM.match(after):
        return False
    word = _LOWER_WORD.match(after)
    # The whole word, because "eBay" and "iPhone" open sentences.
    return bool(word and word[0].islower()) or bool(_DANGLING.search(line[-8:]))


def _wrapping(lines: list[str]) -> Wrapping:
    broken = [
        (line, after) for line, after in pairwise(lines) if line and after and _mid_sentence(line, after)
    ]
    gaps = sum(bool(line) and not after for line, after in pairwise(lines))
    spaced = gaps > 2 and gaps > len(lines) / 40
    if not broken:
        return Wrapping(None, False, spaced)
    widest = max((len(line) for line, _ in broken if " " in line), default=0)
    full = sum(_needed(line, after) > widest for line, after in broken)
    if len(broken) >= _ENOUGH_LINES and full >= 0.97 * len(broken):
        return Wrapping(widest, True, spaced)
    return Wrapping(0.9 * median(len(line) for line, _ in broken), False, spaced)


def _needed(line: str, after: str) -> int:
    return len(line) + 1 + len(after.split(maxsplit=1)[0])


def _is_title(rest: list[str]) -> bool:
    return "" in rest and not _CLOSED.search(rest[rest.index("") - 1][-8:])


def _wraps(line: str, after: str, opening: str, wrapping: Wrapping, alone: bool, headline: bool) -> bool:
    """`opening` is the paragraph's first line, which may stand `alone` so far and may be the `headline`."""
    if alone and is_credit_line(line):
        return False
    if _mid_sentence(line, after):
        return True
    if wrapping.width is None or not wrapping.is_full(line, after) or DATELINE.match(after):
        return False
    closed = bool(_CLOSED.search(line[-8:]))
    # "on April" and "24. He said" are no list.
    if LIST_ITEM.match(after) and (closed or LIST_ITEM.match(opening) or after[0] in "*•·"):
        return False
    if alone and (is_credit_line(after) or max(len(line), len(after)) > 1.65 * wrapping.width):
        return False
    if alone and not closed and line[-1] not in '"”':
        if headline and _headline_case(line):
            return False
        return not _OPENER.match(after) or (wrapping.spaced and not headline)
    return True


def _headline_case(line: str) -> bool:
    return not any(word.islower() for word in line.split() if len(word) > 4)
