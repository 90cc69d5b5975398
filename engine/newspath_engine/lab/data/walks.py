"""Random walks through a graph, each dressed as a small story that names it among bystanders."""

import random
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from sqlalchemy import select

from newspath_engine.articles.article import Article
from newspath_engine.context.search import MOST_HOPS
from newspath_engine.graph.graph import HUB_DEGREE, Graph
from newspath_engine.graph.hop import Hop
from newspath_engine.graph.traits import INCIDENTAL
from newspath_engine.lab.data.documents import Document, LabelledHop, Query
from newspath_engine.linking.mention import Mention
from newspath_engine.store import schema
from newspath_engine.store.database import Store

_STOP_CHANCE = 0.35


@dataclass(frozen=True)
class Walk:
    route: list[str]
    facts: list[list[Hop]]
    """For each hop, all the facts between its two entities."""
    asides: list[Hop]
    """For each hop, any one fact of the entity that it leaves."""


def described_starts(store: Store) -> Sequence[str]:
    entities = schema.entities.c
    with store.reading() as connection:
        query = select(entities.id).where(entities.degree.between(8, HUB_DEGREE), entities.description != "")
        return connection.scalars(query).all()


def walk_stories(store: Store, count: int, rng: random.Random) -> Iterator[Document]:
    graph, starts = Graph(store), described_starts(store)
    made = 0
    while made < count:
        length = next((hops for hops in range(2, MOST_HOPS) if rng.random() <= _STOP_CHANCE), MOST_HOPS)
        walk = random_walk(graph, rng.choice(starts), length, rng)
        if walk.facts:
            made += 1
            beside = dict.fromkeys(end for fact in walk.asides for end in (fact.head, fact.tail))
            bystanders = [entity for entity in beside if entity not in walk.route]
            hops = [facts[-1] for facts in walk.facts]
            yield _story(f"walk-{made}", graph, walk.route, hops, bystanders, rng)


def random_walk(
    graph: Graph,
    start: str,
    hops: int,
    rng: random.Random,
    avoided: Collection[str] = (),
    persistent: bool = False,
) -> Walk:
    """It ends early at a leaf or a hub, which a `persistent` walk keeps clear of until its last hop."""
    walk, passed = Walk([start], [], []), {start, *avoided}
    while len(walk.facts) < hops:
        around = defaultdict(list)
        for fact in graph.facts_around(walk.route[-1:]):
            if fact.status == "asserted":
                around[fact.tail if fact.head == walk.route[-1] else fact.head].append(fact)
        # A step to a neighbour of an earlier entity would make the walk a detour.
        onward = [
            other
            for other, facts in around.items()
            if other not in passed and facts[-1].relation not in INCIDENTAL
        ]
        if not onward:
            break
        if persistent and len(walk.facts) < hops - 1:
            found = graph.entities(onward)
            onward = [e for e in onward if e in found and 2 < found[e].degree <= HUB_DEGREE] or onward
        passed |= around.keys()
        walk.asides.append(rng.choice(list(around.values()))[-1])
        walk.route.append(rng.choice(onward))
        walk.facts.append(around[walk.route[-1]])
    return walk


def _story(
    name: str, graph: Graph, route: list[str], hops: list[Hop], bystanders: list[str], rng: random.Random
) -> Document:
    """A lone bridge is sometimes only described, and sometimes absent, which leaves the pair unconnected."""
    entities = graph.entities([*route, *bystanders])
    left_out = route[1] if len(route) == 3 and rng.random() < 0.7 else None
    hint = entities[left_out].description if left_out and rng.random() < 0.55 else ""
    others = [entity for entity in (*route[1:-1], *bystanders) if entity != left_out]
    lead = [route[0], route[-1]]
    text, mentions, sentences = "", [], []
    for group, ending in ((lead, f" and the {hint}." if hint else " were there."), (others, " too.")):
        opening = len(text)
        for entity in (entities[id_] for id_ in rng.sample(group, len(group))):
            text += ", " if len(text) > opening else ""
            mentions.append(
                Mention(len(text), len(text) + len(entity.label), entity.id, entity.label, entity.type)
            )
            text += entity.label
        text += ending + " "
        sentences.append((opening, len(text) - 1))
    query = Query((route[0], route[-1]), () if left_out and not hint else (tuple(route),))
    labelled = tuple(LabelledHop(hop.head, hop.relation, hop.tail) for hop in hops)
    return Document(name, Article(text, "", tuple(sentences)), tuple(mentions), labelled, (query,))
