"""One step of a path, and what makes two steps the same edge."""

from dataclasses import dataclass

from newspath_engine.articles.article import Span
from newspath_engine.graph.inverses import canonical

STATED = "stated"
EdgeKey = tuple[str, str, str, str]


def edge_key(head: str, relation: str, tail: str, label: str) -> EdgeKey:
    """An inverse is the same edge; `stated` edges differ by their words and direction."""
    return (*canonical(head, relation, tail), label.casefold() if relation == STATED else "")


@dataclass(frozen=True)
class Ruling:
    """The analyst's verdict on an edge in one article."""

    kind: str
    """confirmed, rejected (this article does not say so), unsure, or false (in every article)."""
    given: str
    article: str
    article_title: str
    quote: str
    id: int = 0
    origin: str = "text"
    """Where the edge first came from: text, predicted, graph or hand."""
    note: str = ""
    published: str = ""
    """The date of its article."""
    others: tuple["Ruling", ...] = ()
    """On a hop of a path: the verdicts of other kinds that other articles have on the same edge."""


@dataclass(frozen=True)
class Report:
    """A colleague's word for an edge. The article's parts are empty where they were kept private."""

    by: str = ""
    given: str = ""
    confidence: float = 1.0
    quote: str = ""
    title: str = ""
    address: str = ""
    published: str = ""
    private: bool = False


@dataclass(frozen=True)
class Hop:
    """A fact in its property's own direction; for a `stated` hop the head is the doer."""

    head: str
    relation: str
    tail: str
    label: str
    origin: str
    """graph, text, predicted or confirmed."""
    status: str = "asserted"
    """asserted, claimed or denied."""
    confidence: float = 1.0
    evidence: tuple[Span, ...] = ()
    """Sentences of the article being read."""
    source: str = ""
    verdict: Ruling | None = None
    period: str = ""
    """When it held, as its source tells: "2005–2021", "from 2012"."""
    rank: str = ""
    """preferred, where the source singles this value out."""
    report: Report | None = None
    denied_by: str = ""
    """On a hop of a path: a source that denies this very edge."""

    @property
    def key(self) -> EdgeKey:
        return edge_key(self.head, self.relation, self.tail, self.label)
