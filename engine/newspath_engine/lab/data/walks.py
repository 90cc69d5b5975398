"""Random walks through a graph, each dressed as a small story that names it among bystanders."""

import random
from collections.abc import Iterator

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


def walk_stories(store: Store, count: int, rng: random.Random) -> Iterator[Document]:
    graph, entities = Graph(store), schema.entities.c
    with store.reading() as connection:
        query = select(entities.id).where(entities.degree.between(8, HUB_DEGREE), entities.description != "")
        starts = connection.scalars(query).all()
    made = 0
    while made < count:
        route, hops, bystanders = _walk(graph, rng.choice(starts), rng)
        if hops:
            made += 1
            yield _story(f"walk-{made}", graph, route, hops, bystanders, rng)


def _walk(graph: Graph, start: str, rng: random.Random) -> tuple[list[str], list[Hop], list[str]]:
    route, hops, bystanders = [start], list[Hop](), []
    passed = {start}
    while len(hops) < MOST_HOPS and (len(hops) < 2 or rng.random() > _STOP_CHANCE):
        around = {
            fact.tail if fact.head == route[-1] else fact.head: fact
            for fact in graph.facts_around(route[-1:])
        }
        # A step to a neighbour of an earlier entity would make the walk a detour.
        onward = [
            other for other, fact in around.items() if other not in passed and fact.relation not in INCIDENTAL
        ]
        if not onward:
            break
        bystanders.append(rng.choice(list(around)))
        passed |= around.keys()
        route.append(rng.choice(onward))
        hops.append(around[route[-1]])
    return route, hops, [entity for entity in dict.fromkeys(bystanders) if entity not in route]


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
