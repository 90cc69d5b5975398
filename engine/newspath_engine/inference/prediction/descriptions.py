"""The words that describe a name: its title and its apposition, and nothing about anyone else."""

import re
from itertools import takewhile

_WORDS = re.compile(r"\w+(?:[-.’'&]\w+)*|\S")
_BEFORE, _AFTER = 8, 12
_ABBREVIATED = re.compile(r"(?:\w\.)+\w|[A-Z][a-z]{0,3}")
_POSTING = re.compile(r"(?<=mbassador) to (?:the )?(?:[A-Z][\w.]*,? )*[A-Z][\w.]*")  # not the envoy's country
_PLACE_OF = re.compile(r"(town|city|village|province|state|district|island|region) of$")
_ARTICLES = {"a", "an", "the", "his", "her", "its", "their"}
_PREPOSITIONS = {"of", "for", "at", "in"}
_GOING_ON = "and or who whose which that with from to on by"
_GRAMMAR = (
    "but whom when while where after before because as if via against between about over under into than "
    "according including like said says wrote told tells asked met beat sent is was are were be been has "
    "had have will would he she it they him them"
)
_BREAKS = {*_GOING_ON.split(), *_GRAMMAR.split(), *',;:.!?"“”()[]{}|—–'}


def description(before: str, after: str) -> list[str]:
    """From the text on each side of the name."""
    left, right = (_WORDS.findall(_POSTING.sub("", text)) for text in (before, after))
    # In "Danish X Minister Ane Holm", what stands before the name describes another.
    title = [] if right and right[0][0].isupper() else _title(left, right)
    return [*title, *_apposition(right)]


def _title(left: list[str], right: list[str]) -> list[str]:
    """ "Danish foreign minister X", "the town's mayor, X," and "the Kenyan town of X"."""
    set_off = left[-1:] == [","] and right[:1] in ([","], ["."], [])
    if set_off and re.search(r"[a-z][^s]s$", "".join(left[-2:-1])):  # "Through his lawyers, X, 23,"
        return []
    words = left[:-1] if set_off else left
    if _PLACE_OF.search(" ".join(words[-2:])):
        words = words[:-1]
    if (
        not words
        or words[-1] in _PREPOSITIONS | _ARTICLES
        or (words[-1].endswith("ing") and words[-1].islower())
    ):
        return []
    kept: list[str] = []
    for place in range(len(words) - 1, max(len(words) - 1 - _BEFORE, -1), -1):
        word, previous = words[place], words[place - 1] if place else ""
        # "Minister of Health X" is a minister, but "the death of Scottish artist X" is no death.
        outside = word in _PREPOSITIONS and not set_off and any(w.islower() or _owns(w) for w in kept)
        if (word.lower() in _BREAKS and not (word == "." and _ABBREVIATED.fullmatch(previous))) or outside:
            break
        if word.lower() in _ARTICLES:
            if previous not in _PREPOSITIONS:
                return kept
        elif _is_verb(word):
            break
        else:
            kept.insert(0, word)
    # Before a comma and without an article, it is the item before in a list, or an opening phrase.
    return kept if not set_off or any(map(_owns, kept)) else []


def _apposition(right: list[str]) -> list[str]:
    """ "X, 34, a nurse at the clinic," "X is a nurse" and "X of Norway"."""
    if right[:1] == ["("] and ")" in right:
        right = right[right.index(")") + 1 :]
    if len(right) > 2 and right[0] == right[2] == "," and right[1].isdigit():
        right = right[2:]
    if right[:2] == [",", "who"]:
        right = right[2:]
    kept: list[str] = []
    for word in right[1:_AFTER]:
        previous = "".join(kept[-1:])
        joins = word == "from" or (word == "and" and previous.islower()) or (word == "." and "." in previous)
        if word in _BREAKS and not joins:
            break
        kept.append(word)
    if not kept:
        return []
    opening, determined, end = right[0], kept[0] in _ARTICLES, "".join(right[1 + len(kept) :][:1])
    if opening in ("of", "from"):
        return [opening, *takewhile(lambda word: word in _ARTICLES or not word.islower(), kept)]
    if opening in ("is", "was"):
        return kept if determined else []
    # "According to X, the minister has resigned" goes on to a verb, and a list has only capitals.
    if determined:
        fits = end in (",", ".", "", *_GOING_ON.split()) or end not in _BREAKS
    else:
        plain = not any(map(_is_verb, kept)) and not kept[0].endswith("ing")
        fits = end in (",", ".") and plain and any(word.islower() for word in kept)
    return kept if opening == "," and fits else []


def _owns(word: str) -> bool:
    return word.endswith(("'s", "’s"))


def _is_verb(word: str) -> bool:
    return word.islower() and word.endswith("ed") and not word.endswith(("-based", "-owned", "retired"))
