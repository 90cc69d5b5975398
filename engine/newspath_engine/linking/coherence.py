"""The ties between the candidates of different names: a story's entities tend to know each other."""

from collections import defaultdict
from itertools import permutations, product

from newspath_engine.articles.article import Article, sentence_at
from newspath_engine.graph.graph import HUB_DEGREE
from newspath_engine.graph.traits import BROAD, INCIDENTAL
from newspath_engine.linking.candidates import Shortlists
from newspath_engine.linking.clusters import Cluster

TIES = ("fact", "incidental fact", "trait", "fact in a sentence", "shared neighbour", "same entity")
_MOST_SHARERS = 30


def ties(article: Article, clusters: list[Cluster], shortlists: Shortlists) -> list[tuple[int, int, int]]:
    """(candidate, other candidate, kind), with candidates numbered through the whole article."""
    owners: list[int] = []
    numbers: dict[str, list[int]] = defaultdict(list)
    for owner, listed in enumerate(shortlists.candidates):
        for candidate in listed:
            numbers[candidate.entity.id].append(len(owners))
            owners.append(owner)
    sentences = [{sentence_at(article.sentences, start) for start, _ in c.spans} for c in clusters]
    found = {(*pair, "same entity") for same in numbers.values() for pair in permutations(same, 2)}
    sharers: dict[str, set[int]] = defaultdict(set)
    for fact in shortlists.facts:
        kind = (
            "trait"
            if fact.relation in BROAD
            else "incidental fact"
            if fact.relation in INCIDENTAL
            else "fact"
        )
        for near, far in ((fact.head, fact.tail), (fact.tail, fact.head)):
            for one, other in product(numbers.get(near, ()), numbers.get(far, ())):
                found.add((one, other, kind))
                if not sentences[owners[one]].isdisjoint(sentences[owners[other]]):
                    found.add((one, other, "fact in a sentence"))
            neighbour = shortlists.neighbours.get(far)
            if kind != "trait" and neighbour and neighbour.degree <= HUB_DEGREE:
                sharers[far].update(numbers.get(near, ()))
    for sharing in sharers.values():
        if len(sharing) <= _MOST_SHARERS:
            found |= {(*pair, "shared neighbour") for pair in permutations(sharing, 2)}
    return sorted(
        (one, other, TIES.index(kind)) for one, other, kind in found if owners[one] != owners[other]
    )
