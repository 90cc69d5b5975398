"""Plain search for the cheapest routes between two entities, with no model."""

import math
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from itertools import islice, pairwise

from newspath_engine.context.search import MOST_HOPS
from newspath_engine.graph.hop import Hop
from newspath_engine.graph.traits import INCIDENTAL
from newspath_engine.library.web.edges import Edge, is_fact

_WIDEST_FRONT = 40
_MOST_TRIED = 30
Walk = tuple[tuple[str, ...], tuple[Hop, ...]]
Tolls = Callable[[Collection[str]], Mapping[str, float]]


@dataclass(frozen=True)
class Route:
    entities: tuple[str, ...]
    """In walking order."""
    labels: tuple[str, ...]
    edges: tuple[Edge, ...]

    @property
    def is_fact(self) -> bool:
        """False if any hop is inferred, predicted or only claimed."""
        return all(edge.is_fact for edge in self.edges)


def cost_of(hop: Hop) -> float:
    if is_fact(hop):
        return 1.0
    guessed = 0.0 if hop.origin == "confirmed" else 0.4 - 3.0 * math.log(max(hop.confidence, 0.01))
    return 1.0 + guessed + 0.4 * (hop.status != "asserted")


def leads_somewhere(hop: Hop, ends: Collection[str]) -> bool:
    """A country, occupation, prize or birthplace may end a route but never carry one."""
    return hop.status != "denied" and (hop.relation not in INCIDENTAL or hop.tail in ends)


def gather(
    start: str, goal: str, around: Callable[[Collection[str]], Iterable[Hop]], tolls: Tolls
) -> set[Hop]:
    """Spreads from both ends along the cheapest hops, far enough for them to meet."""
    found: set[Hop] = set()
    for origin in (start, goal):
        paid, front = {origin: 0.0}, {origin}
        for _ in range(MOST_HOPS // 2):
            hops = [hop for hop in around(front) if leads_somewhere(hop, (start, goal))]
            found.update(hops)
            reached: dict[str, float] = {}
            for hop in hops:
                for near, far in ((hop.head, hop.tail), (hop.tail, hop.head)):
                    if near in front and far not in paid and far not in (start, goal):
                        reached[far] = min(reached.get(far, math.inf), paid[near] + cost_of(hop))
            prices = tolls(reached)
            paid |= {entity: price + prices[entity] for entity, price in reached.items()}
            front = set(sorted(reached, key=lambda entity: (paid[entity], entity))[:_WIDEST_FRONT])
    return found


def cheapest(start: str, goal: str, hops: Iterable[Hop], tolls: Tolls, most: int) -> list[tuple[float, Walk]]:
    import networkx as nx  # Slow to import, and not needed to open a library.

    usable = sorted(
        (hop for hop in hops if leads_somewhere(hop, (start, goal))), key=lambda h: (cost_of(h), h.key)
    )
    prices = {**tolls({end for hop in usable for end in (hop.head, hop.tail)}), start: 0.0, goal: 0.0}
    graph: nx.Graph[str] = nx.Graph()
    graph.add_nodes_from((start, goal))
    for hop in reversed(usable):
        graph.add_edge(
            hop.head, hop.tail, hop=hop, cost=cost_of(hop) + (prices[hop.head] + prices[hop.tail]) / 2
        )
    if not nx.has_path(graph, start, goal):
        return []
    routes = islice(nx.shortest_simple_paths(graph, start, goal, "cost"), _MOST_TRIED)
    return [
        (
            nx.path_weight(graph, route, "cost"),
            (tuple(route), tuple(graph.edges[e]["hop"] for e in pairwise(route))),
        )
        for route in islice((route for route in routes if len(route) <= MOST_HOPS + 1), most)
    ]
