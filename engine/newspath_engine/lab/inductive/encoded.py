"""Each text goes through the frozen encoder once, and is read from disk ever after."""

import logging
from collections.abc import Sequence
from pathlib import Path

import torch
from torch import Tensor

from newspath_engine.inference.prediction.contexts import Context, encode
from newspath_engine.inference.prediction.network import CONTEXT_WIDTH
from newspath_engine.lab.checkpoints import digest, load_tensors, save_tensors
from newspath_engine.models.encoder import TextEncoder

log = logging.getLogger(__name__)
_CHUNK = 2000


class Encoded:
    def __init__(self, folder: Path, encoder: TextEncoder) -> None:
        self._folder, self._encoder = folder, encoder
        self._vectors: dict[Context, Tensor] = {}
        for path in sorted(folder.glob("*.safetensors")):
            tensors, texts = load_tensors(path)
            self._vectors.update(zip((Context(*pair) for pair in texts), tensors["vectors"], strict=True))

    def __call__(self, contexts: Sequence[Context]) -> Tensor:
        missing = sorted({context for context in contexts if context not in self._vectors}, key=repr)
        for start in range(0, len(missing), _CHUNK):
            log.info("encoding contexts: %d of %d", start, len(missing))
            self._add(missing[start : start + _CHUNK])
        rows = [self._vectors[context] for context in contexts]
        return torch.stack(rows).float() if rows else torch.zeros(0, CONTEXT_WIDTH)

    def _add(self, contexts: list[Context]) -> None:
        texts = [(context.sentence, context.description) for context in contexts]
        vectors = encode(contexts, self._encoder).half()
        save_tensors(self._folder / f"{digest(texts)}.safetensors", {"vectors": vectors}, texts)
        self._vectors.update(zip(contexts, vectors, strict=True))
