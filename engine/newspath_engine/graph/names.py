"""The form in which names are compared."""

import re
import unicodedata

_DROPPED = re.compile(r"[\u0300-\u036f.'’‘ʼ`´\"“”]")
_WORD = re.compile(r"[\w&+]+")


def name_key(name: str) -> str:
    """Without case, accents, punctuation or a leading "the": "the U.S." and "US" are both "us"."""
    words = _WORD.findall(_DROPPED.sub("", unicodedata.normalize("NFKD", name)).casefold())
    return " ".join(words[1:] if words[:1] == ["the"] and len(words) > 1 else words)
