"""Notices text that is not English, which is all that the models read."""

import re

_WORD = re.compile(r"[^\W\d_]+")
# The commonest English words, less those that are as common in a neighbouring language ("in", "a", "was").
_ENGLISH = re.compile(
    r"the|of|and|to|for|with|that|from|by|as|it|its|his|she|they|their|this|which|who|has|have|had|are|were"
    r"|been|will|would|said|says|not|but|or|you|your|our|after|about|into|than|when|there|out|up|more|can"
)
_SAMPLE = 20_000
_ENOUGH_WORDS = 20
_ENGLISH_SHARE = 0.08
_LAST_LATIN = "\u024f"


def is_foreign(text: str) -> bool:
    words = _WORD.findall(text[:_SAMPLE])
    letters = "".join(words)
    if 2 * sum(letter > _LAST_LATIN for letter in letters) > len(letters):
        return True
    # Names belong to no language, and a table of results is little else.
    common = [word for word in words if word.islower()]
    english = sum(bool(_ENGLISH.fullmatch(word)) for word in common)
    return len(common) >= max(_ENOUGH_WORDS, len(words) / 3) and english < _ENGLISH_SHARE * len(common)
