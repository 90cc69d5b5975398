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
    r"(?:'s)?\s(?:\d+[-\u2013]\d|(?:will\s|ha(?:s|ve|d)\s)?(?:beat|defeat|won|lost|drew|score|fac(?:e|ing)|play|"
    r"captain|coach|manager|striker|goalkeeper|midfielder|defender|batsman|bowler|squad|side\b|team))"
)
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
    women = not article_words.isdisjoint(("women", "womens"))
    sides = ["womens national"] if women else ["national", "mens national", ""]
    name = " ".join(cluster.words)
    return [" ".join(filter(None, (name, side, sport, "team"))) for sport in sports for side in sides]


def as_team(cluster: Cluster, team: str) -> Cluster:
    """As if the article had named the team in full, which is how the ranker has met teams."""
    return Cluster([team], cluster.spans, np.array([kind == "ORG" for kind in ENTITY_TYPES], np.float32))
