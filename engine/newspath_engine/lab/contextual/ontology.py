"""The paper's distance between two types, and the edit distance between sequences that is built on it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import TypeVar

from newspath_engine.graph.pack import Pack

Item = TypeVar("Item")
Supertypes = frozenset[object]
ROOT = ""


class Ontology:
    """The parents of each class, which may form cycles, and the classes of each entity."""

    def __init__(
        self, parents: Mapping[str, Sequence[str]], types: Mapping[str, Sequence[str]], root: str = ROOT
    ) -> None:
        self._parents, self._types = parents, types
        self.root: Supertypes = frozenset([root])
        self._known: dict[str, Supertypes] = {}

    @classmethod
    def of_pack(cls, folder: Path, kinds: Mapping[str, str]) -> "Ontology":
        """An entity to which the pack gives no class has its kind, such as PER, just under the root."""
        pack = Pack(folder, lambda _: None)
        parents = {row[0]: _listed(row[2]) for row in pack.rows("classes")}
        types = {row[0]: _listed(row[4]) for row in pack.rows("entities") if row[4]}
        return cls(parents, {entity: [kind] for entity, kind in kinds.items()} | types)

    def supertypes(self, classes: Iterable[str]) -> Supertypes:
        """With the classes themselves and the root, as in the paper's example."""
        found, waiting = set[str](), set(classes)
        while waiting:
            found |= waiting
            waiting = {parent for known in waiting for parent in self._parents.get(known, ())} - found
        return self.root | found

    def of_entity(self, entity: str) -> Supertypes:
        if entity not in self._known:
            self._known[entity] = self.supertypes(self._types.get(entity, ["MISC"]))
        return self._known[entity]

    def of_relation(self, relation: object) -> Supertypes:
        """A pack has no hierarchy of relations, so each stands just under the root."""
        return self.root | {relation}

    def ngeo(
        self, written: Sequence[Item], gold: Sequence[Item], typed: Callable[[Item], Supertypes]
    ) -> float:
        """The cost of the cheapest edits from one to the other, over the gold one's length; at most 1."""
        wanted = [typed(item) for item in gold]
        costs = [0.0]
        for target in wanted:
            costs.append(costs[-1] + distance(target, self.root))
        for source in map(typed, written):
            deletion = distance(source, self.root)
            above, costs = costs, [costs[0] + deletion]
            for column, target in enumerate(wanted):
                substituted = above[column] + distance(source, target)
                inserted = costs[-1] + distance(target, self.root)
                costs.append(min(substituted, inserted, above[column + 1] + deletion))
        return min(costs[-1] / len(gold), 1.0)


def distance(one: Supertypes, other: Supertypes) -> float:
    """The co-topic distance."""
    return 1 - len(one & other) / len(one | other)


def _listed(cell: str) -> list[str]:
    return [item.strip() for item in cell.split("|") if item.strip()]
