"""What a source that is asked on demand must be able to do."""

from collections.abc import Callable, Iterator, Sequence
from typing import Protocol, TypeVar

from newspath_engine.graph.records import Record
from newspath_engine.graph.services.client import Client

Item = TypeVar("Item")
Hit = tuple[str, str]
"""An id, and the role in which it bears the name."""
Finder = Callable[[Sequence[str]], Iterator[tuple[str, list[Hit]]]]
MOST_REQUESTS = 40


class Service(Protocol):
    """Each method yields what was really answered, and raises `Trouble` for the rest."""

    client: Client
    finders: dict[str, Finder]
    """Ways from names to candidates, the cheapest first."""

    def fetch(self, ids: Sequence[str]) -> Iterator[tuple[str, Record]]:
        """Each asked id with its record, whose own id differs after a merge."""

    def label(self, ids: Sequence[str]) -> Iterator[tuple[str, Record]]:
        """The same, with only a label and description, and for as many as the request budget allows."""


def batches(items: Sequence[Item], size: int) -> Iterator[Sequence[Item]]:
    return (items[start : start + size] for start in range(0, len(items), size))
