"""LTRMHSA: self-attention over the candidates, then a bilinear ranker of every two of them."""

from collections.abc import Sequence
from typing import Protocol, TypeVar

import numpy as np
import torch
from torch import Tensor, nn

from newspath_engine.context.features import ENTITY_FEATURES, Described
from newspath_engine.models.device import device_of
from newspath_engine.models.encoder import EMBEDDING_WIDTH
from newspath_engine.models.layers import Block, padded, text_bottleneck

CONTEXT_SIZE = 10
_WIDTH = 96
_HEADS = 8
Seen = TypeVar("Seen", bound=Described, contravariant=True)


class ContextExtractor(Protocol[Seen]):
    def choose(self, described: Seen) -> list[int]:
        """The rows of the pair and of its context entities."""


def best_rows(scores: Tensor) -> list[int]:
    """The pair, and the candidates that score highest."""
    return [0, 1, *sorted((scores[2:].argsort(descending=True)[:CONTEXT_SIZE] + 2).tolist())]


class Ltrmhsa(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.features = nn.Sequential(
            nn.Linear(ENTITY_FEATURES, _WIDTH), nn.GELU(), nn.Linear(_WIDTH, _WIDTH)
        )
        self.text = text_bottleneck(2 * EMBEDDING_WIDTH, _WIDTH)
        self.edge_bias = nn.Linear(1, _HEADS)
        self.blocks = nn.ModuleList(Block(_WIDTH, _HEADS) for _ in range(2))
        self.norm = nn.LayerNorm(_WIDTH)
        self.bilinear = nn.Linear(_WIDTH, _WIDTH)

    def forward(self, batch: Sequence[Described]) -> Tensor:
        """Logits of shape [batch, i, j]: that candidate i matters more than candidate j."""
        device = device_of(self)
        texts = [np.hstack([item.texts, 10 * item.texts * item.passage]) for item in batch]
        tokens = self.features(padded([item.features for item in batch], device)) + self.text(
            padded(texts, device)
        )
        absent = padded([np.zeros(len(item.texts), np.float32) for item in batch], device, -1e4)
        closeness = padded([item.closeness for item in batch], device)
        bias = 3 * self.edge_bias(closeness[..., None]).permute(0, 3, 1, 2) + absent[:, None, None]
        for block in self.blocks:
            tokens = block(tokens, block.remember(tokens), bias)  # type: ignore[operator]
        tokens = self.norm(tokens)
        return self.bilinear(tokens) @ tokens.transpose(1, 2) / _WIDTH**0.5

    @torch.inference_mode()
    def choose(self, described: Described) -> list[int]:
        # Soft wins rather than the paper's count of wins, which leaves many ties.
        return best_rows(self([described])[0].sigmoid().sum(1))
