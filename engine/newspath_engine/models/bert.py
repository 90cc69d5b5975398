"""BERT over sequences laid end to end, so that no time goes on padding.

`transformers` gives the same states, but takes seconds to import and cannot run a batch without padding.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import torch
from torch import Tensor, nn
from torch.nn.functional import dropout, gelu, scaled_dot_product_attention

from newspath_engine.models.int8 import Int8Linear, has_int8

_DROPOUT = 0.1
_EPSILON = 1e-12
_TOKENS_A_BATCH = {"cpu": 1024, "gpu": 16_384}  # A processor is fastest while a batch fits its cache.


@dataclass(frozen=True)
class Checkpoint:
    """Builds modules around a public checkpoint's tensors, by their names there."""

    tensors: dict[str, Tensor]
    prefix: str = ""

    def under(self, prefix: str) -> "Checkpoint":
        return Checkpoint(self.tensors, prefix)

    def parameter(self, *names: str) -> nn.Parameter:
        joined = torch.cat([self.tensors[self.prefix + name] for name in names])
        return nn.Parameter(joined.float(), requires_grad=False)

    def linear(self, *names: str) -> nn.Module:
        return self._filled(nn.Linear(1, 1), names)

    def norm(self, name: str) -> nn.Module:
        return self._filled(nn.LayerNorm(self.tensors[f"{self.prefix}{name}.bias"].shape, _EPSILON), [name])

    def _filled(self, module: nn.Module, names: Sequence[str]) -> nn.Module:
        for part in ("weight", "bias"):
            module.register_parameter(part, self.parameter(*(f"{name}.{part}" for name in names)))
        return module


def in_full_precision(states: Tensor) -> Tensor:
    """An overflow in half precision raises nothing, and would pass for an article with nothing in it."""
    if states.dtype == torch.float16 and not states.isfinite().all():
        raise RuntimeError("The encoder's states are not finite.")
    return states.float()


class Layer(nn.Module):
    def __init__(self, checkpoint: Checkpoint, heads: int) -> None:
        super().__init__()
        self.heads = heads
        self.project = checkpoint.linear(*(f"attention.self.{part}" for part in ("query", "key", "value")))
        self.merge = checkpoint.linear("attention.output.dense")
        self.attended_norm = checkpoint.norm("attention.output.LayerNorm")
        self.widen = checkpoint.linear("intermediate.dense")
        self.narrow = checkpoint.linear("output.dense")
        self.fed_norm = checkpoint.norm("output.LayerNorm")

    def forward(self, states: Tensor, lengths: list[int]) -> tuple[Tensor, Tensor]:
        """The next states, and the queries, keys and values behind them: [3, heads, tokens, head width]."""
        projected = self.project(states).unflatten(1, (3, self.heads, -1)).permute(1, 2, 0, 3)
        attended = [
            scaled_dot_product_attention(*own[:, None])[0].transpose(0, 1).flatten(1)
            for own in projected.split(lengths, 2)
        ]
        states = self.attended_norm(
            states + dropout(self.merge(torch.cat(attended)), _DROPOUT, self.training)
        )
        fed = self.narrow(gelu(self.widen(states)))
        return self.fed_norm(states + dropout(fed, _DROPOUT, self.training)), projected


class Bert(nn.Module):
    """Frozen until asked otherwise. States are [tokens, width], one sequence after another."""

    def __init__(self, checkpoint: Checkpoint, depth: int, heads: int) -> None:
        super().__init__()
        embeddings = checkpoint.under("embeddings.")
        self.words = embeddings.parameter("word_embeddings.weight")
        self.positions = embeddings.parameter("position_embeddings.weight")
        self.segments = embeddings.parameter("token_type_embeddings.weight")
        self.norm = embeddings.norm("LayerNorm")
        self.layers = nn.ModuleList(
            Layer(checkpoint.under(f"encoder.layer.{n}."), heads) for n in range(depth)
        )
        self.width = self.words.shape[1]
        self.eval()

    @property
    def device(self) -> torch.device:
        return self.words.device

    def embed(self, sequences: Sequence[Sequence[int]]) -> Tensor:
        ids = torch.tensor([token for sequence in sequences for token in sequence], device=self.device)
        places = torch.cat([torch.arange(len(sequence), device=self.device) for sequence in sequences])
        summed = self.words[ids] + self.positions[places] + self.segments[0]
        return dropout(self.norm(summed), _DROPOUT, self.training)

    def forward(self, sequences: Sequence[Sequence[int]], depths: Sequence[int] = ()) -> list[Tensor]:
        """Each sequence's states after these many layers, side by side; by default the last layer's."""
        lengths = [len(sequence) for sequence in sequences]
        states, kept = self.embed(sequences), []
        for depth, layer in enumerate(self.layers, 1):
            states, _ = layer(states, lengths)
            if depth in (depths or [len(self.layers)]):
                kept.append(states)
        return list(in_full_precision(torch.cat(kept, 1)).split(lengths))

    def batches(self, lengths: Sequence[int]) -> Iterator[slice]:
        """Runs of sequences that are worth encoding together on this device."""
        room = _TOKENS_A_BATCH["cpu" if self.device.type == "cpu" else "gpu"]
        start = taken = 0
        for number, length in enumerate(lengths):
            if taken and taken + length > room:
                yield slice(start, number)
                start, taken = number, 0
            taken += length
        if lengths:
            yield slice(start, len(lengths))

    def hasten(self) -> Self:
        """Trades precision that the results do not need for speed. It cannot be trained afterwards."""
        if self.device.type != "cpu":
            return self.half()
        for layer in self.layers if has_int8() else ():
            for name, child in list(layer.named_children()):
                if isinstance(child, nn.Linear):
                    setattr(layer, name, Int8Linear(child.weight.detach(), child.bias.detach()))
        return self
