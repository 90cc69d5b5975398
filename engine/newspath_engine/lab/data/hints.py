"""Two names in separate sentences, joined in the graph by a bridge that the text hints at, or does not."""

import random
from collections.abc import Iterator

from newspath_engine.articles.article import Article
from newspath_engine.graph.graph import Entity, Graph
from newspath_engine.lab.data.documents import Document, LabelledHop, Query
from newspath_engine.lab.data.walks import described_starts, random_walk
from newspath_engine.linking.mention import Mention
from newspath_engine.store.database import Store

_HINTS = ("spoke about the {}", "looked back on a {}", "is known for the {}", "was part of a {} at the time")
_ASIDES = (
    "was there too",
    "said that it had been hard work",
    "remembered those days",
    "declined to comment on Monday",
    "was in the news again this week",
    "is expected to make a statement",
)


def hinted_stories(store: Store, count: int, rng: random.Random) -> Iterator[Document]:
    """Half hint at the bridge. The rest hint at something else, or at nothing, and have no route."""
    graph, starts = Graph(store), described_starts(store)
    made = 0
    while made < count:
        walk = random_walk(graph, rng.choice(starts), 2, rng, persistent=True)
        decoy = rng.choice(starts)
        found = graph.entities([*walk.route, decoy])
        if len(walk.route) < 3 or not found[walk.route[1]].description:
            continue
        made += 1
        start, bridge, goal = walk.route
        meant = rng.choice((bridge, bridge, decoy, None))
        clauses = rng.sample(_ASIDES, 2)
        if meant:
            words = [word for word in found[meant].description.split() if rng.random() < 0.85]
            clauses[rng.random() < 0.3] = rng.choice(_HINTS).format(" ".join(words))
        article, mentions = _told(list(zip((found[start], found[goal]), clauses, strict=True)))
        hops = tuple(LabelledHop(facts[-1].head, facts[-1].relation, facts[-1].tail) for facts in walk.facts)
        asked = Query((start, goal), (tuple(walk.route),) if meant == bridge else ())
        yield Document(f"hint-{made}", article, mentions, hops, (asked,))


def _told(sentences: list[tuple[Entity, str]]) -> tuple[Article, tuple[Mention, ...]]:
    text, spans, mentions = "", [], []
    for entity, clause in sentences:
        opening = len(text)
        mentions.append(Mention(opening, opening + len(entity.label), entity.id, entity.label, entity.type))
        text += f"{entity.label} {clause}. "
        spans.append((opening, len(text) - 1))
    return Article(text, "", tuple(spans)), tuple(mentions)
