"""One interface for the product's generator and the paper's, so that they can be measured alike."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from newspath_engine.context.features import Described
from newspath_engine.context.story import Candidates
from newspath_engine.lab.contextual.elements import Elements, spellings
from newspath_engine.models.encoder import TextEncoder
from newspath_engine.paths.generator import PathGenerator
from newspath_engine.paths.problem import pose_problem


@dataclass(frozen=True)
class Context:
    """What stage 1 hands on."""

    candidates: Candidates
    described: Described
    rows: list[int]

    @property
    def entities(self) -> list[str]:
        return [self.candidates.entities[row].id for row in self.rows]


class PathWriter(Protocol):
    def write(self, contexts: Sequence[Context]) -> list[Elements]:
        """The best path for each."""


@dataclass(frozen=True)
class BestSupported:
    """The first path of a generator that chooses among the supported routes."""

    generator: PathGenerator
    encoder: TextEncoder

    def write(self, contexts: Sequence[Context]) -> list[Elements]:
        return [self._best(context) for context in contexts]

    def _best(self, context: Context) -> Elements:
        problem = pose_problem(context.candidates, context.described, context.rows, self.encoder)
        if problem is None:
            return ()
        best = self.generator.generate(problem)[0][0]
        return spellings(best.route, (link.hop.key[:3] for link in best.links))[0]
