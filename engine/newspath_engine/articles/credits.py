"""Bylines, site names and dates. A date is read only where it is stated in full and means one day."""

import re
from collections.abc import Sequence
from datetime import date

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = (
    r"(?i:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?|Sep(?:t|tember)?"
    r"|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?)\b\.?"
)
_DAY = r"\d{1,2}(?:st|nd|rd|th)?"
_DATE = rf"(?:{_MONTH} {_DAY},? \d{{4}}|{_DAY} {_MONTH},? \d{{4}}|\d{{4}}[-/]\d\d[-/]\d\d)"
_ANY_DATE = re.compile(rf"(?<!\d){_DATE}(?!\d)")
_WEEKDAY = r"(?i:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)[a-z]{0,6}\.?,? )?"
_TIME = r"\d{1,2}[:.]\d\d(?::\d\d)?(?: ?[A-Za-z.]{2,4}){0,2}"
_MOMENT = rf"(?:{_TIME},? )?{_WEEKDAY}{_DATE}(?:,? (?:at |[-–|·] )?{_TIME})?"
_PUBLISHED = r"(?i:(?:(?:first |originally )?published|posted|date)(?: on)?:? )"
_UPDATED = r"(?i:(?:last )?(?:updated|modified)(?: on)?:? )"
_BYLINE = r"By(?: (?:[A-ZÀ-Þ][\w.'’-]*,?|and)){2,8}"
_THEN = r"[,.]? (?:[-–—|·•/] )?"
_CREDIT_LINE = re.compile(
    rf"{_BYLINE}|(?:{_BYLINE}{_THEN})?"
    rf"(?:{_UPDATED}{_MOMENT}|(?P<label>{_PUBLISHED})?(?P<moment>{_MOMENT})(?:{_THEN}{_UPDATED}{_MOMENT})?)"
)
_SITE_NAME = re.compile(r"(.+)\s[|–—·»-]\s([^|–—·»]{1,40})")
_LONGEST_LINE = 130
_OPENING_PARAGRAPHS = 6
_LONG_OPENING = 400  # characters: a headline and a summary stay below this
_UNSET = date(1970, 1, 1)
_EARLIEST_YEAR = 1600


def is_credit_line(line: str) -> bool:
    """Whether the line is nothing but a date, a byline or both."""
    return _credit(line) is not None


def iso_date(stated: str) -> str:
    """The day as the publisher wrote it, in their own time zone. 01/02/2024 could be two days, so is none."""
    found = _ANY_DATE.search(" ".join(stated[:200].split()))
    if not found:
        return ""
    numbers = [int(digits) for digits in re.findall(r"\d+", found[0])]
    if month := re.search(_MONTH, found[0]):
        numbers = [numbers[1], _MONTHS.index(month[0][:3].casefold()) + 1, numbers[0]]
    try:
        day = date(*numbers)
    except ValueError:
        return ""
    return day.isoformat() if day != _UNSET and day.year >= _EARLIEST_YEAR else ""


def published_in(paragraphs: Sequence[str]) -> str:
    """The date on a line of its own above the story. Of several, only one marked as published counts."""
    credits, read = [], 0
    for paragraph in paragraphs[:_OPENING_PARAGRAPHS]:
        if (credit := _credit(paragraph)) and credit["moment"]:
            credits.append(credit)
        elif (read := read + len(paragraph)) > _LONG_OPENING:
            break
    days = {iso_date(credit["moment"]) for credit in [c for c in credits if c["label"]] or credits}
    return days.pop() if len(days) == 1 else ""


def split_title(title: str) -> tuple[str, str]:
    """A page's title is its headline, and then often the site's name."""
    parts = _SITE_NAME.fullmatch(title)
    return (parts[1], parts[2]) if parts else (title, "")


def _credit(line: str) -> re.Match[str] | None:
    return _CREDIT_LINE.fullmatch(line) if len(line) < _LONGEST_LINE else None
