"""Work that is kept on disk, whole or not at all, so that an interrupted run goes on where it stopped."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TypeVar

import torch

Kept = TypeVar("Kept")


def kept(path: Path, make: Callable[[], Kept]) -> Kept:
    """For tensors, numbers, text and containers of them."""
    if not path.exists():
        _save(make(), path)
    return torch.load(path, map_location="cpu")


def checkpointed(path: Path, epochs: int, *modules: torch.nn.Module) -> Iterator[int]:
    """The epochs still to run. The modules are restored first, and saved after each epoch."""
    done = 0
    if path.exists():
        done, states = torch.load(path, map_location="cpu")
        for module, state in zip(modules, states, strict=True):
            module.load_state_dict(state)
    for epoch in range(done, epochs):
        yield epoch
        _save((epoch + 1, [module.state_dict() for module in modules]), path)


def _save(value: Any, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(".partial")
    torch.save(value, partial)
    partial.replace(path)
