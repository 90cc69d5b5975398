"""The steps of one run. Each has a seed of its own, so its result is the same whichever ran before it."""

import logging
import random
import time
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import torch

from newspath_engine.lab.checkpoints import Network, kept_json, kept_weights
from newspath_engine.lab.contextual.measures import Results
from newspath_engine.lab.train.loop import seeded
from newspath_engine.models.device import best_device

log = logging.getLogger(__name__)
Made = TypeVar("Made")


class Steps:
    def __init__(self, folder: Path, seed: int) -> None:
        self._folder, self._seed = folder, seed
        self._made: dict[str, Any] = {}

    def once(self, name: str, make: Callable[[random.Random], Made]) -> Made:
        """Kept in memory only."""
        if name not in self._made:
            began = time.process_time()
            with torch.random.fork_rng():
                self._made[name] = make(seeded(zlib.crc32(f"{self._seed} {name}".encode())))
            log.info("%s: done in %.0f s of processor time", name, time.process_time() - began)
        return self._made[name]

    def trained(
        self, name: str, build: Callable[[], Network], train: Callable[[Network, random.Random], object]
    ) -> Network:
        def make(rng: random.Random) -> Network:
            network = build().to(best_device())
            return kept_weights(self._folder / f"{name}.safetensors", network, lambda: train(network, rng))

        return self.once(name, make)

    def scored(self, name: str, measure: Callable[[], Results]) -> Results:
        rows = kept_json(
            self._folder / f"{name}.json", lambda: self.once(name, lambda _: [*measure().items()])
        )
        return {(method, condition): scores for (method, condition), scores in rows}
