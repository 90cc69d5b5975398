"""The oracles that a generator imitates, and the epochs of imitation that every generator shares."""

import math
import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from torch import Tensor, nn

from newspath_engine.lab.train.loop import Example, Trainer, like_sized_batches
from newspath_engine.paths.network import MASKED

Network = TypeVar("Network", bound=nn.Module)
_BATCH = 32


@dataclass(frozen=True)
class Oracle:
    """Uniform until the share `anneals_from` of training is done; `anneals_over` later it only coaches."""

    anneals_from: float
    anneals_over: float = 1.0
    left_to_right: bool = False

    def uniform_share(self, done: float) -> float:
        """The paper's β."""
        return min(max(1 - (done - self.anneals_from) / self.anneals_over, 0.0), 1.0)


ORACLES = {
    "uniform": Oracle(math.inf),
    "coaching": Oracle(-math.inf),
    # Of the paper's 100 epochs, 50 burn in, and β falls by 0.01 in each of the others.
    "annealed": Oracle(0.5),
    "left to right": Oracle(math.inf, left_to_right=True),
}


def oracle_policy(valid: Tensor, policy: Tensor, uniform_share: float) -> Tensor:
    """[trees, tokens], from the right choices and the learner's log-probabilities."""
    coaching = (policy.detach() + MASKED * (1 - valid)).softmax(1) * valid
    return uniform_share * valid / valid.sum(1, True) + (1 - uniform_share) * coaching


def imitate(
    network: Network,
    exercises: Sequence[Example],
    loss_of: Callable[[Network, Sequence[Example], float], Tensor],
    length: Callable[[Example], int],
    oracle: Oracle,
    epochs: int,
    rate: float,
    rng: random.Random,
) -> Iterator[float]:
    """Trains an epoch for each loss that it yields."""
    trainer = Trainer(network, [{"params": network.parameters(), "lr": rate}], epochs)
    for _ in range(epochs):
        steps = [[batch] for batch in like_sized_batches(exercises, _BATCH, length, rng, pool=4)]
        yield trainer.run_epoch(
            steps, lambda batch: loss_of(network, batch, oracle.uniform_share(trainer.done))
        )
