"""Gold routes derived by rule from a document's labelled hops."""

import random
from collections import Counter, defaultdict
from itertools import combinations

from newspath_engine.context.links import Link, pair_of
from newspath_engine.context.search import MOST_HOPS, Route, RouteSearch
from newspath_engine.graph.hop import Hop
from newspath_engine.lab.data.documents import Document, LabelledHop, Query

_GENERIC = {
    "P17",
    "P27",
    "P495",
    "P30",
    "P1412",
    "P37",
    "P364",
    "P407",
    "P136",
    "P31",
    "P279",
    "P172",
    "P140",
    "P1001",
    "P205",
}
_STRICT_QUOTA = {1: 2, 2: 3, 3: 3, 4: 2, 5: 1, 6: 1}
_STORY_QUOTA = {0: 3, 1: 2, 2: 4, 3: 3, 4: 1}


def strict_queries(document: Document, rng: random.Random) -> list[Query]:
    """The `paths` rule: one or two shortest routes, with no country or class and one place at most."""
    generic = {hop.tail for hop in document.hops if hop.relation in _GENERIC}
    search = _search([hop for hop in document.hops if not {hop.head, hop.tail} & generic])
    places = {mention.entity for mention in document.mentions if mention.type == "LOC"}

    def query(start: str, goal: str) -> Query | None:
        routes = _shortest(search, start, goal)
        fits = 0 < len(routes) <= 2 and all(len(places.intersection(route)) <= 1 for route in routes)
        return Query((start, goal), tuple(routes)) if fits else None

    return _draw([query(*pair) for pair in _pairs(document, rng)], _STRICT_QUOTA)


def story_queries(document: Document, rng: random.Random) -> list[Query]:
    """Closer to a reader's view: a country may be a bridge, the story's subject is the better one, and
    some pairs have no route."""
    search = _search(list(document.hops))
    mentions = Counter(mention.entity for mention in document.mentions)

    def prominence(route: Route) -> int:
        return min((mentions[entity] for entity in route[1:-1]), default=1)

    def query(start: str, goal: str) -> Query:
        routes = _shortest(search, start, goal)
        best = max(map(prominence, routes), default=0)
        return Query((start, goal), tuple(route for route in routes if 3 * prominence(route) > best))

    return _draw([query(*pair) for pair in _pairs(document, rng)], _STORY_QUOTA)


def _search(hops: list[LabelledHop]) -> RouteSearch:
    links = defaultdict(list)
    for hop in hops:
        links[pair_of(hop.head, hop.tail)].append(Link(Hop(hop.head, hop.relation, hop.tail, "", "graph")))
    return RouteSearch(links, {}, lambda _: 1.0)


def _shortest(search: RouteSearch, start: str, goal: str) -> list[Route]:
    routes = list(search.cheapest(start, goal, 3))
    return [route for route in routes if len(route) == len(routes[0]) <= MOST_HOPS + 1]


def _pairs(document: Document, rng: random.Random) -> list[list[str]]:
    entities = list(dict.fromkeys(mention.entity for mention in document.mentions))
    pairs = [rng.sample(pair, 2) for pair in combinations(entities, 2)]
    return rng.sample(pairs, min(len(pairs), 80))


def _draw(queries: list[Query | None], quota: dict[int, int]) -> list[Query]:
    left = Counter(quota)
    drawn = []
    for query in filter(None, queries):
        hops = len(query.routes[0]) - 1 if query.routes else 0
        if left[hops] > 0:
            left[hops] -= 1
            drawn.append(query)
    return drawn
