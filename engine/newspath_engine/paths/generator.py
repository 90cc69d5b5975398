"""Turns a posed problem into ranked paths."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Protocol

import torch

from newspath_engine.context.links import Link
from newspath_engine.paths.network import Nmcpgt
from newspath_engine.paths.problem import END, Problem
from newspath_engine.paths.tree import Tree

_BEAM = 24
_NEGLIGIBLE = 1e-6


@dataclass(frozen=True)
class Generated:
    route: tuple[str, ...]
    links: tuple[Link, ...]
    share: float
    """Of the generator's belief, given that one of its routes is right."""


class PathGenerator(Protocol):
    def generate(self, problem: Problem) -> tuple[list[Generated], float]:
        """Paths, best first, and the belief that one of them is right."""


class BeamGenerator:
    def __init__(self, network: Nmcpgt) -> None:
        self._network = network.eval()

    @torch.inference_mode()
    def generate(self, problem: Problem) -> tuple[list[Generated], float]:
        encoded = self._network.encode([problem])
        root = Tree.begin(problem)
        first = self._network.policy(encoded, [0], [root])[0]
        # The end mark at the root means "no path". It is set aside, so that weak paths can still be offered.
        connected = 1 - first[END].exp().item()
        first[END] = -torch.inf
        trees, beliefs = [root], first.softmax(0)[None]
        # Many trees spell one path, so a path's belief is their sum.
        finished: dict[int, dict[tuple[int, ...], float]] = defaultdict(lambda: defaultdict(float))
        while trees:
            best = beliefs.flatten().topk(min(_BEAM, beliefs.numel()))
            growing = []
            for belief, choice in zip(best.values.tolist(), best.indices.tolist(), strict=True):
                if belief < _NEGLIGIBLE:
                    break
                tree = trees[choice // beliefs.shape[1]].grow(choice % beliefs.shape[1])
                if tree.slots:
                    growing.append((tree, belief))
                else:
                    route, relations = tree.outcome()
                    finished[route][relations] += belief
            trees = [tree for tree, _ in growing]
            if trees:
                policy = self._network.policy(encoded, [0] * len(trees), trees).exp()
                beliefs = policy * policy.new_tensor([belief for _, belief in growing])[:, None]
        total = sum(sum(wordings.values()) for wordings in finished.values())
        paths = [
            Generated(
                problem.routes[route],
                tuple(
                    problem.links[t - problem.first_relation] for t in max(wordings, key=wordings.__getitem__)
                ),
                sum(wordings.values()) / total,
            )
            for route, wordings in finished.items()
        ]
        return sorted(paths, key=lambda path: -path.share), connected
