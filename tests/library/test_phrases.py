"""Edges as English never say that a role still holds."""

import pytest

from newspath_engine import Hop
from newspath_engine.library.web.phrases import clause


@pytest.mark.parametrize(
    ("relation", "label", "more", "words"),
    [
        ("P463", "member of", {}, "H is or was a member of T"),
        ("P26", "spouse", {"period": "from 2011"}, "T is or was the spouse of H (from 2011)"),
        ("P6", "leader", {"period": "2005–2021"}, "T was the leader of H (2005–2021)"),
        ("P6", "leader", {"period": "until 2999"}, "T is or was the leader of H (until 2999)"),
        ("P6", "leader", {"period": "2001, from 2012"}, "T is or was the leader of H (2001, from 2012)"),
        ("P36", "capital", {"period": "until 3000 BCE"}, "T was the capital of H (until 3000 BCE)"),
        ("P527", "has part", {"period": "ended"}, "H had part T (ended)"),
        ("register:1", "auditor", {}, "T is or was the auditor of H"),
        ("P57", "director", {}, "T is the director of H"),
        ("P39", "position held", {}, "H has held the position of T"),
        ("P106", "occupation", {}, "H has worked as T"),
        ("P112", "founded by", {}, "H was founded by T"),
        ("P108", "employer", {"status": "denied"}, "T is the employer of H"),
        ("stated", "is suing", {}, "H is suing T"),
    ],
)
def test_only_what_cannot_end_is_in_the_present_tense(relation, label, more, words):
    assert clause(Hop("h", relation, "t", label, "graph", **more), "H", "T") == words
