"""What the library knows of one entity, in brief."""

from collections import defaultdict
from dataclasses import dataclass

from newspath_engine.graph.graph import Graph
from newspath_engine.graph.traits import INCIDENTAL
from newspath_engine.inference.analysis import Analysis

_MOST_PROPERTIES = 4
_MOST_VALUES = 3


@dataclass(frozen=True)
class EntityCard:
    id: str
    label: str
    type: str
    description: str
    in_graph: bool
    confidence: float
    mentions: int
    facts: tuple[tuple[str, tuple[str, ...]], ...]
    """Property labels, each with the labels of a few of its values."""


def entity_cards(analysis: Analysis, graph: Graph) -> dict[str, EntityCard]:
    known = graph.entities(analysis.entities)
    facts = [
        fact
        for fact in graph.facts_around(known)
        if fact.head in known
        and fact.origin == "graph"
        and fact.relation not in INCIDENTAL - {"P27", "P106", "P17"}
    ]
    # Facts about others in the story first, then Wikidata's earliest and so most basic properties.
    facts.sort(key=lambda fact: (fact.tail not in known, len(fact.relation), fact.relation))
    values = graph.entities({fact.tail for fact in facts})
    listed: dict[str, dict[str, dict[str, None]]] = defaultdict(lambda: defaultdict(dict))
    for fact in facts:
        listed[fact.head][fact.label][values[fact.tail].label] = None
    return {
        entity: EntityCard(
            entity,
            mentions[0].label,
            mentions[0].type,
            known[entity].description if entity in known else "",
            entity in known,
            max(mention.confidence for mention in mentions),
            len(mentions),
            tuple((label, tuple(tails)[:_MOST_VALUES]) for label, tails in listed[entity].items())[
                :_MOST_PROPERTIES
            ],
        )
        for entity, mentions in analysis.entities.items()
    }
