"""Describes a pair's candidates in numbers that hold for any graph and any article."""

import math
import re
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from newspath_engine.context.links import Link
from newspath_engine.context.search import RouteSearch
from newspath_engine.context.story import Candidates, Story
from newspath_engine.graph.entity_types import ENTITY_TYPES
from newspath_engine.graph.graph import Entity
from newspath_engine.graph.hop import STATED
from newspath_engine.graph.traits import BROAD
from newspath_engine.models.encoder import TextEncoder, Vectors

ENTITY_FEATURES = 56
_FAR = 12.0
_SENTENCES_AN_END = 2
_DEMONYM = re.compile(r"(?:[^u]an|ese|ish|ch|[lqnt]i|iss|eek|ine)\Z")
_YEAR = re.compile(r"\b(?:1[89]|20)\d\d\b")


@dataclass(frozen=True)
class Described:
    """Row by row as in `Candidates.entities`."""

    features: NDArray[np.float32]  # [entities, ENTITY_FEATURES]
    texts: Vectors
    passage: Vectors  # the sentences that introduce the story and the pair, as one vector
    closeness: NDArray[np.float32]  # [entities, entities]: 1 for a sure link, 0 for none


def describe(candidates: Candidates, encoder: TextEncoder) -> Described:
    story, search = candidates.story, candidates.search
    article = story.analysis.article
    numbers = {0, *(n for end in candidates.pair for n in story.sentences_of[end][:_SENTENCES_AN_END])}
    sentences = [article.text[slice(*article.sentences[number])] for number in sorted(numbers)]
    vectors = encoder.embed([*(entity.text for entity in candidates.entities), *sentences])
    texts, passage = vectors[: -len(sentences)], vectors[-len(sentences) :]
    similarity = (texts @ passage.T).max(1)
    years = set(_YEAR.findall(" ".join(sentences)))

    known = {pair: ways[:1] for pair, ways in candidates.links.items() if ways[0].hop.origin != "text"}
    by_graph = RouteSearch(known, candidates.tolls, lambda _: 1.0)
    distances = [walk.distances(end) for walk in (search, by_graph) for end in candidates.pair]
    best, best_known = (min(distances[side].get(candidates.pair[1], _FAR), _FAR) for side in (0, 2))
    shared = [*_story_features(story), best / 4, best_known / 6, best_known < _FAR]
    shared += _topic_features(story, candidates.pair, dict(zip(sorted(numbers), passage, strict=True)))
    from_subject = search.distances(max(candidates.entities, key=lambda entity: _times(story, entity.id)).id)

    rows = []
    for entity, similar in zip(candidates.entities, similarity, strict=True):
        start, goal, start_known, goal_known = (min(table.get(entity.id, _FAR), _FAR) for table in distances)
        ways = [link for pair, links in candidates.links.items() if entity.id in pair for link in links]
        detour, detour_known = start + goal - best, start_known + goal_known - best_known
        its_years = set(_YEAR.findall(entity.description))
        rows.append(
            [
                *shared,
                *_place_features(story, entity, candidates.pair),
                *_link_features(entity, ways),
                min(from_subject.get(entity.id, _FAR), 6) / 2,
                *(min(start, goal) / 4, max(start, goal) / 4, min(detour, 6) / 3, math.exp(-2 * detour)),
                *(min(start_known, goal_known) / 6, min(detour_known, 6) / 3, detour_known < 0.1),
                sum(other in story.named for other in by_graph.neighbours[entity.id]) ** 0.5 / 2,
                3 * similar * (entity.id not in story.named),
                similar,
                bool(its_years & years) - bool(years and its_years and not its_years & years),
            ]
        )
    ids = [entity.id for entity in candidates.entities]
    closeness = [[math.exp(0.7 - search.neighbours[one].get(other, 99.0)) for other in ids] for one in ids]
    return Described(np.array(rows, np.float32), texts, passage.mean(0), np.array(closeness, np.float32))


def _story_features(story: Story) -> list[float]:
    """Above all, how much of this story the graph knows: a gap in a thorough graph means more."""
    sure = [ways for ways in story.links.values() if ways[0].read > 0.6]
    known = sum(ways[0].hop.origin == "graph" for ways in sure)
    stated = sum(ways[-1].hop.relation == STATED for ways in sure)
    surest = [ways for ways in sure if ways[0].read > 0.9]
    facts = [pair for pair, ways in story.links.items() if ways[0].hop.origin == "graph"]
    joined = len({end for pair in facts for end in pair}) / len(story.named)
    coverage = known / (len(sure) + 0.5)
    return [
        2 * coverage,
        2 * coverage**4,
        2 * sum(ways[0].hop.origin == "graph" for ways in surest) / (len(surest) + 0.5),
        2 * joined,
        2 * joined**6,
        len(facts) / len(story.named),
        3 * stated / (len(sure) + 1),
        len(story.in_graph) / len(story.named),
        math.log(len(story.named)) / 3,
    ]


def _times(story: Story, entity: str) -> int:
    return len(story.analysis.entities.get(entity, ()))


def _topic_features(story: Story, pair: tuple[str, str], vectors: dict[int, Vectors]) -> list[float]:
    """Whether the pair's sentences are about the same thing as each other, and as the opening."""
    start, goal = (
        np.array([vectors[number] for number in story.sentences_of[end][:_SENTENCES_AN_END]]) for end in pair
    )
    on_topic = sorted(2 * float((side @ vectors[0]).max()) for side in (start, goal))
    return [2 * float((start @ goal.T).max()), *on_topic, math.log1p(story.sentences_apart(*pair))]


def _place_features(story: Story, entity: Entity, pair: tuple[str, str]) -> list[float]:
    mentions = story.analysis.entities.get(entity.id, [])
    sentences = story.sentences_of.get(entity.id, [])
    names = [story.analysis.article.text[mention.start : mention.end] for mention in mentions]
    together = sorted(not set(sentences).isdisjoint(story.sentences_of[end]) for end in pair)
    return [
        entity.id in pair,
        bool(mentions),
        math.log1p(len(mentions)) / 2,
        len(mentions) / max(map(len, story.analysis.entities.values())),
        1 / (1 + sentences[0]) if sentences else 0.0,
        bool(mentions) and mentions[0] is story.analysis.mentions[0],
        *together,
        *(math.log1p(gap) / 2 for gap in sorted(story.sentences_apart(entity.id, end) for end in pair)),
        sentences[0] / len(story.analysis.article.sentences) if sentences else 1.0,
        # A country that is only ever an adjective plays no part of its own.
        entity.type == "LOC" and bool(names) and all(map(_DEMONYM.search, names)),
        *(entity.type == kind for kind in ENTITY_TYPES),
        math.log1p(entity.degree) / 5,
        math.log1p(entity.popularity) / 4,
    ]


def _link_features(entity: Entity, ways: list[Link]) -> list[float]:
    sure = [link for link in ways if link.read > 0.6]
    traits = [link for link in ways if link.hop.relation in BROAD and link.hop.tail == entity.id]
    return [
        math.log1p(sum(link.read for link in ways)) / 2,
        math.log1p(sum(link.hop.origin != "text" for link in ways)) / 2,
        any(link.hop.origin != "text" for link in traits),
        max((link.read * link.agreement for link in traits), default=0.0),
        max((link.read for link in ways), default=0.0),
        not ways,
        not any(link.hop.origin != "text" for link in ways),
        sum(link.hop.origin != "text" for link in sure) / (len(sure) + 0.5),
    ]
