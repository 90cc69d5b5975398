"""Extractors that learn nothing."""

import random

import numpy as np

from newspath_engine.context.extractor import CONTEXT_SIZE
from newspath_engine.context.features import Described
from newspath_engine.lab.contextual.extraction.survey import Surveyed

WINDOW_WORDS = 20


class RandomContext:
    def __init__(self) -> None:
        self._rng = random.Random(0)

    def choose(self, described: Described) -> list[int]:
        others = range(2, len(described.features))
        return [0, 1, *sorted(self._rng.sample(others, min(CONTEXT_SIZE, len(others))))]


class AllCandidates:
    def choose(self, described: Described) -> list[int]:
        return list(range(len(described.features)))


class ContextWindow:
    def choose(self, described: Surveyed) -> list[int]:
        """Every entity that is named near either end of the pair, however many that is."""
        return np.flatnonzero(described.words_away <= WINDOW_WORDS).tolist()
