"""Runs the two stages for a pair, and decides whether their answer is worth showing."""

import math
from dataclasses import dataclass, replace
from statistics import geometric_mean

from newspath_engine.context.extractor import ContextExtractor
from newspath_engine.context.features import describe
from newspath_engine.context.story import Story
from newspath_engine.models.calibration import Calibration
from newspath_engine.models.encoder import TextEncoder
from newspath_engine.paths.connection import Connection, Path
from newspath_engine.paths.generator import Generated, PathGenerator
from newspath_engine.paths.problem import pose_problem

# Chosen on the dev splits: higher values silence more unconnected pairs, and more right routes with them.
CONNECTED_FROM = 0.25
_ALTERNATIVE_FROM = 0.03
_STAND_IN_FROM = 0.25  # for a runner-up to lead, when the best path's links are too weak to show
_TYPICAL_LINK_FROM = 0.3
_DOUBTED_BELOW, _DOUBT_STEEPNESS = 0.6, 8


def signals(path: Generated, connected: float) -> tuple[float, float, float]:
    """What a path's score is calibrated from."""
    return path.share, connected, _soundness(path)


def _soundness(path: Generated) -> float:
    """The chance that every hop is right. Even a graph is sometimes wrong."""
    return 0.98 * math.prod(link.hop.confidence for link in path.links if link.hop.origin == "text")


def _heeding_the_graph(paths: list[Generated]) -> list[Generated]:
    """A route yields when a thorough graph lacks one of its inferred edges (`context/gaps.py`).

    The generator learns mostly from graphs with wide gaps, and so overrates the reader beside a full one.
    """
    weights = [
        path.share
        * math.prod(
            min(link.belief / link.read / _DOUBTED_BELOW, 1.0) ** _DOUBT_STEEPNESS
            for link in path.links
            if link.hop.origin == "text"
        )
        for path in paths
    ]
    reweighed = (
        replace(path, share=weight / sum(weights)) for path, weight in zip(paths, weights, strict=True)
    )
    return sorted(reweighed, key=lambda path: -path.share)


@dataclass(frozen=True)
class PathFinder:
    encoder: TextEncoder
    extractor: ContextExtractor
    generator: PathGenerator
    calibration: Calibration

    def generate(self, story: Story, start: str, goal: str) -> tuple[list[Generated], float, dict[str, str]]:
        """Every path generated, the belief that one is right, and the labels of their entities."""
        candidates = story.candidates(start, goal)
        described = describe(candidates, self.encoder)
        problem = pose_problem(candidates, described, self.extractor.choose(described), self.encoder)
        generated, connected = self.generator.generate(problem) if problem else ([], 0.0)
        return (
            _heeding_the_graph(generated),
            connected,
            {entity.id: entity.label for entity in candidates.entities},
        )

    def connect(self, story: Story, start: str, goal: str, top: int) -> Connection:
        generated, connected, labels = self.generate(story, start, goal)
        shown: list[Path] = []
        weak: list[Path] = []
        for rank, found in enumerate(generated):
            hops = tuple(link.hop for link in found.links)
            reads = [link.read if link.hop.origin == "text" else 1.0 for link in found.links]
            # A route is no likelier than its weakest link, even when it is the only one on offer.
            score = min(self.calibration(*signals(found, connected)), min(reads))
            # What the analyst has confirmed from end to end is a connection, whatever the models think.
            vouched = all(hop.origin == "confirmed" for hop in hops)
            convincing = (
                connected >= CONNECTED_FROM
                and geometric_mean(reads) >= _TYPICAL_LINK_FROM
                and (rank == 0 or found.share >= (_ALTERNATIVE_FROM if shown else _STAND_IN_FROM))
            )
            listed = shown if vouched or convincing else weak
            score = min(score, listed[-1].score) if listed else score
            listed.append(Path(score, found.route, tuple(labels[entity] for entity in found.route), hops))
        return Connection(tuple(shown[:top]), tuple(weak[:top]))
