"""Joins the lines of a paragraph, and the words that were broken across them."""

import re

_WORD = re.compile(r"\w+")
_HYPHENATED = re.compile(r"\b(?=(\w+-\w+))")
_LAST_PART = re.compile(r"(-?)(\w+)-$")
_FIRST_PART = re.compile(r"(\w+)(-?)")
_OPEN_RANGE = re.compile(r"\w–$")
# Halves that nearly always mark a compound, and not a word broken by the typesetter.
_FIRST_HALF = re.compile(
    r"anti|cross|half|high|long|low|non|self|short|vice|well|full|fully|far|best|large|small|left|right"
    r"|two|three|four|five|six|seven|eight|nine|twenty|thirty|forty|fifty|first|second|third|fourth|fifth"
)
_SECOND_HALF = re.compile(
    r"based|backed|born|class|known|owned|old|run|term|year|held|related|linked|level|style|scale"
    r"|month|week|hour|minute|elect|largest|winning|speaking|controlled|funded|ranking|profile|free|up"
)
# "long-er" and "six-teen" are single words all the same.
_ENDING = re.compile(r"e[rn]s?|est|ed|ing|ly|ness|teen(?:th)?|ty|ties|ful|ist|ists|ish|age|way|light")
_PARTICIPLE = re.compile(r"\w{4,}ed")
_TYPESET_SHARE = 0.15


def unwrap(paragraphs: list[list[str]], words_are_whole: bool = False) -> list[str]:
    """`words_are_whole` says that whatever wrapped the lines is unlikely to have hyphenated them."""
    lines = [line for paragraph in paragraphs for line in paragraph]
    broken = sum(line.endswith("-") for line in lines)
    text = " ".join(lines).lower() if broken else ""
    spellings = {*_HYPHENATED.findall(text), *_WORD.findall(text)}
    words_are_whole &= broken < _TYPESET_SHARE * len(lines)
    return [_join([" ".join(line.split()) for line in p], spellings, words_are_whole) for p in paragraphs]


def _join(lines: list[str], spellings: set[str], words_are_whole: bool) -> str:
    pieces = [lines[0]]
    for line in lines[1:]:
        left, right = _LAST_PART.search(pieces[-1][-40:]), _FIRST_PART.match(line)
        if left and right and right[1] not in ("and", "or"):
            # Typesetters avoid breaking a word that has a hyphen already, as in "day-to-day".
            compound = bool(left[1] or right[2]) and left[2].islower()
            if _is_broken_word(left[2], right[1], spellings, words_are_whole or compound):
                pieces[-1] = pieces[-1][:-1]
        elif not (_OPEN_RANGE.search(pieces[-1][-2:]) and line[:1].isdigit()):
            pieces.append(" ")
        pieces.append(line)
    return "".join(pieces)


def _is_broken_word(left: str, right: str, spellings: set[str], words_are_whole: bool) -> bool:
    """True of Rotter-dam, but not of Rolls-Royce, 53-year or London-based."""
    if not left.isalpha() or f"{left}-{right}".lower() in spellings:
        return False
    if f"{left}{right}".lower() in spellings:
        return True
    if left.isupper() or not right[0].islower():
        return False
    if _ENDING.fullmatch(right):
        return True
    if _FIRST_HALF.fullmatch(left.lower()) or _SECOND_HALF.fullmatch(right):
        return False
    # A hyphen left in a name loses the name, so in doubt it goes.
    return not words_are_whole or (left[0].isupper() and not _PARTICIPLE.fullmatch(right))
