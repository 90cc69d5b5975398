"""Lets one predicted edge, from either end, complete a path that has no other way through."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from newspath_engine.context.search import MOST_HOPS
from newspath_engine.context.story import Story
from newspath_engine.graph.hop import Hop
from newspath_engine.paths.connection import Connection, Path

if TYPE_CHECKING:
    from newspath_engine.paths.finder import PathFinder

# Employer and team. A country, city or occupation may end a path, but sharing one connects nobody.
BRIDGES = frozenset({"P108", "P54"})
# Chosen on news-hops/dev: below 0.85, pairs that are labelled as unconnected begin to get paths.
CONFIDENT_FROM = 0.9
DOUBTFUL_FROM = 0.3
_MOST_TRIED = 2


def completed(
    finder: "PathFinder",
    story: Story,
    start: str,
    goal: str,
    hops: Sequence[Hop],
    found: Connection,
    top: int,
) -> Connection:
    """Each hop leads from one of the pair to the other, or by one of `BRIDGES` to an entity of the story."""
    usable = sorted(hops, key=lambda hop: -hop.confidence)
    shown: list[Path] = []
    weak = list(found.weak)
    for hop in usable[:_MOST_TRIED]:
        for path in _through(finder, story, hop, goal if hop.head == start else start):
            walked = path if hop.head == start else _reversed(path)
            (shown if hop.confidence >= CONFIDENT_FROM else weak).append(walked)
    if not shown and len(weak) == len(found.weak):
        return found
    return Connection(_best(shown, top), _best(weak, top))


def _through(finder: "PathFinder", story: Story, hop: Hop, goal: str) -> Iterator[Path]:
    """From the predicted edge's head to the goal. What follows the edge must stand on its own."""
    first = Path(
        hop.confidence,
        (hop.head, hop.tail),
        (story.named[hop.head].label, story.named[hop.tail].label),
        (hop,),
    )
    if hop.tail == goal:
        yield first
        return
    for rest in finder.connect(story, hop.tail, goal, 1).paths:
        if hop.head not in rest.entities and len(rest.hops) < MOST_HOPS:
            entities, labels = (hop.head, *rest.entities), (first.labels[0], *rest.labels)
            yield Path(hop.confidence * rest.score, entities, labels, (hop, *rest.hops))


def _reversed(path: Path) -> Path:
    return replace(path, entities=path.entities[::-1], labels=path.labels[::-1], hops=path.hops[::-1])


def _best(paths: list[Path], top: int) -> tuple[Path, ...]:
    return tuple(sorted(paths, key=lambda path: -path.score)[:top])
