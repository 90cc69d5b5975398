"""Pieces that the networks of both stages share."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn.functional import scaled_dot_product_attention


def padded(arrays: Sequence[NDArray[Any]], device: torch.device, fill: float = 0) -> Tensor:
    """One batch from arrays that may differ in every dimension."""
    batch = np.full((len(arrays), *np.max([array.shape for array in arrays], 0)), fill, arrays[0].dtype)
    for row, array in zip(batch, arrays, strict=True):
        row[tuple(map(slice, array.shape))] = array
    return torch.from_numpy(batch).to(device)


def text_bottleneck(inputs: int, width: int) -> nn.Module:
    """Narrow on purpose: a thousand training stories would otherwise be learnt by heart."""
    return nn.Sequential(nn.Linear(inputs, 12, bias=False), nn.Dropout(0.3), nn.Linear(12, width, bias=False))


class Block(nn.Module):
    """A transformer layer whose attention takes a bias, which is how edges get in."""

    def __init__(self, width: int, heads: int) -> None:
        super().__init__()
        self.heads = heads
        self.norm = nn.LayerNorm(width)
        self.query = nn.Linear(width, width)
        self.key_value = nn.Linear(width, 2 * width)
        self.out = nn.Linear(width, width)
        self.feed = nn.Sequential(
            nn.LayerNorm(width), nn.Linear(width, width), nn.GELU(), nn.Linear(width, width)
        )

    def remember(self, tokens: Tensor) -> Tensor:
        return self.key_value(self.norm(tokens))

    def forward(self, tokens: Tensor, memory: Tensor, bias: Tensor) -> Tensor:
        """`memory` comes from `remember`; `bias` is [batch, heads, tokens, remembered tokens]."""
        query, key, value = (
            part.unflatten(2, (self.heads, -1)).transpose(1, 2)
            for part in (self.query(self.norm(tokens)), *memory.chunk(2, 2))
        )
        tokens = tokens + self.out(
            scaled_dot_product_attention(query, key, value, bias).transpose(1, 2).flatten(2)
        )
        return tokens + self.feed(tokens)
