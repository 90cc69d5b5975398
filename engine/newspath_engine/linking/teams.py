"""A country's name that stands for its team: "England beat France"."""

import re

import numpy as np

from newspath_engine.graph.entity_types import ENTITY_TYPES
from newspath_engine.linking.clusters import Cluster

_SOCCER = {"football", "soccer", "fifa", "uefa", "striker", "goalkeeper", "midfielder"}
_TEAMS = {
    **dict.fromkeys(("football", "association football", "soccer"), _SOCCER),
    "cricket": {"cricket", "wicket", "wickets", "batsman", "innings"},
    "rugby union": {"rugby"},
    "basketball": {"basketball"},
    "ice hockey": {"hockey"},
}
_NEAR = 20
_FACED = re.compile(
    r"\b(?:against|beat|beating|defeat(?:ed|ing)?|fac(?:e|es|ed|ing)|"
    r"play(?:s|ed|ing)?(?: for)?|versus|vs?\.?)\s(?:the\s)?\Z"
)
_PLAYS = re.compile(
    r"(?:['’]s)?\s(?:\d+[-\u2013]\d|(?:will\s|ha(?:s|ve|d)\s)?(?:beat(?:s|en)?|defeat(?:s|ed)?|won|lost|drew|"
    r"score[sd]?|fac(?:e[sd]?|ing)|play(?:s|ed|ers?)?|captain|coach|manager|striker|goalkeeper|midfielder|"
    r"defender|batsman|bowler|squad|side|team)\b(?!['’]t))"
)
_WOMENS = re.compile(r"\b[Ww]omen['’]?s\b|\b[A-Z]\w+ [Ww]omen\b(?<!\bThe women)")
_PLACE = re.compile(r"(?:\b(?:in|at|across)\s(?:the\s)?|[A-Z]\w+,\s)\Z")


def team_keys(text: str, cluster: Cluster, article_words: set[str]) -> list[str]:
    """The names of its national teams in the article's sports, if it is mostly used as a team."""
    sports = [sport for sport, signs in _TEAMS.items() if not signs.isdisjoint(article_words)]
    if not sports or cluster.type == "PER":
        return []
    before = [text[max(start - _NEAR, 0) : start] for start, _ in cluster.spans]
    as_team = sum(
        bool(_FACED.search(words) or _PLAYS.match(text, end))
        for words, (_, end) in zip(before, cluster.spans, strict=True)
    )
    if as_team <= sum(bool(_PLACE.search(words)) for words in before):
        return []
    sides = ["womens national"] if _WOMENS.search(text) else ["national", "mens national", ""]
    name = " ".join(cluster.words)
    return [" ".join(filter(None, (name, side, sport, "team"))) for sport in sports for side in sides]


def as_team(cluster: Cluster, team: str) -> Cluster:
    """As if the article had named the team in full, which is how the ranker has met teams."""
    return Cluster([team], cluster.spans, np.array([kind == "ORG" for kind in ENTITY_TYPES], np.float32))
