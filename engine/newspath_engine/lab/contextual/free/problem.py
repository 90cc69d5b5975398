"""One pair's context as tokens: the end mark, the context entities, and relations with their direction."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from newspath_engine.context.features import Described
from newspath_engine.context.links import pair_of
from newspath_engine.context.story import Candidates
from newspath_engine.lab.contextual.elements import Element, Elements, Step, spellings, step_from
from newspath_engine.models.encoder import Vectors
from newspath_engine.paths.problem import MOST_ROUTES

Tokens = tuple[int, ...]


@dataclass(frozen=True)
class Context:
    """What stage 1 hands on."""

    candidates: Candidates
    described: Described
    rows: list[int]

    @property
    def entities(self) -> list[str]:
        return [self.candidates.entities[row].id for row in self.rows]


@dataclass(frozen=True)
class Vocabulary:
    vector: Callable[[str], Vectors]
    """Of a relation's label."""
    usual: Sequence[Step]
    """These are on offer even when no edge in the context has them."""


@dataclass(frozen=True)
class FreeProblem:
    entities: list[str]
    steps: list[Step]
    vocabulary: Vocabulary
    entity_features: NDArray[np.float32]
    entity_texts: Vectors
    edges: NDArray[np.float16]  # [entities, steps, entities]: the belief in each edge
    leaving: NDArray[np.float16]  # [entities, steps]
    arriving: NDArray[np.float16]  # [entities, steps]
    nearness: NDArray[np.float32]  # [entities, entities, 2]: joined by one hop, and by two

    @property
    def first_step(self) -> int:
        return 1 + len(self.entities)

    @property
    def size(self) -> int:
        return self.first_step + len(self.steps)

    def tokens_of(self, paths: Sequence[Elements]) -> list[Tokens]:
        """Those of the paths that this problem has the tokens for."""
        tokens = {element: token for token, element in enumerate(self._elements, 1)}
        return [tuple(tokens[e] for e in path) for path in paths if all(e in tokens for e in path)]

    def spell(self, tokens: Tokens) -> Elements:
        elements = self._elements
        return tuple(elements[token - 1] for token in tokens)

    @property
    def _elements(self) -> list[Element]:
        return [*self.entities, *self.steps]


def pose_freely(context: Context, vocabulary: Vocabulary) -> FreeProblem:
    entities = context.entities
    row_of = {entity: row for row, entity in enumerate(entities)}
    crossings = [
        (row_of[one], step_from(one, link.hop.key[:3]), row_of[other], link.belief)
        for pair, ways in context.candidates.narrowed_to(row_of).links.items()
        for link in ways
        for one, other in (pair, pair[::-1])
    ]
    steps = sorted({*vocabulary.usual, *(step for _, step, _, _ in crossings)})
    edges = np.zeros((len(entities), len(steps), len(entities)), np.float32)
    for one, step, other, belief in crossings:
        edges[one, steps.index(step), other] = belief
    one_hop = edges.max(1, initial=0)
    two_hops = (one_hop @ one_hop).clip(max=1) * (1 - np.eye(len(entities), dtype=np.float32))
    return FreeProblem(
        entities,
        steps,
        vocabulary,
        context.described.features[context.rows],
        context.described.texts[context.rows],
        edges.astype(np.float16),
        edges.max(2).astype(np.float16),
        edges.max(0).T.astype(np.float16),
        np.stack([one_hop, two_hops], 2),
    )


def supported_paths(context: Context) -> list[Elements]:
    """What the product's mask allows: routes through the context over links that exist, cheapest first."""
    narrowed = context.candidates.narrowed_to(set(context.entities))
    return [
        path
        for route in narrowed.search.cheapest(*narrowed.pair, MOST_ROUTES)
        for path in spellings(
            route, (link.hop.key[:3] for hop in pairwise(route) for link in narrowed.links[pair_of(*hop)])
        )
    ]
