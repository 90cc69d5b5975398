"""What a report says, as plain text that each format then sets."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from newspath_engine.inference.analysis import Analysis
from newspath_engine.library.record.shelf import ArticleEntry
from newspath_engine.library.web.edges import Citation, Edge
from newspath_engine.library.web.maps import Map
from newspath_engine.library.web.phrases import clause, standing_of
from newspath_engine.library.web.routes import Route

Data = dict[str, Any]
_SECTIONS = {
    "confirmed": ("Confirmed", "Checked by the analyst."),
    "graph": ("In the knowledge graph", "Asserted by a graph source."),
    "claimed": ("Claimed or denied", "Alleged, planned or denied in an article. These are not facts."),
    "guess": ("Inferred, not confirmed", "Machine guesses that nobody has confirmed. Check them before use."),
}
_PREFACES = {"asserted": "", "claimed": "it is claimed that ", "denied": "it is denied that "}


@dataclass(frozen=True)
class Report:
    title: str
    map: Map
    edges: Sequence[Edge]
    analysis: Analysis | None = None


class _Sources:
    def __init__(self) -> None:
        self.numbered: dict[str, tuple[int, Data]] = {}

    def article(self, entry: ArticleEntry) -> int:
        # Never the file's path, which is the analyst's own business.
        address = entry.address if entry.address.lower().startswith(("http://", "https://")) else ""
        name = ", ".join(filter(None, (f"“{entry.title}”", entry.publisher, entry.published)))
        return self._number(entry.id, name, address)

    def graph(self, edge: Edge) -> list[int]:
        source = edge.hop.source if edge.hop.origin == "graph" else ""
        return [self._number(source, f"Knowledge graph: {source}", "")] if source else []

    def listed(self) -> list[Data]:
        return [source for _, source in self.numbered.values()]

    def _number(self, key: str, name: str, address: str) -> int:
        return self.numbered.setdefault(key, (len(self.numbered) + 1, {"name": name, "address": address}))[0]


def statement(edge: Edge) -> str:
    return _PREFACES[edge.hop.status] + clause(edge.hop, edge.head_label, edge.tail_label)


def route_sentence(route: Route) -> str:
    sources, clauses = _Sources(), []
    for edge in route.edges:
        marks = _marks([*sources.graph(edge), *(sources.article(c.article) for c in edge.support)])
        doubts = [] if edge.is_fact else [standing_of(edge.hop)]
        doubts += [f"contradicted by{_marks(sources.article(c.article) for c in edge.against)}"] * bool(
            edge.against
        )
        doubts += _denial(edge)
        clauses.append(statement(edge) + (f" ({'; '.join(doubts)})" if doubts else "") + marks)
    *earlier, last = clauses
    sentence = f"{'; '.join(earlier)}; and {last}." if earlier else f"{last}."
    listed = (f"[{n}] {s['name']} {s['address']}".rstrip() for n, s in enumerate(sources.listed(), 1))
    return "\n".join([_capitalised(sentence), *listed])


def report_data(report: Report) -> Data:
    sources = _Sources()

    def quote(citation: Citation, against: bool) -> Data:
        number = sources.article(citation.article)
        return {"text": citation.quote, "source": number, "note": citation.note, "against": against}

    def entry(edge: Edge) -> Data:
        quotes = [*(quote(c, False) for c in edge.support), *(quote(c, True) for c in edge.against)]
        unsure = any(citation.verdict == "unsure" for citation in edge.support)
        return {
            "statement": _capitalised(statement(edge)),
            "standing": "; ".join(
                [standing_of(edge.hop), *["the analyst was unsure"] * unsure, *_denial(edge)]
            ),
            "marks": _marks(sources.graph(edge)),
            "quotes": quotes,
        }

    sections = [
        {"kind": kind, "heading": heading, "note": note, "edges": edges}
        for kind, (heading, note) in _SECTIONS.items()
        if (edges := [entry(edge) for edge in report.edges if _section(edge) == kind])
    ]
    article = report.analysis and report.analysis.article
    paragraphs = [line for line in article.text.splitlines() if line.strip()] if article else []
    return {
        "title": report.title,
        "credit": " · ".join(filter(None, (article.publisher, article.published))) if article else "",
        "made": date.today().isoformat(),
        "warnings": list(article.warnings) if article else [],
        "has_map": bool(report.map.nodes),
        "sections": sections,
        "paragraphs": paragraphs[paragraphs[:1] == [report.title] :],
        "sources": sources.listed(),
    }


def _denial(edge: Edge) -> list[str]:
    return [f"denied by {edge.denied_by}"] if edge.denied_by else []


def _section(edge: Edge) -> str:
    if edge.hop.origin not in ("graph", "confirmed"):
        return "guess"
    return edge.hop.origin if edge.is_fact else "claimed"


def _marks(numbers: Iterable[int]) -> str:
    return "".join(f" [{number}]" for number in dict.fromkeys(numbers))


def _capitalised(sentence: str) -> str:
    """A name such as eBay keeps its case."""
    return "I" + sentence[1:] if sentence.startswith("it is ") else sentence
