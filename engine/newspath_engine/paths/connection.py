"""The answer to two clicks."""

from dataclasses import dataclass

from newspath_engine.graph.hop import Hop


@dataclass(frozen=True)
class Path:
    score: float
    """The calibrated chance that this is the route a reader would give."""
    entities: tuple[str, ...]
    """In walking order."""
    labels: tuple[str, ...]
    hops: tuple[Hop, ...]


@dataclass(frozen=True)
class Connection:
    paths: tuple[Path, ...] = ()
    """Best first; empty when the two have no meaningful connection in this article."""
    weak: tuple[Path, ...] = ()
    """Doubtful candidates, to be shown only on request."""
