"""Turns a model's raw probabilities into ones that come true as often as they say."""

import json
import math
from dataclasses import dataclass
from pathlib import Path

from newspath_engine.errors import DamagedModel


def logit(probability: float) -> float:
    bounded = min(max(probability, 1e-4), 1 - 1e-4)
    return math.log(bounded / (1 - bounded))


@dataclass(frozen=True)
class Calibration:
    """Platt scaling over one or more probabilities."""

    slopes: tuple[float, ...]
    intercept: float

    def __call__(self, *probabilities: float) -> float:
        score = sum(slope * logit(p) for slope, p in zip(self.slopes, probabilities, strict=True))
        return 1 / (1 + math.exp(-score - self.intercept))


def load_calibrations(path: Path) -> dict[str, Calibration]:
    try:
        fitted = json.loads(path.read_text("utf-8"))
    except (OSError, ValueError) as error:
        raise DamagedModel(path) from error
    return {name: Calibration(tuple(fit["slopes"]), fit["intercept"]) for name, fit in fitted.items()}
