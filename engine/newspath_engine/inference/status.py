"""Whether an article asserts, claims or denies a hop.

Missing a denial shows a falsehood as a fact, and denials are rare in the training data. So the reader's
doubt counts for more where the sentence has a negation, and a negation of the hop's own words settles it.
"""

import re
from collections.abc import Sequence

_NEGATIONS = (
    r"not(?! only| just| surprisingly| unexpectedly| coincidentally)"
    r"|\w+n['’]t|cannot|never|no(?! longer)|neither|nor|without|den(?:y|ies|ied|ying)"
    r"|refus(?:es?|ed|ing) to|declin(?:es?|ed|ing) to|fail(?:s|ed)? to"
)
_NEGATED = re.compile(rf"\b(?:{_NEGATIONS})\b", re.IGNORECASE)
_JUST_NEGATED = re.compile(rf"\b(?:{_NEGATIONS}) (?:(?:yet|ever|be|been|have|an?|the|any|\w+ly) ){{0,2}}\Z")
# "Never denied founding it" neither says that she founded it nor that she did not.
_TWICE_NEGATED = re.compile(rf"\b(?:{_NEGATIONS}) (?:\w+ )?den(?:y|ies|ied|ying)\b[^,;]*\Z")
_QUESTION = re.compile(r"\?\W*\Z")
_HEDGED = re.compile(
    r"\b(?:alleg\w+|reportedly|rumou?r\w*|suspected|plan\w* to|could|might|would|if)\b", re.IGNORECASE
)
_ASIDE = re.compile(
    r", (?:who|whom|whose|which|where|(?:the|an?) (?:\w+ ){1,2}(?:that|which|s?he|it|they))\b[^,]*\Z"
)
_NEARBY = 40  # characters
_UNDERMINED = re.compile(
    r"\b(?:reject|dismiss|refut|untrue|false|mistaken|wrongly|ruled? out|turn\w* \w* ?down|called off"
    r"|collaps|cancel)",
    re.IGNORECASE,
)


def status_of(beliefs: Sequence[float], before: str, sentence: str) -> str:
    """`beliefs` are in the order of STATUSES. `before` is `sentence` up to the hop's words."""
    asserted, _, denied = beliefs
    if _TWICE_NEGATED.search(before):
        return "claimed"
    if len(_NEGATED.findall(before[-_NEARBY:])) == 1 and _JUST_NEGATED.search(before):
        return "denied"
    if _ASIDE.search(before):
        # In "Roe, who founded Delmar, did not attend", the negation belongs to the main clause.
        aside = before.rpartition(",")[2] + sentence[len(before) :].partition(",")[0]
        if not (_NEGATED.search(aside) or _UNDERMINED.search(aside)):
            asserted, denied = asserted + denied, 0.0
    doubtful = _NEGATED.search(sentence) or _UNDERMINED.search(sentence)
    if denied >= (0.15 if doubtful else 0.5):
        return "denied"
    if _QUESTION.search(sentence):
        return "claimed"
    return "asserted" if asserted > (0.9 if _HEDGED.search(before[-_NEARBY:]) else 0.55) else "claimed"
