"""Edges for spreadsheets and graph tools."""

import csv
import io
import re
from collections.abc import Sequence
from typing import Any

from newspath_engine.library.web.edges import Citation, Edge

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r\n]")
_EDGE = (
    "head",
    "head_label",
    "relation",
    "label",
    "tail",
    "tail_label",
    "fact",
    "origin",
    "status",
    "confidence",
    "graph",
    "period",
    "denied_by",
)
_CITATION = ("article", "title", "published", "publisher", "address", "quote", "verdict", "note")


def xml_safe(text: str) -> str:
    return _NOT_XML.sub("\ufffd", text)


def as_csv(edges: Sequence[Edge]) -> bytes:
    """One row for each edge in each article, facts first."""
    file = io.StringIO()
    writer = csv.writer(file, quoting=csv.QUOTE_ALL)
    writer.writerow(_EDGE + _CITATION)
    for edge in sorted(edges, key=lambda edge: not edge.is_fact):
        for cited in [_cited(citation) for citation in edge.support] or [("",) * len(_CITATION)]:
            cells = (xml_safe(str(cell)) for cell in (*_described(edge), *cited))
            writer.writerow(f"'{cell}" if _FORMULA.match(cell) else cell for cell in cells)
    # Without the mark, Excel takes UTF-8 for the local code page.
    return file.getvalue().encode("utf-8-sig")


def as_graphml(edges: Sequence[Edge]) -> bytes:
    import networkx as nx  # Slow to import, and not needed to open a library.

    graph: nx.MultiDiGraph[Any] = nx.MultiDiGraph()
    for number, edge in enumerate(edges):
        cells = (xml_safe(cell) if isinstance(cell, str) else cell for cell in _described(edge))
        fields = dict(zip(_EDGE, cells, strict=True))
        for end in ("head", "tail"):
            graph.add_node(fields[end], label=fields.pop(f"{end}_label"))
        for name, *values in zip(_CITATION, *map(_cited, edge.support), strict=True):
            fields[name] = xml_safe("\n".join(values))
        graph.add_edge(fields.pop("head"), fields.pop("tail"), f"e{number}", **fields)
    file = io.BytesIO()
    nx.write_graphml(graph, file, named_key_ids=False)
    return file.getvalue()


def _described(edge: Edge) -> tuple[str | bool | float, ...]:
    hop = edge.hop
    return (
        *(hop.head, edge.head_label, hop.relation, hop.label, hop.tail, edge.tail_label),
        *(edge.is_fact, hop.origin, hop.status, round(float(hop.confidence), 3), hop.source, hop.period),
        edge.denied_by,
    )


def _cited(citation: Citation) -> tuple[str, ...]:
    entry = citation.article
    return (
        entry.id,
        entry.title,
        entry.published,
        entry.publisher,
        entry.address,
        citation.quote,
        citation.verdict,
        citation.note,
    )
