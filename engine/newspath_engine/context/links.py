"""Brings together what the graph, the analyst and the text say about each pair of entities."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from newspath_engine.context.gaps import beliefs_given_absence
from newspath_engine.graph.hop import STATED, EdgeKey, Hop, edge_key
from newspath_engine.graph.traits import INCIDENTAL
from newspath_engine.inference.text_edge import TextEdge

Pair = tuple[str, str]
_AGREES_FROM = 0.25
_SURE_FROM = 0.5
_CONFIRMED_READ = 0.99


def pair_of(one: str, other: str) -> Pair:
    return (one, other) if one < other else (other, one)


@dataclass(frozen=True)
class Link:
    """One way to cross between two entities."""

    hop: Hop
    read: float = 0.0
    """The reader's belief that the text connects the two."""
    agreement: float = 0.0
    """Its belief that, if so, this is how."""
    belief: float = 1.0
    """That the hop is there at all: for a text hop, `read` weighed against the graph's silence."""

    @property
    def is_firm(self) -> bool:
        return self.hop.origin != "text" or self.read >= _SURE_FROM

    @property
    def cost(self) -> float:
        """What plain search pays to cross it."""
        if self.hop.origin == "text":
            return 1.0 - 1.2 * math.log(self.belief)
        return 0.7 + 0.3 * (1 - self.read)


Links = dict[Pair, list[Link]]


def text_hop(edge: TextEdge, labels: Mapping[str, str]) -> Hop:
    label = edge.words if edge.relation == STATED else labels[edge.relation]
    return Hop(
        edge.head, edge.relation, edge.tail, label, "text", edge.status, edge.confidence, edge.evidence
    )


def merge_links(known: Iterable[Hop], read: Sequence[tuple[TextEdge, Hop]]) -> Links:
    """For each pair, the known fact that best fits the text, and the text's own hop if that differs."""
    facts: dict[Pair, list[Hop]] = defaultdict(list)
    for hop in known:
        facts[pair_of(hop.head, hop.tail)].append(hop)
    links = {pair: [Link(min(hops, key=_plainness))] for pair, hops in facts.items()}
    pairs = [pair_of(edge.head, edge.tail) for edge, _ in read]
    beliefs = beliefs_given_absence([edge.link for edge, _ in read], [pair in facts for pair in pairs])
    for (edge, hop), pair, belief in zip(read, pairs, beliefs, strict=True):
        links[pair] = _links_of_pair(facts.get(pair, []), edge, hop, edge.link if pair in facts else belief)
    for pair, hops in facts.items():
        if denials := {hop.key: hop.source for hop in hops if hop.status == "denied" and hop.source}:
            links[pair] = [_with_denial(link, denials) for link in links[pair]]
    return links


def _with_denial(link: Link, denials: Mapping[EdgeKey, str]) -> Link:
    """One fact is shown for a pair, so it must carry word of another source's denial."""
    if link.hop.status == "denied":
        return link
    return replace(link, hop=replace(link.hop, denied_by=denials.get(link.hop.key, "")))


def _plainness(hop: Hop) -> tuple[bool, bool, int, str, str]:
    # Wikidata's earliest properties are its most basic: director (P57) before cast member (P161).
    return hop.origin != "confirmed", hop.relation in INCIDENTAL, len(hop.relation), hop.relation, hop.head


def _links_of_pair(facts: list[Hop], edge: TextEdge, hop: Hop, belief: float) -> list[Link]:
    # Only an edge that was confirmed in this very article comes with evidence. It settles the pair.
    if confirmed_here := [fact for fact in facts if fact.evidence]:
        return [Link(confirmed_here[-1], max(edge.link, _CONFIRMED_READ), 1.0)]
    shares = {edge_key(*triple, edge.words): share for triple, share in edge.readings}
    from_text = Link(hop, edge.link, shares.get(hop.key, 0.0), belief)
    # When the article denies or only alleges a fact, the analyst must see that, whatever the graph holds.
    if edge.link >= _SURE_FROM:
        facts = [fact for fact in facts if fact.key != hop.key or fact.status == hop.status]
    if not facts:
        return [from_text]
    fact = min(facts, key=lambda f: (f.key != hop.key, -shares.get(f.key, 0), _plainness(f)))
    agreement = shares.get(fact.key, 0.0)
    if edge.link * agreement >= _AGREES_FROM and edge.status == fact.status:
        fact = replace(fact, evidence=edge.evidence)
    known = Link(fact, edge.link, agreement)
    if fact.key == hop.key:
        return [known]
    if fact.origin == "confirmed":
        # What was confirmed in another story yields only to something different that this one firmly says.
        return [from_text if from_text.is_firm and agreement < _AGREES_FROM else known]
    return [known, from_text]
