"""NMCPGT, made inductive: it points at tokens of the problem instead of drawing on a vocabulary."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from newspath_engine.context.features import ENTITY_FEATURES
from newspath_engine.context.search import MOST_HOPS
from newspath_engine.models.device import device_of
from newspath_engine.models.encoder import EMBEDDING_WIDTH
from newspath_engine.models.layers import Block, padded, text_bottleneck
from newspath_engine.paths.problem import END, RELATION_FEATURES, Problem
from newspath_engine.paths.tree import Tree

WIDTH = 256
HEADS = 4
MASKED = -1e4
_STRUCTURES = 6
_NOISE = 0.12


@dataclass(frozen=True)
class Encoded:
    tokens: Tensor  # [problems, tokens, WIDTH]
    memory: Tensor
    keys: Tensor
    absent: Tensor  # [problems, tokens]
    routes: Tensor  # [problems, routes]: how promising each route is
    wording: Tensor  # [problems, tokens]: a relation's log-share among those that join the same two entities


class Nmcpgt(nn.Module):
    """Three layers read the context, and a fourth fills one slot of the tree at a time."""

    def __init__(self) -> None:
        super().__init__()
        self.features = nn.Linear(1 + ENTITY_FEATURES + RELATION_FEATURES, WIDTH)
        self.entity_text = text_bottleneck(EMBEDDING_WIDTH, WIDTH)
        self.relation_text = text_bottleneck(EMBEDDING_WIDTH, WIDTH)
        self.ends = nn.Linear(2 * ENTITY_FEATURES, WIDTH, bias=False)
        self.structure = nn.Linear(_STRUCTURES, HEADS)
        self.context = nn.ModuleList(Block(WIDTH, HEADS) for _ in range(3))
        self.norm = nn.Sequential(nn.LayerNorm(WIDTH), nn.Dropout(0.1))
        self.worth = nn.Linear(WIDTH, 2)
        self.length = nn.Linear(WIDTH, MOST_HOPS + 1)
        self.cost = nn.Parameter(torch.ones(()))
        self.slot = nn.Linear(3 * WIDTH, WIDTH)
        self.decoder = Block(WIDTH, HEADS)
        self.pointer = nn.Linear(WIDTH, 2 * 64)
        nn.init.zeros_(self.worth.weight)

    def encode(self, problems: Sequence[Problem]) -> Encoded:
        device = device_of(self)
        features, entity_texts, relation_texts, ends, structure, rivals = (
            padded(arrays, device) for arrays in zip(*map(_inputs, problems), strict=True)
        )
        absent = padded([np.zeros(p.places.shape[1], np.float32) for p in problems], device, MASKED)
        if self.training:
            # Exact feature values would tell the training stories apart, and let them be learnt by heart.
            features = features + _NOISE * torch.randn_like(features)
            ends = ends + _NOISE * torch.randn_like(ends)
        tokens = self.features(features) + self.ends(ends)
        tokens = tokens + self.entity_text(entity_texts) + self.relation_text(relation_texts)
        bias = 4 * self.structure(structure).permute(0, 3, 1, 2) + absent[:, None, None]
        for block in self.context:
            tokens = block(tokens, block.remember(tokens), bias)  # type: ignore[operator]
        tokens = self.norm(tokens)

        worth, fit = self.worth(tokens).unbind(2)
        rivals = rivals.maximum(torch.eye(rivals.shape[1], device=device))
        wording = fit - (fit[:, None] + MASKED * (1 - rivals)).logsumexp(2)
        on_route = padded([problem.places for problem in problems], device, -1) >= 0
        hops = padded([np.array([max(len(r) - 1, 0) for r in p.routes]) for p in problems], device)
        routes = (on_route * (worth * wording.exp().detach())[:, None]).sum(2)
        routes = routes + self.length(tokens[:, END]).gather(1, hops)
        routes = routes - self.cost * padded([problem.costs for problem in problems], device)
        keys = self.pointer(tokens)[..., :64]
        return Encoded(tokens, self.decoder.remember(tokens), keys, absent, routes, wording)

    def policy(self, encoded: Encoded, owners: Sequence[int], trees: Sequence[Tree]) -> Tensor:
        """Log-probabilities [trees, tokens] for each tree's next slot; `owners` are rows of `encoded`."""
        device = encoded.tokens.device
        owner = torch.tensor(owners, device=device)
        slots = np.zeros((len(trees), 3, encoded.tokens.shape[1]), np.float32)
        shares = np.full((len(trees), encoded.routes.shape[1], encoded.tokens.shape[1]), MASKED, np.float32)
        for slot, share, tree in zip(slots, shares, trees, strict=True):
            slot[(0, 1), tree.slots[0]] = 1
            slot[2, list(tree.placed)] = 1 / len(tree.placed)
            choices = tree.choices()
            # A route's weight is split between the elements that could come next.
            weight = -np.log(np.maximum(tree.room(), 1), dtype=np.float32)[:, None]
            share[: len(choices), : choices.shape[1]] = np.where(choices, weight, MASKED)
        query = self.slot((torch.from_numpy(slots).to(device) @ encoded.tokens[owner]).flatten(1))[:, None]
        query = self.decoder(query, encoded.memory[owner], encoded.absent[owner][:, None, None])
        pointed = (encoded.keys[owner] * self.pointer(query)[..., 64:]).sum(2) / 64
        ahead = (encoded.routes[owner][..., None] + torch.from_numpy(shares).to(device)).logsumexp(1)
        return (pointed + ahead + encoded.wording[owner]).log_softmax(1)


def _inputs(problem: Problem) -> tuple[NDArray[np.float32], ...]:
    size, first = problem.places.shape[1], problem.first_relation
    features = np.zeros((size, 1 + ENTITY_FEATURES + RELATION_FEATURES), np.float32)
    features[END, 0] = 1
    features[END, 1:-RELATION_FEATURES] = problem.entity_features[:2].mean(0)
    features[1:first, 1:-RELATION_FEATURES] = problem.entity_features
    features[first:, -RELATION_FEATURES:] = problem.relation_features
    texts = np.zeros((2, size, EMBEDDING_WIDTH), np.float32)
    texts[0, 1:first], texts[1, first:] = problem.entity_texts, problem.relation_texts
    ends = np.zeros((size, 2 * ENTITY_FEATURES), np.float32)
    ends[first:] = problem.entity_features[problem.ends - 1].reshape(len(problem.ends), -1)

    heads, tails = np.zeros((2, size, size), np.float32)
    heads[range(first, size), problem.ends[:, 0]] = tails[range(first, size), problem.ends[:, 1]] = 1
    touching = (heads + tails) @ (heads + tails).T
    rivals = (touching == 2).astype(np.float32)
    on_route = (problem.places[1:] >= 0).astype(np.float32)
    likely = np.exp(problem.costs[1] - problem.costs[1:])
    together = on_route.T @ (on_route * (likely / likely.sum())[:, None])
    adjacent = (heads.T @ tails + tails.T @ heads).clip(max=1)
    structure = np.stack([heads + heads.T, tails + tails.T, touching == 1, rivals, together, adjacent], 2)
    return features, texts[0], texts[1], ends, structure.astype(np.float32), rivals
