"""The shared text encoder: sentences, descriptions and relation labels as comparable vectors."""

from collections.abc import Sequence
from threading import Lock

import numpy as np
import torch
from cachetools import LRUCache
from numpy.typing import NDArray

from newspath_engine.models.bert import Bert
from newspath_engine.models.pretrained import TEXT_ENCODER, load_bert

EMBEDDING_WIDTH = 384
Vectors = NDArray[np.float32]
_LONGEST = 96


def pooled(bert: Bert, sequences: Sequence[Sequence[int]]) -> torch.Tensor:
    """A unit vector for each sequence: the direction of its tokens' mean."""
    return torch.nn.functional.normalize(torch.stack([states.sum(0) for states in bert(sequences)]))


class TextEncoder:
    def __init__(self, device: torch.device, remembered: int = 30_000) -> None:
        self._bert, self._tokenizer = load_bert(TEXT_ENCODER)
        # Not in int8: on short texts that saves little, and it moves the vectors by several per cent.
        self._bert.to(device, torch.float32 if device.type == "cpu" else torch.float16)
        self._tokenizer.enable_truncation(_LONGEST)
        self.cache: LRUCache[str, Vectors] = LRUCache(remembered)
        self._cache_lock = Lock()  # A click may be answered while another article is being linked.

    def pieces(self, text: str) -> int:
        """How many subwords spell it: common names take few, and unusual ones many."""
        return len(self._tokenizer.encode(text, add_special_tokens=False))

    @torch.inference_mode()
    def embed(self, texts: Sequence[str]) -> Vectors:
        """One unit vector a text."""
        with self._cache_lock:
            vectors = {text: self.cache[text] for text in texts if text in self.cache}
        missing = sorted(set(texts) - vectors.keys())
        sequences = [self._tokenizer.encode(text).ids for text in missing]
        for batch in self._bert.batches(list(map(len, sequences))):
            rows = pooled(self._bert, sequences[batch]).cpu().numpy()
            vectors |= {text: row.copy() for text, row in zip(missing[batch], rows, strict=True)}
        with self._cache_lock:
            self.cache.update({text: vectors[text] for text in missing})
        return np.array([vectors[text] for text in texts], dtype=np.float32).reshape(-1, EMBEDDING_WIDTH)
