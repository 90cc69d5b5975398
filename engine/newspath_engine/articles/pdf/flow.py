"""Rebuilds paragraphs from the spacing, indents and lengths of lines, across columns and pages."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import pairwise

from ..credits import is_credit_line
from ..paragraphs import LIST_ITEM
from .line import Line, same_size

_SENTENCE_END = re.compile(r"(?<!\b[A-Z])(?<!\b[MD][rs])(?<!\bMrs)[.!?:][\"”’')\]]*$")
_BEFORE_DATE = re.compile(r"\b(?:on|of|by|to|from|since|until|before|after)$")
_LONGEST_ASIDE = 12  # paragraphs of captions and footnotes that a sentence may jump
_WIDEST_LEADING = 2.6  # double spacing, in type sizes


@dataclass
class Paragraph:
    lines: list[Line]
    page: int
    room: float = 0
    """How much of its column the last line leaves empty."""

    @property
    def size(self) -> float:
        return self.lines[-1].size


def flow(columns: list[tuple[int, list[Line]]]) -> list[Paragraph]:
    """Takes each column with the number of its page."""
    leading = _leading([column for _, column in columns])
    paragraphs: list[Paragraph] = []
    for page, column in columns:
        current, seen = None, set[float]()
        for index, line in enumerate(column):
            near = [
                other for other in column[max(0, index - 8) : index + 9] if same_size(other.size, line.size)
            ]
            if current is None or not _follows(current, line, leading[line.size]):
                indented = line.left - min(other.left for other in near) > 0.7 * line.size
                current = None if indented else _interrupted(paragraphs, line, line.size not in seen)
            if current is None:
                paragraphs.append(current := Paragraph([], page))
            current.lines.append(line)
            current.room = max(other.right for other in near) - line.right
            seen.add(line.size)
    return paragraphs


def _leading(columns: list[list[Line]]) -> dict[float, float]:
    """The usual distance between the lines of a paragraph, for each size of type."""
    steps: dict[float, Counter[int]] = defaultdict(Counter)
    for column in columns:
        for above, line in pairwise(column):
            step = line.baseline - above.baseline
            if above.size == line.size and step < _WIDEST_LEADING * line.size and line.text[0].islower():
                steps[line.size][round(step)] += 1
    return {
        line.size: steps[line.size].most_common(1)[0][0] if steps[line.size] else 1.3 * line.size
        for column in columns
        for line in column
    }


def _follows(paragraph: Paragraph, line: Line, leading: float) -> bool:
    above = paragraph.lines[-1]
    if not same_size(above.size, line.size) or line.baseline - above.baseline > leading + 0.25 * line.size:
        return False
    if LIST_ITEM.match(line.text) and (line.text[0] == "•" or not _is_full(paragraph, line) or _ends(above)):
        return False
    if _stands_alone(paragraph, line):
        return False
    if line.text[0].islower():
        return True
    inset = line.left - above.left
    centred = abs(above.right - line.right - inset) < 0.3 * line.size
    hangs = len(paragraph.lines) == 1 and not _ends(above)
    indented = 0.7 * line.size < inset < 5 * line.size and not centred and not hangs
    return _is_full(paragraph, line) and not indented


def _interrupted(paragraphs: list[Paragraph], line: Line, opens_column: bool) -> Paragraph | None:
    """The paragraph that this line goes on with, past a column's end, a picture or footnotes."""
    earlier = (p for p in reversed(paragraphs[-_LONGEST_ASIDE:]) if same_size(p.size, line.size))
    paragraph = next(earlier, None)
    if paragraph is None or LIST_ITEM.match(line.text) or _stands_alone(paragraph, line):
        return None
    if _ends(paragraph.lines[-1]) or not _is_full(paragraph, line):
        return None
    is_prose = len(paragraph.lines) > 1 or len(paragraph.lines[0].text) > 25
    return paragraph if is_prose and (opens_column or line.text[0].islower()) else None


def _stands_alone(paragraph: Paragraph, line: Line) -> bool:
    """A byline or a date is a paragraph of its own, unless it is part of a sentence."""
    above = paragraph.lines[-1].text
    if len(paragraph.lines) > 1 or line.text[0].islower():
        return False
    return is_credit_line(above) or (is_credit_line(line.text) and not _BEFORE_DATE.search(above))


def _ends(line: Line) -> bool:
    return bool(_SENTENCE_END.search(line.text[-12:]))


def _is_full(paragraph: Paragraph, after: Line) -> bool:
    """Whether the next word would not have fitted on the paragraph's last line."""
    word = after.text.split(maxsplit=1)[0]
    return paragraph.room < 1.3 * (len(word) + 1) * after.width / len(after.text) + after.size
