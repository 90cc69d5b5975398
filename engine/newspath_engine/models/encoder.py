"""The shared text encoder: sentences, descriptions and relation labels as comparable vectors."""

from collections.abc import Sequence

import numpy as np
import torch
from cachetools import LRUCache
from numpy.typing import NDArray

from newspath_engine.models.pretrained import TEXT_ENCODER, load_bert

EMBEDDING_WIDTH = 384
Vectors = NDArray[np.float32]
_LONGEST = 96
_BATCH = 16


class TextEncoder:
    def __init__(self, device: torch.device, remembered: int = 30_000) -> None:
        self._bert, self._tokenizer = load_bert(TEXT_ENCODER)
        self._bert.to(device).eval()
        self._tokenizer.enable_truncation(_LONGEST)
        self._tokenizer.enable_padding()
        self.cache: LRUCache[str, Vectors] = LRUCache(remembered)

    def pieces(self, text: str) -> int:
        """How many subwords spell it: common names take few, and unusual ones many."""
        return len(self._tokenizer.encode(text, add_special_tokens=False))

    @torch.inference_mode()
    def embed(self, texts: Sequence[str]) -> Vectors:
        """One unit vector a text."""
        vectors = {text: self.cache[text] for text in texts if text in self.cache}
        missing = sorted(set(texts) - vectors.keys(), key=lambda text: (len(text), text))
        for start in range(0, len(missing), _BATCH):
            batch = missing[start : start + _BATCH]
            encodings = self._tokenizer.encode_batch(batch)
            ids = torch.tensor([encoding.ids for encoding in encodings], device=self._bert.device)
            mask = ids.new_tensor([encoding.attention_mask for encoding in encodings])
            summed = (self._bert(ids, attention_mask=mask).last_hidden_state * mask[..., None]).sum(1)
            for text, vector in zip(batch, torch.nn.functional.normalize(summed).cpu().numpy(), strict=True):
                vectors[text] = self.cache[text] = vector.copy()
        return np.array([vectors[text] for text in texts], dtype=np.float32).reshape(-1, EMBEDDING_WIDTH)
