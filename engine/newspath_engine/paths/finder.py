"""Runs the two stages for a pair, and decides whether their answer is worth showing."""

import math
from dataclasses import dataclass

from newspath_engine.context.extractor import ContextExtractor
from newspath_engine.context.features import describe
from newspath_engine.context.story import Story
from newspath_engine.models.calibration import Calibration
from newspath_engine.models.encoder import TextEncoder
from newspath_engine.paths.connection import Connection, Path
from newspath_engine.paths.generator import Generated, PathGenerator
from newspath_engine.paths.problem import pose_problem

CONNECTED_FROM = 0.2
_ALTERNATIVE_FROM = 0.03


def signals(path: Generated, connected: float) -> tuple[float, float, float]:
    """What a path's score is calibrated from."""
    return (
        path.share,
        connected,
        math.prod(hop.confidence for hop in path.hops if hop.origin == "text") * 0.98,
    )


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
        return generated, connected, {entity.id: entity.label for entity in candidates.entities}

    def connect(self, story: Story, start: str, goal: str, top: int) -> Connection:
        generated, connected, labels = self.generate(story, start, goal)
        shown: list[Path] = []
        weak: list[Path] = []
        score = 1.0
        for rank, found in enumerate(generated):
            score = min(score, self.calibration(*signals(found, connected)))
            path = Path(score, found.route, tuple(labels[entity] for entity in found.route), found.hops)
            # What the analyst has confirmed from end to end is a connection, whatever the models think.
            vouched = all(hop.origin == "confirmed" for hop in found.hops)
            convincing = connected >= CONNECTED_FROM and (rank == 0 or found.share >= _ALTERNATIVE_FROM)
            (shown if vouched or convincing else weak).append(path)
        return Connection(tuple(shown[:top]), tuple(weak[:top]))
