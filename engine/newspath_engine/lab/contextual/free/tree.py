"""A binary tree of tokens, filled level by level and kept as the sequence that it reads out as."""

from collections.abc import Iterable
from dataclasses import dataclass

from newspath_engine.lab.contextual.elements import MOST_ELEMENTS
from newspath_engine.lab.contextual.free.problem import Tokens
from newspath_engine.paths.problem import END, GOAL, START


@dataclass(frozen=True)
class FreeTree:
    tokens: Tokens
    slots: tuple[int, ...]
    """The empty leaves in the order they will be filled, each as the place where its token would go."""
    left_to_right: bool
    targets: tuple[tuple[Tokens, tuple[int, ...]], ...]
    """The paths that the tree can still become, each with where the tokens so far stand in it. The right
    paths make an oracle, and the supported ones a mask."""

    @classmethod
    def begin(cls, left_to_right: bool, targets: Iterable[Tokens] = ()) -> "FreeTree":
        """From left to right, the goal is not fixed: the generator must arrive there and stop."""
        if left_to_right:
            return cls((START,), (1,), True, tuple((path, (0,)) for path in targets))
        return cls((START, GOAL), (1,), False, tuple((path, (0, len(path) - 1)) for path in targets))

    def choices(self) -> list[int]:
        """The tokens for the next slot that keep one of the targets within reach."""
        rooms = ((path, self._room(path, places)) for path, places in self.targets)
        return sorted({token for path, room in rooms for token in [path[place] for place in room] or [END]})

    def grow(self, token: int) -> "FreeTree":
        slot, *waiting = self.slots
        if token == END:
            closed = tuple(target for target in self.targets if not self._room(*target))
            return FreeTree(self.tokens, tuple(waiting), self.left_to_right, closed)
        tokens = (*self.tokens[:slot], token, *self.tokens[slot:])
        children = (slot + 1,) if self.left_to_right else (slot, slot + 1)
        slots = (*(other + (other > slot) for other in waiting), *children)
        targets = tuple(
            (path, (*places[:slot], place, *places[slot:]))
            for path, places in self.targets
            for place in self._room(path, places)
            if path[place] == token
        )
        # A tree that outgrows six hops is given up, unfinished.
        return FreeTree(tokens, slots if len(tokens) <= MOST_ELEMENTS else (), self.left_to_right, targets)

    def _room(self, path: Tokens, places: tuple[int, ...]) -> range:
        slot = self.slots[0]
        first = places[slot - 1] + 1
        return range(first, min(first + 1, len(path)) if self.left_to_right else places[slot])
