"""Tells a language ("written in Danish") from the adjective of a country ("the Danish minister")."""

import re

from newspath_engine.articles.article import Span
from newspath_engine.graph.entity_types import ENTITY_TYPES
from newspath_engine.graph.graph import Entity, NameMatch
from newspath_engine.linking.tagger import Tagging

_LANGUAGE = re.compile(r"\b(?:languages?|dialects?)\b(?![ -](?:[a-z]+ )?(?:news|film|daily|tele))")
_NEAR = 60
_NAMED_SO = re.compile(
    r"[ -](?:languages?|speaking|speakers?|dialects?|words?|grammar|translations?|subtitles|alphabet)\b"
)
_GLOSS = re.compile(r":| for\b| pronunciation")
_NO_NOUN_FOLLOWS = re.compile(
    r"\s*(?:[^\w\s-]|\n|\Z)|\s(?:and|or|as|at|by|in|into|to|from|on|for|with|is|was|but|the|an?|fluently)\b"
)
# A verb or preposition that takes a language, and any languages listed before this one.
_TAKES_A_LANGUAGE = re.compile(
    r"\b(?:[Ii]n|into|from|to|of|speaks?|speaking|spoke|learn\w*|stud(?:y|ied|ying)|teach\w*|taught|reads?|"
    r"fluent|languages?:?|including)\s(?:(?:both|only|some)\s)?(?:[A-Z]\w+(?:,|,? and|,? or)\s)*\Z"
)
_LISTED_ADJECTIVES = re.compile(
    r"(?:(?:,|,? and|,? or)\s[A-Z]\w+)+\s(?!(?:and|or|as|at|by|in|to|from|on|for|with|is|was|but|the)\b)[a-z]"
)


def is_language(entity: Entity) -> bool:
    named_so = entity.wikipedia_title.endswith(" language") or entity.label.endswith(" language")
    return entity.type in ("", "MISC") and (named_so or bool(_LANGUAGE.search(entity.description)))


def language_uses(tagging: Tagging, spans: list[Span], matches: list[NameMatch]) -> list[Span]:
    """Those mentions of a demonym that mean its language."""
    is_place = any(
        match.role == "label" and match.entity.degree > 20 and match.entity.type == "LOC" for match in matches
    )
    if is_place or not any(match.role == "demonym" for match in matches):  # "in Hong Kong"
        return []
    return [span for span in spans if _means_language(tagging, *span)]


def _means_language(tagging: Tagging, start: int, end: int) -> bool:
    text = tagging.text
    if _NAMED_SO.match(text, end):
        return True
    before = text[max(start - _NEAR, 0) : start]
    if before.endswith(("(", "; ")) and _GLOSS.match(text, end):
        return True
    stands_alone = _NO_NOUN_FOLLOWS.match(text, end) and not _LISTED_ADJECTIVES.match(text, end)
    tagged_so = tagging.types_of((start, end))[ENTITY_TYPES.index("MISC")] > 0.5
    return bool(stands_alone and (tagged_so or _TAKES_A_LANGUAGE.search(before)))
