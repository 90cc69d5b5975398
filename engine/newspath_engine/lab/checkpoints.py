"""Work that is kept on disk, whole or not at all, so that an interrupted run goes on where it stopped."""

import hashlib
import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from safetensors import SafetensorError, safe_open
from safetensors.torch import save
from torch import Tensor, nn

from newspath_engine.errors import NewspathError

Network = TypeVar("Network", bound=nn.Module)


def digest(*depends_on: object) -> str:
    """For a checkpoint's name, so that other data or settings never reuse it."""
    return hashlib.sha256(repr(depends_on).encode()).hexdigest()[:12]


def kept_json(path: Path, make: Callable[[], object]) -> Any:
    if not path.exists():
        _write(path, json.dumps(make()).encode())
    with _reading(path):
        return json.loads(path.read_bytes())


def kept_weights(path: Path, network: Network, train: Callable[[], object]) -> Network:
    for _ in epochs_left(path, 1, network):
        train()
    return network.eval()


def epochs_left(path: Path, epochs: int, network: nn.Module) -> Iterator[int]:
    """The network is restored first, and saved after each epoch."""
    done = 0
    if path.exists():
        state, done = load_tensors(path)
        with _reading(path):
            network.load_state_dict(state)
    for epoch in range(done, epochs):
        yield epoch
        save_tensors(path, network.state_dict(), epoch + 1)


def save_tensors(path: Path, tensors: dict[str, Tensor], note: object) -> None:
    """`note` is anything that JSON can hold."""
    _write(path, save(tensors, {"note": json.dumps(note)}))


def load_tensors(path: Path) -> tuple[dict[str, Tensor], Any]:
    with _reading(path), safe_open(path, "pt") as file:
        names, note = file.keys(), json.loads(file.metadata()["note"])
        return {name: file.get_tensor(name).clone() for name in names}, note


def _write(path: Path, content: bytes) -> None:
    draft = path.with_suffix(".draft")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(content)
        draft.replace(path)
    except OSError as error:
        raise NewspathError(f"The checkpoint {path} cannot be written.") from error


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError, RuntimeError, SafetensorError) as error:
        raise NewspathError(f"The checkpoint {path} cannot be read; delete it.") from error
