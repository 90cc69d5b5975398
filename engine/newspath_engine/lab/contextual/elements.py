"""A path as the paper writes it: entities and relations in turn."""

from collections.abc import Iterable, Sequence
from itertools import chain, pairwise, product
from typing import NamedTuple

from newspath_engine.context.search import MOST_HOPS
from newspath_engine.graph.inverses import SYMMETRIC, Triple, canonical

MOST_ELEMENTS = 2 * MOST_HOPS + 1


class Step(NamedTuple):
    """A relation as it is walked. A property and its inverse are one relation, walked opposite ways."""

    relation: str
    forward: bool


Element = str | Step
Elements = tuple[Element, ...]
"""What a generator wrote, which need not be well formed. It is empty for no answer."""


def step_from(entity: str, fact: Triple) -> Step:
    head, relation, _ = canonical(*fact)
    return Step(relation, head == entity or relation in SYMMETRIC)


def spellings(route: Sequence[str], facts: Iterable[Triple]) -> list[Elements]:
    """Every path along the route that these facts support."""
    listed = list(facts)
    hops: list[list[Elements]] = [
        sorted({(step_from(one, fact), other) for fact in listed if {fact[0], fact[2]} == {one, other}})
        for one, other in pairwise(route)
    ]
    return [(route[0], *chain.from_iterable(choice)) for choice in product(*hops)]


def edges_of(path: Elements) -> list[tuple[str, Step, str]]:
    """Wherever a relation stands between two entities."""
    return [
        (one, step, other)
        for one, step, other in zip(path, path[1:], path[2:], strict=False)
        if isinstance(one, str) and isinstance(step, Step) and isinstance(other, str)
    ]


def is_finished(path: Elements, pair: tuple[str, str]) -> bool:
    return 2 <= len(path) <= MOST_ELEMENTS and (path[0], path[-1]) == pair


def is_well_formed(path: Elements) -> bool:
    """Entities and relations alternate, from an entity to an entity, and no entity comes twice."""
    return len(path) == 2 * len(edges_of(path)) + 1 > 1 and len(set(path[::2])) == len(path[::2])
