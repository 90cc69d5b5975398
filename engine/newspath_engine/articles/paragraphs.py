"""Tells a line end that closes a paragraph from one that only wraps it."""

import re
from itertools import pairwise
from statistics import median

from .article import Span
from .credits import is_credit_line
from .datelines import DATELINE

_LINE = re.compile(r"([^\r\n\v\f\x85\u2028\u2029]*)(?:\r*\n|[\r\v\f\x85\u2028\u2029]|\Z)")
LIST_ITEM = re.compile(r"(?:[-*•·]|\d{1,2}[.)]|[a-z]\)) ")
_OPENER = re.compile(r"[\"“‘']?(?:The|An?|In|On|At|It|He|She|They|We|This|There|But|After|When) ")
_DANGLING = re.compile(r"(?:,|\w-|(?:^| )(?:the|an?|of|and|or|by|with|from|to|that|its|his|her|their))$")
_LOWER_WORD = re.compile(r"[^\W\d_]+")


def split_paragraphs(text: str) -> list[list[Span]]:
    """Each paragraph as its trimmed lines. A headline, byline or date line is a paragraph of its own."""
    spans = [trim(text, *match.span(1)) for match in _LINE.finditer(text)]
    lines = [text[start:end] for start, end in spans]
    widths = [len(line) for line, after in pairwise(lines) if line and after and _mid_sentence(line, after)]
    width = median(widths) if widths else None

    paragraphs: list[list[Span]] = []
    for index, line in enumerate(lines):
        if not line:
            continue
        before = lines[index - 1] if index else ""
        if before and _wraps(before, line, width, opens_paragraph=len(paragraphs[-1]) == 1):
            paragraphs[-1].append(spans[index])
        else:
            paragraphs.append([spans[index]])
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


def _wraps(line: str, after: str, width: float | None, opens_paragraph: bool) -> bool:
    if opens_paragraph and is_credit_line(line):
        return False
    if _mid_sentence(line, after):
        return True
    if width is None or LIST_ITEM.match(after) or DATELINE.match(after) or is_credit_line(after):
        return False
    if opens_paragraph and max(len(line), len(after)) > 1.5 * width:
        return False
    if opens_paragraph and line[-1] not in '.!?"”' and (_OPENER.match(after) or _headline_case(line)):
        return False
    # A wrapped line is full: the next word would not have fitted on it.
    return len(line) + 1 + len(after.split(maxsplit=1)[0]) >= 0.9 * width


def _headline_case(line: str) -> bool:
    return not any(word.islower() for word in line.split() if len(word) > 4)
