"""Confirmed edges as RDF, written and read back (docs/formats.md)."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict
from datetime import datetime
from typing import IO

from pyoxigraph import BlankNode, Literal, NamedNode, RdfFormat, Triple, serialize

from newspath_engine.graph.graph import Entity
from newspath_engine.graph.hop import STATED, Hop, Report
from newspath_engine.graph.ids import ITEMS, OURS, PROPERTIES, id_of, iri_of, own_iri
from newspath_engine.graph.vocabulary import DCT, RDF, RDFS

TERMS = f"{OURS}terms:"
EXPORT = f"{OURS}export"
_PREFIXES = {"np": TERMS, "rdfs": RDFS, "dct": DCT, "wd": ITEMS, "wdt": PROPERTIES}
_TEXTS = ("by", "quote", "title", "address", "published")


def write_edges(
    output: IO[bytes], syntax: RdfFormat, hops: list[Hop], entities: Iterable[Entity], by: str, licence: str
) -> None:
    def described(subject: NamedNode | BlankNode, values: Mapping[str, object]) -> Iterator[Triple]:
        for name, value in values.items():
            if value:
                term = value if isinstance(value, NamedNode) else Literal(value)  # type: ignore[arg-type]
                yield Triple(subject, NamedNode(name if ":" in name else TERMS + name), term)

    def all_triples() -> Iterator[Triple]:
        yield from described(NamedNode(EXPORT), {"by": by, f"{DCT}license": licence})
        for entity in entities:
            texts = {f"{RDFS}label": entity.label, f"{DCT}description": entity.description}
            yield from described(_entity_node(entity.id), texts | {"kind": entity.type})
        for relation, label in {hop.relation: hop.label for hop in hops if hop.relation != STATED}.items():
            yield from described(_node(relation), {f"{RDFS}label": label})
        for number, hop in enumerate(hops):
            head, predicate, tail = _entity_node(hop.head), _node(hop.relation), _entity_node(hop.tail)
            # Any other program would take a bare triple for a fact. XML cannot spell every predicate.
            if hop.status == "asserted" and hop.relation != STATED and syntax != RdfFormat.RDF_XML:
                yield Triple(head, predicate, tail)
            edge = {
                f"{RDF}type": NamedNode(f"{TERMS}Edge"),
                "head": head,
                "relation": predicate,
                "tail": tail,
            }
            told = {"words": hop.label, "status": hop.status, "period": hop.period}
            yield from described(BlankNode(f"edge{number}"), edge | told | asdict(hop.report or Report()))

    serialize(all_triples(), output, syntax, prefixes=_PREFIXES)


def hop_of(fields: Mapping[str, str]) -> Hop | None:
    head, relation, tail = (fields.get(name, "") for name in ("head", "relation", "tail"))
    if not (head and relation and tail):
        return None
    try:
        confidence = min(max(0.0, float(fields.get("confidence", 0))), 1.0)
        given = fields.get("given", "")
        if given:
            datetime.fromisoformat(given).astimezone()
    except (ValueError, OverflowError):
        confidence, given = 0.0, ""
    texts = {name: fields.get(name, "") for name in _TEXTS}
    report = Report(given=given, confidence=confidence, private=fields.get("private") == "true", **texts)
    # Without a status that we know, an edge must not pass for a fact.
    status = fields["status"] if fields.get("status") in ("asserted", "denied") else "claimed"
    words, period = fields.get("words", ""), fields.get("period", "")
    return Hop(head, relation, tail, words, "graph", status, period=period, report=report)


def _entity_node(id_: str) -> NamedNode:
    """A register's person P17 is not Wikidata's property."""
    return NamedNode(own_iri(id_)) if id_.startswith("P") else _node(id_)


def _node(id_: str) -> NamedNode:
    try:
        return NamedNode(iri_of(id_) if id_of(iri_of(id_)) == id_ else own_iri(id_))
    except ValueError:
        return NamedNode(own_iri(id_))
