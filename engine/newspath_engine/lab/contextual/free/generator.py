"""Greedy decoding, with or without the mask."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from newspath_engine.lab.contextual.elements import Elements
from newspath_engine.lab.contextual.free.network import FreeNmcpgt
from newspath_engine.lab.contextual.free.problem import Context, Vocabulary, pose_freely, supported_paths
from newspath_engine.lab.contextual.free.tree import FreeTree

_BATCH = 128


@dataclass(frozen=True)
class FreeGenerator:
    network: FreeNmcpgt
    vocabulary: Vocabulary
    masked: bool

    def write(self, contexts: Sequence[Context]) -> list[Elements]:
        """With the mask, a context that supports no route gets no path."""
        self.network.eval()
        batches = (contexts[start : start + _BATCH] for start in range(0, len(contexts), _BATCH))
        return [path for batch in batches for path in self._write(batch)]

    @torch.inference_mode()
    def _write(self, contexts: Sequence[Context]) -> list[Elements]:
        problems = [pose_freely(context, self.vocabulary) for context in contexts]
        encoded = self.network.encode(problems)
        trees = {}
        for number, (context, problem) in enumerate(zip(contexts, problems, strict=True)):
            supported = problem.tokens_of(supported_paths(context)) if self.masked else []
            if supported or not self.masked:
                trees[number] = FreeTree.begin(self.network.left_to_right, supported)
        while growing := {number: tree for number, tree in trees.items() if tree.slots}:
            policy = self.network.policy(encoded, list(growing), list(growing.values()))
            if self.masked:
                policy = policy + choices_of(list(growing.values()), encoded.absent).log()
            for (number, tree), token in zip(growing.items(), policy.argmax(1).tolist(), strict=True):
                trees[number] = tree.grow(token)
        return [problem.spell(trees[n].tokens) if n in trees else () for n, problem in enumerate(problems)]


def choices_of(trees: Sequence[FreeTree], like: Tensor) -> Tensor:
    """[trees, tokens], as wide as `like`: 1 for each token that keeps a target within reach."""
    valid = np.zeros((len(trees), like.shape[1]), np.float32)
    for row, tree in zip(valid, trees, strict=True):
        row[tree.choices()] = 1
    return torch.from_numpy(valid).to(like.device)
