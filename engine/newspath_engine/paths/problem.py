"""One pair's context as the generator sees it: entity tokens, relation tokens and the routes they support."""

import math
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from newspath_engine.context.features import Described
from newspath_engine.context.links import Link, pair_of
from newspath_engine.context.search import Route
from newspath_engine.context.story import Candidates, Story
from newspath_engine.graph.hop import STATED
from newspath_engine.graph.traits import BROAD, INCIDENTAL
from newspath_engine.models.calibration import logit
from newspath_engine.models.encoder import TextEncoder, Vectors

RELATION_FEATURES = 21
MOST_ROUTES = 16
END, START, GOAL = 0, 1, 2
"""Token numbers. The other entities follow, then the relations."""


@dataclass(frozen=True)
class Problem:
    entities: list[str]
    links: list[Link]
    routes: list[Route]
    """Route 0 has no hop at all: it stands for "none of these"."""
    costs: NDArray[np.float32]  # [routes]
    places: NDArray[np.int8]  # [routes, tokens]: where the token stands in the route, or -1
    entity_features: NDArray[np.float32]
    entity_texts: Vectors
    relation_features: NDArray[np.float32]
    relation_texts: Vectors
    ends: NDArray[np.int64]  # [relations, 2]: the tokens of head and tail

    @property
    def first_relation(self) -> int:
        return 1 + len(self.entities)


def pose_problem(
    candidates: Candidates, described: Described, rows: list[int], encoder: TextEncoder
) -> Problem | None:
    """None when no route joins the pair through the context entities in `rows`."""
    context = candidates.narrowed_to({candidates.entities[row].id for row in rows})
    routes = context.search.cheapest(*context.pair, MOST_ROUTES)
    if not routes:
        return None
    entities = [candidates.entities[row].id for row in rows]
    token_of = {entity: number for number, entity in enumerate(entities, 1)}
    pairs = list(dict.fromkeys(pair_of(*step) for route in routes for step in pairwise(route)))
    links = [link for pair in pairs for link in context.links[pair]]
    link_pairs = [pair_of(link.hop.head, link.hop.tail) for link in links]

    places = np.full((1 + len(routes), 1 + len(entities) + len(links)), -1, np.int8)
    places[0, [START, GOAL]] = 0, 1
    for row, route in zip(places[1:], routes, strict=True):
        row[[token_of[entity] for entity in route]] = range(0, 2 * len(route), 2)
        steps = {pair_of(*step): 2 * number + 1 for number, step in enumerate(pairwise(route))}
        row[1 + len(entities) :] = [steps.get(pair, -1) for pair in link_pairs]
    features = [
        _relation_features(link, context.links[pair], context.story)
        for link, pair in zip(links, link_pairs, strict=True)
    ]
    return Problem(
        entities,
        links,
        [(), *routes],
        np.array([0.0, *routes.values()], np.float32),
        places,
        described.features[rows],
        described.texts[rows],
        np.array(features, np.float32),
        encoder.embed([link.hop.label for link in links]),
        np.array([(token_of[link.hop.head], token_of[link.hop.tail]) for link in links]),
    )


def _relation_features(link: Link, ways: list[Link], story: Story) -> list[float]:
    hop = link.hop
    known = hop.origin != "text"
    together = set(story.sentences_of.get(hop.head, ())).intersection(story.sentences_of.get(hop.tail, ()))
    return [
        known,
        ways[0].hop.origin != "text",
        len(ways) > 1,
        link.read,
        logit(link.read) / 4,
        link.read == 0,
        link.agreement,
        math.log(link.agreement + 0.003) / 3,
        link.read * link.agreement,
        max(way.agreement for way in ways),
        known * link.read,
        hop.relation == STATED,
        hop.status != "asserted",
        hop.relation in BROAD,
        hop.relation in INCIDENTAL,
        len(hop.evidence) == 1,
        link.cost / 2,
        link.belief,
        math.log1p(len(together)),
        0 in together,
        math.log1p(story.sentences_apart(hop.head, hop.tail)) / 2,
    ]
