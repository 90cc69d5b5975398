"""Finds datelines, as in "LIMA (Reuters) - ", which say where a report was filed and not what happened."""

import re

_PLACE = r"(?P<place>[A-ZÀ-Þ][A-ZÀ-Þ.'’/-]+(?: [A-ZÀ-Þ.'’/-]+){0,3})"
_REGION_OR_DATE = r"(?:, [A-Z][\w. ]{1,25}){0,2}"
_AGENCY = r" ?\([^()\n]{1,30}\) ?[-–—:]+"
# A sentence starts after a dateline's dash, which tells it from "NASA — the space agency — hired".
_DASH = r"(?: [-–—]+ | ?— ?)(?=[\"“]?[A-Z0-9])"
DATELINE = re.compile(f"^{_PLACE}{_REGION_OR_DATE}(?:{_AGENCY}|{_DASH})", re.MULTILINE)
_OPENING = 600  # characters: room for a headline, a summary and a byline


def datelines(text: str) -> list[re.Match[str]]:
    return list(DATELINE.finditer(text, 0, _OPENING))
