"""Filtered ranks, and the measures made from them."""

from collections.abc import Sequence

import torch
from torch import Tensor


def filtered_ranks(scores: Tensor, wanted: Sequence[int], true: Sequence[int]) -> Tensor:
    """The place of each wanted candidate among the wrong ones. A tie takes the middle place."""
    wrong = torch.ones(len(scores), dtype=torch.bool)
    wrong[list(true)] = False
    others, own = scores[wrong].numpy(), scores[list(wanted), None].numpy()
    return torch.from_numpy(1 + ((others > own).sum(1) + (others >= own).sum(1)) / 2)


def hits(ranks: Tensor, within: int) -> float:
    return (ranks <= within).double().mean().item()


def mrr(ranks: Tensor, within: float = torch.inf) -> float:
    return ((ranks <= within) / ranks).mean().item()
