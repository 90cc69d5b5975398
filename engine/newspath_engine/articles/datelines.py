"""Finds datelines, as in "LIMA (Reuters) - ", which say where a report was filed and not what happened."""

import re

_PLACE = r"(?P<place>[A-ZÀ-Þ][A-ZÀ-Þ.'’/-]+(?: [A-ZÀ-Þ.'’/-]+){0,3})"
_REGION_OR_DATE = r"(?:, [A-Z][\w. ]{1,25}){0,2}"
_AGENCY_OR_DASH = r"(?: ?\([^()\n]{1,30}\) ?[-–—:]+| [-–—]+ | ?—)"
DATELINE = re.compile(f"^{_PLACE}{_REGION_OR_DATE}{_AGENCY_OR_DASH}", re.MULTILINE)
