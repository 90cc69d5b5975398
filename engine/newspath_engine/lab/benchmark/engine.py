"""Times reading and clicking, article by article, turn about with the references."""

import random
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from newspath_engine.articles import article_from_text
from newspath_engine.lab.benchmark.references import References
from newspath_engine.library.library import Library

_PAIRS = 10


@dataclass
class EngineTimes:
    """Seconds."""

    reading: list[float] = field(default_factory=list)
    stock_names: list[float] = field(default_factory=list)
    clicks: list[float] = field(default_factory=list)
    encoder_passes: list[float] = field(default_factory=list)
    long_reading: float = 0.0


def time_engine(library: Library, warm_up: str, usual: Sequence[str], long: str) -> EngineTimes:
    """Nothing is worked out ahead for the clicks, so an article's first click is its dearest."""
    library.models.load()
    references, rng = References(library.models.device), random.Random(0)

    def read(text: str) -> tuple[Any, float]:
        library.models.encoder.cache.clear()  # No article gains from an earlier one.
        return _timed(lambda: library.analyse(article_from_text(text)))

    def turn(text: str, times: EngineTimes) -> None:
        times.stock_names.append(_timed(references.find_names, text)[1])
        times.encoder_passes.append(_timed(references.encode, text)[1])
        analysis, seconds = read(text)
        times.reading.append(seconds)
        for _ in range(_PAIRS):
            times.clicks.append(_timed(library.connect, analysis, *rng.sample(list(analysis.entities), 2))[1])

    turn(warm_up, EngineTimes())
    times = EngineTimes()
    for text in usual:
        turn(text, times)
    times.long_reading = read(long)[1]
    return times


def _timed(job: Callable[..., Any], *arguments: object) -> tuple[Any, float]:
    began = time.perf_counter()
    return job(*arguments), time.perf_counter() - began
