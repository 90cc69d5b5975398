"""Keeps each finished step of a long experiment on disk, so that a second run goes on where one stopped."""

import logging
import pickle
import random
import time
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import torch

from newspath_engine.errors import NewspathError
from newspath_engine.graph.graph import Graph
from newspath_engine.lab.train.loop import seeded

log = logging.getLogger(__name__)
Made = TypeVar("Made")


class Checkpoints:
    def __init__(self, folder: Path, seed: int, fingerprint: str) -> None:
        """`fingerprint` stands for all that the steps depend on."""
        self._folder, self._seed = folder, seed
        self._loaded: dict[str, Any] = {}
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise NewspathError(f"The folder {folder} cannot be created.") from error
        if self.step("fingerprint", lambda _: fingerprint) != fingerprint:
            raise NewspathError(
                f"{folder.parent} was made from other data, weights or settings; delete it to start again."
            )

    def step(self, name: str, make: Callable[[random.Random], Made]) -> Made:
        """Each step has a seed of its own, so its result is the same whichever steps ran before it."""
        path = self._folder / f"{name}.pickle"
        if not path.exists():
            began = time.process_time()
            with torch.random.fork_rng():
                made = make(seeded(zlib.crc32(f"{self._seed} {name}".encode())))
            draft = path.with_suffix(".draft")
            with draft.open("wb") as file:
                _WithoutGraphs(file).dump(made)
            draft.replace(path)
            self._loaded[name] = made
            log.info("%s: done in %.0f s of processor time", name, time.process_time() - began)
        elif name not in self._loaded:
            try:
                self._loaded[name] = pickle.loads(path.read_bytes())
            except (pickle.UnpicklingError, EOFError, AttributeError, ImportError) as error:
                raise NewspathError(f"The checkpoint {path} cannot be read; delete it.") from error
        return self._loaded[name]


class _WithoutGraphs(pickle.Pickler):
    """A story refers to its open graph, which it no longer needs once its candidates are found."""

    def reducer_override(self, value: Any) -> Any:
        return (type(None), ()) if isinstance(value, Graph) else NotImplemented
