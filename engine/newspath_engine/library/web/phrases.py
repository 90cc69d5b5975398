"""Edges as English."""

import re
from dataclasses import replace

from newspath_engine.graph.hop import STATED, Hop

_VERB = re.compile(r"(?:has|shares|contains|follows|replaces|flows|applies|depicts|uses)\b")
_PREPOSITION = re.compile(r"\b(?:by|of|in|on|at|for|to|with|from|into)$|^(?:member|part) of |^on |^located ")
_PAST = ("founded", "killed", "appointed", "educated", "nominated", "replaced")
_COUNTED = ("member", "instance", "subclass", "participant")
_ONE_OF_MANY = {"P40", "P161", "P162", "P355", "P674", "P710", "P859", "P1038", "P1056", "P1923", "P3373"}
_SPECIAL = {
    "P39": "has held the position of",
    "P166": "received",
    "P607": "took part in",
    "P1344": "took part in",
    "P1412": "speaks",
    "P3602": "stood in",
    "P54": "has played for",
    "P102": "is a member of",
    "P17": "is in",
    "P674": "has the character",
    "P1441": "appears in",
    "P131": "is located in",
    "P159": "is based in",
    "P19": "was born in",
    "P20": "died in",
    "P27": "is a citizen of",
    "P47": "borders",
    "P530": "has diplomatic relations with",
    "P676": "has lyrics by",
    "P1376": "is the capital of",
}


def is_passive(relation: str, label: str) -> bool:
    """The head of a stated edge is the doer, so "sued by" is read from the tail."""
    return relation == STATED and label.casefold().endswith(" by")


def doer_first(typed: Hop) -> Hop:
    """From a hop whose head, words and tail are in the order that someone said them."""
    return (
        replace(typed, head=typed.tail, tail=typed.head) if is_passive(typed.relation, typed.label) else typed
    )


def clause(hop: Hop, head: str, tail: str) -> str:
    """ "Martin Campbell is the director of Casino Royale", whatever the hop's status."""
    if is_passive(hop.relation, hop.label):
        head, tail = tail, head
    period = f" ({hop.period})" if hop.period else ""
    if verb := _verb(hop.relation, hop.label):
        return f"{head} {verb} {tail}{period}"
    return f"{tail} is {_article(hop.relation, hop.label)} {hop.label} of {head}{period}"


def relative_clause(relation: str, label: str, to_head: bool, other: str) -> str:
    """Describes one end of an edge by the other: "whose director is Martin Campbell"."""
    if verb := _verb(relation, label):
        return f"that {verb} {other}" if to_head != is_passive(relation, label) else f"that {other} {verb}"
    return (
        f"whose {label} is {other}" if to_head else f"that is {_article(relation, label)} {label} of {other}"
    )


def standing_of(hop: Hop) -> str:
    """How far to trust it, in a few words."""
    percent = f"{min(round(100 * hop.confidence), 99)}%"
    origin = {
        "graph": "in the graph",
        "confirmed": "confirmed",
        "text": f"inferred, {percent}, not confirmed",
    }
    trust = origin.get(hop.origin, f"predicted, {percent}, not confirmed")
    if hop.report:
        trust = f"reported by {hop.report.by}"
    return trust if hop.status == "asserted" else f"{hop.status}; {trust}"


def _verb(relation: str, label: str) -> str:
    """Empty where the label is a noun."""
    if relation in _SPECIAL:
        return _SPECIAL[relation]
    if relation == STATED or _VERB.match(label):
        return label
    if not _PREPOSITION.search(label):
        return ""
    if label.startswith(_COUNTED):
        return f"is {'an' if label[0] in 'aeiou' else 'a'} {label}"
    return f"{'was' if label.startswith(_PAST) else 'is'} {label}"


def _article(relation: str, label: str) -> str:
    return "the" if relation not in _ONE_OF_MANY else "an" if label[0] in "aeiou" else "a"
