"""Layers that read the context entities and their edges, and one more that fills a slot of the tree."""

from collections.abc import Sequence
from itertools import accumulate, chain
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn.functional import embedding_bag

from newspath_engine.context.features import ENTITY_FEATURES
from newspath_engine.lab.contextual.free.problem import FreeProblem, Tokens
from newspath_engine.lab.contextual.free.tree import FreeTree
from newspath_engine.models.device import device_of
from newspath_engine.models.encoder import EMBEDDING_WIDTH
from newspath_engine.models.layers import Block, padded, text_bottleneck
from newspath_engine.paths.network import HEADS, MASKED
from newspath_engine.paths.problem import END, GOAL

_CLUES = 22
_NOISE = 0.12


class Encoded(NamedTuple):
    problems: Sequence[FreeProblem]
    tokens: Tensor  # [problems, tokens, width]
    keys: Tensor
    absent: Tensor  # [problems, tokens]
    memory: Tensor  # of the entities
    absent_entities: Tensor


class FreeNmcpgt(nn.Module):
    def __init__(self, width: int, layers: int, left_to_right: bool = False) -> None:
        super().__init__()
        self.left_to_right = left_to_right
        self.features = nn.Linear(ENTITY_FEATURES, width)
        self.entity_text = text_bottleneck(EMBEDDING_WIDTH, width)
        self.step_text = nn.Linear(2 * EMBEDDING_WIDTH, width)
        self.roles = nn.Embedding(GOAL + 2, width)
        self.own_steps = nn.Linear(width, width, bias=False)
        self.nearness = nn.Linear(2, HEADS)
        self.context = nn.ModuleList(Block(width, HEADS) for _ in range(layers - 1))
        self.norm = nn.Sequential(nn.LayerNorm(width), nn.Dropout(0.1))
        self.step_ends = nn.Linear(2 * width, width, bias=False)
        self.slot = nn.Linear(5 * width, width)
        self.decoder = Block(width, HEADS)
        self.key, self.clues = nn.Linear(width, width // 2), nn.Linear(_CLUES, width // 2, bias=False)
        self.query = nn.Linear(width, width)
        self.score = nn.Parameter(torch.randn(width // 2) / width**0.5)

    def encode(self, problems: Sequence[FreeProblem]) -> Encoded:
        device = device_of(self)
        features = padded([p.entity_features for p in problems], device)
        if self.training:
            features = features + _NOISE * torch.randn_like(features)
        leaving = padded([p.leaving for p in problems], device).float()
        arriving = padded([p.arriving for p in problems], device).float()
        steps = self._steps(problems)
        roles = self.roles(torch.arange(features.shape[1] + 1, device=device).clamp(max=GOAL + 1))
        entities = self.features(features) + roles[1:] + self.own_steps(_mean(leaving, steps))
        entities = entities + self.entity_text(padded([p.entity_texts for p in problems], device))

        missing = padded([np.zeros(len(p.entities), np.float32) for p in problems], device, MASKED)
        bias = 4 * self.nearness(padded([p.nearness for p in problems], device)).permute(0, 3, 1, 2)
        for block in self.context:
            entities = block(entities, block.remember(entities), bias + missing[:, None, None])  # type: ignore[operator]
        entities = self.norm(entities)
        steps = steps + self.step_ends(torch.cat([_mean(way.mT, entities) for way in (leaving, arriving)], 2))

        # Entities and relations were padded apart; now each problem's tokens close ranks.
        tokens = torch.cat([roles[END].expand(len(problems), 1, -1), entities, steps], 1)
        first = 1 + entities.shape[1]
        order = padded([np.r_[: p.first_step, first : first + len(p.steps)] for p in problems], device, -1)
        tokens = tokens.take_along_dim(order.clamp(min=0)[..., None], 1)
        memory = self.decoder.remember(entities)
        return Encoded(problems, tokens, self.key(tokens), MASKED * (order < 0), memory, missing)

    def policy(self, encoded: Encoded, owners: Sequence[int], trees: Sequence[FreeTree]) -> Tensor:
        """Log-probabilities [trees, tokens] for each tree's next slot; `owners` are rows of `encoded`."""
        device, size = encoded.tokens.device, encoded.tokens.shape[1]
        clues = np.zeros((len(trees), size, _CLUES), np.float32)
        bags: list[Tokens] = []
        for row, number, tree in zip(clues, owners, trees, strict=True):
            bounds = _describe_slot(encoded.problems[number], tree, row)
            bags += [tuple(number * size + token for token in bag) for bag in (*zip(bounds), tree.tokens)]
        owner = torch.tensor(owners, device=device)
        starts = owner.new_tensor([0, *accumulate(map(len, bags[:-1]))])
        around = embedding_bag(owner.new_tensor([*chain(*bags)]), encoded.tokens.flatten(0, 1), starts)
        slot = self.slot(around.view(len(trees), 1, -1))
        memory, keys = (part.index_select(0, owner) for part in (encoded.memory, encoded.keys))
        slot = self.decoder(slot, memory, encoded.absent_entities[owner][:, None, None])
        # Each token meets the slot and its own clues in a small hidden layer, which the slot then weighs.
        added, weights = self.query(slot).chunk(2, 2)
        hidden = (keys + added + self.clues(torch.from_numpy(clues).to(device).mul_(4))).relu_()
        logits = (self.score + weights / keys.shape[2]) @ hidden.mT
        return (logits[:, 0] + encoded.absent[owner]).log_softmax(1)

    def _steps(self, problems: Sequence[FreeProblem]) -> Tensor:
        """A relation's token comes from its label and direction, so it too needs no fixed vocabulary."""
        device, vector = device_of(self), problems[0].vocabulary.vector
        rows = {step: row for row, step in enumerate(dict.fromkeys(s for p in problems for s in p.steps))}
        texts = np.zeros((len(rows), 2, EMBEDDING_WIDTH), np.float32)
        for step, row in rows.items():
            texts[row, int(step.forward)] = 8 * vector(step.relation)
        distinct = self.step_text(torch.from_numpy(texts).to(device).flatten(1))
        return torch.embedding(
            distinct, padded([np.array([rows[s] for s in p.steps]) for p in problems], device)
        )


def _mean(weights: Tensor, vectors: Tensor) -> Tensor:
    return weights @ vectors / weights.sum(2, True).clamp(min=1)


def _describe_slot(problem: FreeProblem, tree: FreeTree, clues: NDArray[np.float32]) -> Tokens:
    """Returns the tokens and entities that bound the next slot, and notes how edges tie each token to them.

    This is what the paper's model knows by heart from pretraining. Nothing here rules a token out.
    """
    first, slot = problem.first_step, tree.slots[0]
    before, after = tree.tokens[:slot], tree.tokens[slot:]
    left, right = before[-1], after[0] if after else END
    since = next(token for token in reversed(before) if token < first)
    until = next((token for token in after if token < first), GOAL)

    one, other, edges = since - 1, until - 1, problem.edges
    entities, steps = clues[1:first], clues[first : problem.size]
    entities[:, 0:2], entities[:, 2:4] = problem.nearness[one], problem.nearness[other]
    steps[:, 4], steps[:, 5], steps[:, 6] = (
        edges[one, :, other],
        problem.leaving[one],
        problem.arriving[other],
    )
    clues[:, 7:9], clues[:, 9], clues[tree.tokens, 10] = problem.nearness[one, other], one == other, 1
    clues[END, 11] = 1
    if (step := left - first) >= 0:
        entities[:, 12], entities[:, 13] = edges[one, step], problem.arriving[:, step]
        clues[:, 14:17] = 1, edges[one, step, other], problem.arriving[other, step]
    if (step := right - first) >= 0:
        entities[:, 17], entities[:, 18] = edges[:, step, other], problem.leaving[:, step]
        clues[:, 19:22] = 1, edges[one, step, other], problem.leaving[one, step]
    return left, right, since, until
