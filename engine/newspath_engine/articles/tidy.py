"""Cleans text once, before offsets are taken from it."""

import re
import unicodedata

from .paragraphs import split_paragraphs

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
_SPACES = re.compile(r"\s+")
_HYPHENATED = re.compile(r"\b(?=(\w+-\w+))")
_LAST_PART = re.compile(r"\w+-$")
_FIRST_PART = re.compile(r"\w+")
# Halves that nearly always mark a compound, not a word broken by the typesetter.
_PREFIXES = {"anti", "cross", "half", "high", "long", "low", "non", "self", "short", "so", "vice", "well"}
_SUFFIXES = {"based", "backed", "born", "class", "known", "owned", "old", "run", "term", "year"}


def tidy(text: str) -> str:
    """Paragraphs of one line each, with one blank line between them."""
    text = _SOFT_HYPHEN.sub("", text)
    text = _UNREADABLE.sub(LOST, _INVISIBLE.sub("", text))
    text = text.translate(_LIGATURES | {0x2010: "-", 0x2011: "-"})
    text = unicodedata.normalize("NFC", text)
    paragraphs = [[text[start:end] for start, end in lines] for lines in split_paragraphs(text)]
    return "\n\n".join(unwrap(paragraphs))


def unwrap(paragraphs: list[list[str]]) -> list[str]:
    """Joins the trimmed lines of each paragraph, and the words that were broken across them."""
    compounds = {word.lower() for lines in paragraphs for line in lines for word in _HYPHENATED.findall(line)}
    return [_unwrap([_SPACES.sub(" ", line) for line in lines], compounds) for lines in paragraphs]


def _unwrap(lines: list[str], compounds: set[str]) -> str:
    pieces = [lines[0]]
    for line in lines[1:]:
        left, right = _LAST_PART.search(pieces[-1][-40:]), _FIRST_PART.match(line)
        if not left or not right or right[0] in ("and", "or"):
            pieces.append(" ")
        elif _is_broken_word(left[0][:-1], right[0], compounds):
            pieces[-1] = pieces[-1][:-1]
        pieces.append(line)
    return "".join(pieces)


def _is_broken_word(left: str, right: str, compounds: set[str]) -> bool:
    """True of Rotter-dam, but not of Rolls-Royce, 53-year or London-based."""
    return (
        left.isalpha()
        and not left.isupper()
        and right[0].islower()
        and left.lower() not in _PREFIXES
        and right not in _SUFFIXES
        and f"{left}-{right}".lower() not in compounds
    )
