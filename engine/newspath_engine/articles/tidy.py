"""Cleans text once, before offsets are taken from it."""

import re
import unicodedata

from .paragraphs import split_paragraphs, wrapping_of
from .unwrap import unwrap

LOST = "\ufffd"

_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
_SOFT_HYPHEN = re.compile(r"\xad(?:[ \t]*\r?\n[ \t]*(?=\w))?")
# Joiners (U+200C, U+200D) spell Persian words and emoji, so they go only beside ASCII.
_INVISIBLE = re.compile(
    r"\x1b\[[0-9;]*m"  # terminal colours
    r"|[\x01-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]"
    r"|(?<=[ -~])[\u200c\u200d]+"
)
_UNREADABLE = re.compile(r"[\x00\ud800-\udfff]")


def tidy(text: str) -> str:
    """Paragraphs of one line each, with one blank line between them."""
    text = _SOFT_HYPHEN.sub("", text)
    text = _UNREADABLE.sub(LOST, _INVISIBLE.sub("", text))
    text = text.translate(_LIGATURES | {0x2010: "-", 0x2011: "-"})
    text = unicodedata.normalize("NFC", text)
    paragraphs = [[text[start:end] for start, end in lines] for lines in split_paragraphs(text)]
    return "\n\n".join(unwrap(paragraphs, words_are_whole=wrapping_of(text).counted))
