"""What an article says between two of its entities."""

from dataclasses import dataclass

from newspath_engine.articles.article import Span
from newspath_engine.graph.inverses import Triple


@dataclass(frozen=True)
class TextEdge:
    head: str
    relation: str
    tail: str
    words: str
    status: str
    confidence: float
    """That the edge is right as shown, its relation included."""
    evidence: tuple[Span, ...]
    link: float
    """That the text connects the two directly, whatever the relation."""
    readings: tuple[tuple[Triple, float], ...]
    """The likeliest relations if it does, best first. They tell which of a graph's facts the text means."""
