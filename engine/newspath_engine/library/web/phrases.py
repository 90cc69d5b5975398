"""Edges as English."""

import re
from dataclasses import replace
from datetime import date

from newspath_engine.graph.hop import STATED, Hop
from newspath_engine.graph.periods import has_ended

NAMESAKE = "namesake"
"""The relation of a hop that leans on a proposed merge."""
_VERB = re.compile(r"(?:has|shares|contains|follows|replaces|flows|applies|depicts|uses|connects|crosses)\b")
_PREPOSITION = re.compile(r"\b(?:by|of|in|on|at|for|to|with|from|into)$|^(?:member|part) of |^on |^located ")
_PAST = ("founded", "killed", "appointed", "educated", "nominated", "replaced")
_COUNTED = ("member", "instance", "subclass", "participant")
_ONE_OF_MANY = {"P40", "P161", "P162", "P355", "P674", "P710", "P859", "P1038", "P1056", "P1923", "P3373"}
# Kinship, authorship, origins and results stay true. Any other relation, known or not, may have ended.
_LASTING = re.compile(
    "P(22|25|30|40|50|57|58|61|84|86|103|105|136|138|144|156|161|162|170|171|175|178|179|272|279|291|344|364"
    "|407|449|495|509|674|676|710|725|737|740|800|840|915|921|1038|1040|1196|1346|1431|1923"
    "|2515|2522|2554|3373)"
)
_PAST_OF = {
    "is": "was",
    "has": "had",
    "contains": "contained",
    "borders": "bordered",
    "uses": "used",
    "applies": "applied",
    "shares": "shared",
}
_SPECIAL = {
    "P138": "is named after",
    "P39": "has held the position of",
    "P106": "has worked as",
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
    """ "Martin Campbell is the director of Casino Royale", with no word of a claim or denial."""
    if is_passive(hop.relation, hop.label):
        head, tail = tail, head
    period = f" ({hop.period})" if hop.period else ""
    if verb := _verb(hop.relation, hop.label):
        return f"{head} {_tensed(verb, hop)} {tail}{period}"
    return f"{tail} {_tensed('is', hop)} {_article(hop.relation, hop.label)} {hop.label} of {head}{period}"


def relative_clause(relation: str, label: str, to_head: bool, other: str) -> str:
    """Describes one end of an edge by the other: "whose director is Martin Campbell"."""
    if verb := _verb(relation, label):
        return f"that {verb} {other}" if to_head != is_passive(relation, label) else f"that {other} {verb}"
    return (
        f"whose {label} is {other}" if to_head else f"that is {_article(relation, label)} {label} of {other}"
    )


def percent(probability: float) -> str:
    """Never 100%: an inference must not look like a fact."""
    return f"{min(round(100 * probability), 99)}%"


def standing_of(hop: Hop) -> str:
    """How far to trust it, in a few words."""
    chance = percent(hop.confidence)
    origin = {
        "graph": "in the graph",
        "confirmed": "confirmed",
        "text": f"inferred, {chance}, not confirmed",
    }
    trust = origin.get(hop.origin, f"predicted, {chance}, not confirmed")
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


def _tensed(verb: str, hop: Hop) -> str:
    """Most facts have no dates and articles name former roles, so we never say that one still holds.

    A claim or denial is left alone: "is or was" would make it wider than the one that was made.
    """
    first, space, rest = verb.partition(" ")
    is_timeless = _LASTING.fullmatch(hop.relation) or verb.startswith(
        ("has held", "has played", "has worked")
    )
    if first not in _PAST_OF or is_timeless or hop.relation in (STATED, NAMESAKE) or hop.status != "asserted":
        return verb
    # A term of office may be given with its end while it still runs.
    years = map(int, re.findall(r"\d+(?!\d| BCE)", hop.period))
    is_over = has_ended(hop.period) and max(years, default=0) < date.today().year
    return f"{'' if is_over else f'{first} or '}{_PAST_OF[first]}{space}{rest}"


def _article(relation: str, label: str) -> str:
    return "the" if relation not in _ONE_OF_MANY else "an" if label[0] in "aeiou" else "a"
