"""The kinds of thing that Newspath highlights, and which kind a graph's entity is."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping

ENTITY_TYPES = ("PER", "ORG", "LOC", "WORK", "EVENT", "MISC")

# Judged by the noun that a class or description is about, which works on any English-labelled graph.
_NOUNS = {
    "PER": "human person character politician actor actress singer player footballer writer author "
    "journalist musician businessman businesswoman businessperson",
    "ORG": "organization organisation business enterprise company corporation band group club team party "
    "university college school institution institute agency label publisher newspaper magazine broadcaster "
    "network channel airline bank ministry department legislature parliament house court union association "
    "league manufacturer developer force army navy council committee studio foundation government chain",
    "LOC": "country state city town village municipality commune comune settlement capital county district "
    "province region territory island mountain river lake sea ocean continent parish borough airport station "
    "stadium building street road park place location area neighborhood prefecture oblast peninsula range",
    "WORK": "film series album single song game novel book work episode program programme show play opera "
    "musical award prize model software ship aircraft painting franchise miniseries sitcom law treaty act",
    "EVENT": "event occurrence war battle election championship tournament competition festival season games "
    "cup conflict attack ceremony summit referendum revolution pandemic disaster race spaceflight olympics",
    "MISC": "language religion position office occupation profession genre taxon name discipline compound "
    "disease ideology instrument sport currency title",
}
_TYPE_OF_NOUN = {noun: kind for kind, nouns in _NOUNS.items() for noun in nouns.split()}
_AFTER_THE_NOUN = re.compile(r"[,(;]| (?:of|in|by|from|for|with|that|which|who|directed|based|and|on|at) ")
ANCESTOR_LEVELS = 4


def type_of_phrase(phrase: str) -> str:
    """ "2006 film by Martin Campbell" is a WORK; empty when the phrase does not tell."""
    words = _AFTER_THE_NOUN.split(phrase, maxsplit=1)[0].lower().split()
    return _TYPE_OF_NOUN.get(words[-1], "") if words else ""


def commonest_type(types: Iterable[str]) -> str:
    counted = Counter(filter(None, types)).most_common(1)
    return counted[0][0] if counted else ""


def types_of_classes(labels: Mapping[str, str], parents: Mapping[str, list[str]]) -> dict[str, str]:
    types = {class_id: type_of_phrase(label) for class_id, label in labels.items()}
    for _ in range(ANCESTOR_LEVELS):
        types = {
            class_id: kind or commonest_type(types.get(parent, "") for parent in parents[class_id])
            for class_id, kind in types.items()
        }
    return types
