"""Cheapest-route search. It proposes the routes that the generator may take, and is its baseline."""

import heapq
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from functools import cached_property

from newspath_engine.context.links import Link, Links
from newspath_engine.graph.traits import BROAD, TRAITS

Route = tuple[str, ...]
MOST_HOPS = 6
_UNNAMED_TOLL = 2.0
_BROAD_TOLL = 1.5
_MOST_STEPS = 3000


def tolls(links: Links, named: Collection[str]) -> dict[str, float]:
    """The extra cost of passing through an entity that is unnamed, or as broad as a country."""
    prices = {end: _UNNAMED_TOLL for pair in links for end in pair if end not in named}
    broad = (
        link.hop.tail
        for ways in links.values()
        for link in ways
        if link.hop.relation in BROAD and link.is_firm
    )
    return prices | dict.fromkeys(broad, _BROAD_TOLL)


class RouteSearch:
    def __init__(
        self, links: Links, tolls: Mapping[str, float], cost: Callable[[Link], float] = lambda link: link.cost
    ) -> None:
        self._links = links
        self.neighbours: dict[str, dict[str, float]] = defaultdict(dict)
        for (one, other), ways in links.items():
            price = min(map(cost, ways)) + (tolls.get(one, 0.0) + tolls.get(other, 0.0)) / 2
            self.neighbours[one][other] = self.neighbours[other][one] = price

    def distances(self, origin: str) -> dict[str, float]:
        settled: dict[str, float] = {}
        queue = [(0.0, origin)]
        while queue:
            distance, entity = heapq.heappop(queue)
            if entity not in settled:
                settled[entity] = distance
                for other, price in self.neighbours[entity].items():
                    if other not in settled:
                        heapq.heappush(queue, (distance + price, other))
        return settled

    def cheapest(self, start: str, goal: str, most: int) -> dict[Route, float]:
        """Up to `most` routes with their costs, cheapest first."""
        remaining = self.distances(goal)
        routes: dict[Route, float] = {}
        queue: list[tuple[float, float, Route]] = [(0.0, 0.0, (start,))] if start in remaining else []
        for _ in range(_MOST_STEPS):
            if not queue or len(routes) == most:
                break
            paid, route = heapq.heappop(queue)[1:]
            if route[-1] == goal:
                routes[route] = paid
            elif len(route) <= MOST_HOPS:
                at_a_trait = route[-2:] in self._traits
                for other, price in self.neighbours[route[-1]].items():
                    if other not in route and not (at_a_trait and (other, route[-1]) in self._traits):
                        heapq.heappush(
                            queue, (paid + price + remaining[other], paid + price, (*route, other))
                        )
        return routes

    @cached_property
    def _traits(self) -> set[tuple[str, str]]:
        """Each entity with its countries, languages and occupations. Sharing one is not a connection."""
        return {
            (link.hop.head, link.hop.tail)
            for ways in self._links.values()
            for link in ways
            if link.hop.relation in TRAITS
            and all(way.hop.relation in TRAITS or not way.is_firm for way in ways)
        }
