"""The optimisation loop that every model shares."""

import logging
import random
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Self, TypeVar

import torch
from torch import Tensor

log = logging.getLogger(__name__)
Example = TypeVar("Example")


def seeded(seed: int) -> random.Random:
    torch.manual_seed(seed)
    return random.Random(seed)


class Trainer:
    """AdamW with a short warm-up and a linear decay over a known number of epochs."""

    def __init__(self, model: torch.nn.Module, groups: Iterable[dict[str, Any]], epochs: int) -> None:
        self._model = model
        self._optimizer = torch.optim.AdamW(groups, weight_decay=0.01, fused=True)
        self._peaks = [group["lr"] for group in self._optimizer.param_groups]
        self._epochs = epochs
        self._epoch = 0
        self.done = 0.0
        torch.set_flush_denormal(True)

    @classmethod
    def with_encoder(cls, model: torch.nn.Module, encoder_rate: float, head_rate: float, epochs: int) -> Self:
        """For a model built on a pretrained `bert`, which learns more slowly than the rest."""
        trained = [(name, tensor) for name, tensor in model.named_parameters() if tensor.requires_grad]
        groups = [
            {"params": [tensor for name, tensor in trained if name.startswith("bert.") == own], "lr": rate}
            for own, rate in ((True, encoder_rate), (False, head_rate))
        ]
        return cls(model, groups, epochs)

    def run_epoch(self, steps: Sequence[Sequence[Example]], loss_of: Callable[[Example], Tensor]) -> float:
        """Each step sums the gradients of its examples. Returns the mean loss of a step."""
        self._model.train()
        total = 0.0
        for number, step in enumerate(steps, 1):
            self.done = (self._epoch + (number - 0.5) / len(steps)) / self._epochs
            for group, peak in zip(self._optimizer.param_groups, self._peaks, strict=True):
                group["lr"] = peak * min(self.done / 0.05, (1 - self.done) / 0.95)
            for example in step:
                loss = loss_of(example) / len(step)
                loss.backward()
                total += loss.item()
            torch.nn.utils.clip_grad_norm_(self._model.parameters(), 1.0, foreach=True)
            self._optimizer.step()
            self._optimizer.zero_grad()
            if number % 100 == 0:
                log.info(
                    "epoch %d, step %d of %d: loss %.3f", self._epoch + 1, number, len(steps), total / number
                )
        self._epoch += 1
        self._model.eval()
        return total / len(steps)


def in_steps(examples: Sequence[Example], size: int, rng: random.Random) -> list[Sequence[Example]]:
    shuffled = rng.sample(examples, len(examples))
    return [shuffled[start : start + size] for start in range(0, len(shuffled), size)]


def like_sized_batches(
    examples: Sequence[Example],
    size: int,
    length: Callable[[Example], int],
    rng: random.Random,
    pool: int = 16,
) -> list[Sequence[Example]]:
    """Among every `pool` batches, examples of like length go together, which saves padding."""
    batches: list[Sequence[Example]] = []
    for pooled in in_steps(examples, pool * size, rng):
        ordered = sorted(pooled, key=length)
        batches += [ordered[start : start + size] for start in range(0, len(ordered), size)]
    return rng.sample(batches, len(batches))
