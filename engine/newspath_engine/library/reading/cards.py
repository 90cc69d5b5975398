"""What the library knows of one entity, in brief."""

from collections import defaultdict
from dataclasses import dataclass

from newspath_engine.graph.periods import has_ended
from newspath_engine.graph.traits import INCIDENTAL
from newspath_engine.inference.analysis import Analysis
from newspath_engine.library.reading.knowledge import JudgedGraph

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


def entity_cards(analysis: Analysis, graph: JudgedGraph) -> dict[str, EntityCard]:
    known = graph.in_graph(analysis.entities)
    facts = [
        fact
        for fact in graph.facts_around(known)
        if fact.head in known
        and fact.origin == "graph"
        and fact.relation not in INCIDENTAL - {"P27", "P106", "P17"}
    ]
    # Facts about others in the story first, then Wikidata's earliest and so most basic properties.
    facts.sort(
        key=lambda f: (f.tail not in known, len(f.relation), f.relation, not f.rank, has_ended(f.period))
    )
    values = graph.entities({fact.tail for fact in facts})
    listed: dict[str, dict[str, dict[str, None]]] = defaultdict(lambda: defaultdict(dict))
    for fact in facts:
        label = fact.label if fact.status == "asserted" else f"{fact.status}: {fact.label}"
        value = values[fact.tail].label
        listed[fact.head][label][f"{value} ({fact.period})" if fact.period else value] = None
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
