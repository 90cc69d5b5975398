"""A path under construction: a binary tree with both ends fixed, filled level by level."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from newspath_engine.paths.problem import END, GOAL, START, Problem


@dataclass(frozen=True)
class Tree:
    problem: Problem
    alive: NDArray[np.bool_]  # [routes]: those that the tree can still become
    placed: tuple[int, ...]
    slots: tuple[tuple[int, int], ...]
    """The empty leaves in the order they will be filled, each as the tokens to its left and right."""

    @classmethod
    def begin(cls, problem: Problem) -> "Tree":
        return cls(problem, np.ones(len(problem.routes), np.bool_), (START, GOAL), ((START, GOAL),))

    def choices(self) -> NDArray[np.bool_]:
        """[routes, tokens]: which tokens may fill the next slot, for each route. Anything else is masked."""
        places = self.problem.places
        left, right = (places[:, [token]] for token in self.slots[0])
        allowed = (places > left) & (places < right)
        allowed[:, [END]] = right - left == 1
        return allowed & self.alive[:, None]

    def room(self) -> NDArray[np.int8]:
        """How many elements each route still needs in the next slot."""
        left, right = self.slots[0]
        return self.problem.places[:, right] - self.problem.places[:, left] - 1

    def grow(self, token: int) -> "Tree":
        """Fills the next slot, and then every one about which there is nothing to decide."""
        tree = self._filled(token)
        while tree.alive.sum() > 1:
            tokens = np.flatnonzero(tree.choices().any(0))
            if len(tokens) > 1:
                return tree
            tree = tree._filled(int(tokens[0]))
        return tree._settled()

    def outcome(self) -> tuple[int, tuple[int, ...]]:
        """A finished tree's route, and its relation tokens in walking order."""
        route = int(self.alive.argmax())
        relations = [token for token in self.placed if token >= self.problem.first_relation]
        return route, tuple(sorted(relations, key=lambda token: self.problem.places[route, token]))

    def _filled(self, token: int) -> "Tree":
        alive = self.choices()[:, token]
        (left, right), *waiting = self.slots
        if token == END:
            return Tree(self.problem, alive, self.placed, tuple(waiting))
        return Tree(self.problem, alive, (*self.placed, token), (*waiting, (left, token), (token, right)))

    def _settled(self) -> "Tree":
        """With one route left every order gives the same path, so only a choice of relation stays open."""
        at: dict[int, list[int]] = defaultdict(list)
        for token, place in enumerate(self.problem.places[self.alive.argmax()].tolist()):
            if place >= 0:
                at[place].append(token)
        placed, slots = [], []
        for place, tokens in sorted(at.items()):
            chosen = [token for token in tokens if token in self.placed] or tokens
            if len(chosen) == 1:
                placed += chosen
            else:
                slots.append((at[place - 1][0], at[place + 1][0]))
        return Tree(self.problem, self.alive, tuple(placed), tuple(slots))
