"""The ranker's examples: labelled names and their candidates, as other kinds of graph would offer them."""

import math
import random
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from newspath_engine.articles.article import Article
from newspath_engine.graph.graph import Graph
from newspath_engine.lab.data.links import LinkedDocument
from newspath_engine.linking.candidates import Candidate, Shortlists, shortlist
from newspath_engine.linking.clusters import Cluster, cluster_names
from newspath_engine.linking.spans import find_names
from newspath_engine.linking.tagger import Tagger
from newspath_engine.models.encoder import TextEncoder

_INTRODUCED = re.compile(r",\s(?:an?\s|\d\d,)")
_NAMESAKE = "namesake of "
Strangers = dict[str, list[Candidate]]


@dataclass(frozen=True)
class LinkExample:
    article: Article
    clusters: list[Cluster]
    shortlists: Shortlists
    answers: list[tuple[str, ...] | None]
    """For each cluster; None where the labels do not tell."""

    def names(self) -> Iterator[tuple[Cluster, list[Candidate], tuple[str, ...] | None]]:
        return zip(self.clusters, self.shortlists.candidates, self.answers, strict=True)

    def with_candidates(self, candidates: list[list[Candidate]]) -> "LinkExample":
        return replace(self, shortlists=replace(self.shortlists, candidates=candidates))

    def changed(self, change: Callable[[Candidate], Candidate | None]) -> "LinkExample":
        return self.with_candidates([list(filter(None, map(change, c))) for c in self.shortlists.candidates])


def link_example(linked: LinkedDocument, graph: Graph, tagger: Tagger) -> LinkExample:
    """The names are the linker's own, so that the ranker meets its real spans and types."""
    article = linked.document.article
    tagging = tagger.tag(article)
    clusters = cluster_names(tagging, find_names(tagging, graph), graph)
    shortlists = shortlist(article, clusters, graph)
    answers = [_answer(linked, *pair) for pair in zip(clusters, shortlists.candidates, strict=True)]
    return LinkExample(article, clusters, shortlists, answers)


def _answer(linked: LinkedDocument, cluster: Cluster, listed: list[Candidate]) -> tuple[str, ...] | None:
    start, end = max(cluster.spans, key=lambda span: span[1] - span[0])
    mention = next((m for m in linked.document.mentions if m.start < end and start < m.end), None)
    if not mention or cluster.language or (ids := linked.answers.get(mention.entity)) is None:
        return None
    if any(candidate.entity.id in ids for candidate in listed):
        return ids
    # A part of the labelled name, or the demonym of a labelled team, may rightly mean something else.
    same = (mention.start, mention.end) == (start, end) and not any("demonym" in c.roles for c in listed)
    return ids if same else None


def with_doubtful_types(example: LinkExample, rng: random.Random) -> LinkExample:
    """The tagger was trained on these articles, and is less sure and less right on others."""

    def doubted(cluster: Cluster) -> Cluster:
        votes = cluster.type_votes / cluster.type_votes.sum()
        doubt = rng.random() if rng.random() < (0.2 if len(cluster.words) == 1 else 0.08) else 0
        other = np.eye(len(votes), dtype=np.float32)[rng.randrange(len(votes))]
        return replace(cluster, type_votes=(1 - doubt) * votes + doubt * other)

    return replace(example, clusters=list(map(doubted, example.clusters)))


def with_gaps(example: LinkExample, rng: random.Random) -> LinkExample:
    """Some right entities are missing, which leaves only their namesakes."""
    hidden = {entity for ids in example.answers if ids and rng.random() < 0.1 for entity in ids}
    return example.changed(lambda candidate: None if candidate.entity.id in hidden else candidate)


def with_namesakes(
    example: LinkExample, strangers: Strangers, encoder: TextEncoder, rng: random.Random
) -> LinkExample:
    """The graph's only bearer of a person's name is sometimes a stranger."""
    lists = []
    for cluster, listed, ids in example.names():
        if cluster.type == "PER" and len(cluster.words) == 2 and ids is not None:
            chance = 0 if listed else 0.1 / max(encoder.pieces(cluster.names[0]) - 1, 1) ** 2
            if _INTRODUCED.match(example.article.text, cluster.spans[0][1]):
                chance = 0.4 if listed else 0.9
            if rng.random() < chance:
                listed = [_namesake(cluster, strangers, rng)]
        lists.append(listed)
    return example.with_candidates(lists)


def with_twins(example: LinkExample, strangers: Strangers, rng: random.Random) -> LinkExample:
    """Some right entities get a rival of their name and type, which only the story can rule out."""
    return example.with_candidates(
        [
            rng.sample([*listed, _namesake(cluster, strangers, rng)], len(listed) + 1)
            if ids and listed and cluster.type != "LOC" and strangers.get(cluster.type) and rng.random() < 0.3
            else listed
            for cluster, listed, ids in example.names()
        ]
    )


def strangers_in(examples: Sequence[LinkExample]) -> Strangers:
    by_type = defaultdict(list)
    for candidate in (c for example in examples for _, listed, _ in example.names() for c in listed):
        if candidate.way == "exact" and "label" in candidate.roles and candidate.entity.description:
            by_type[candidate.entity.type].append(candidate)
    return by_type


def _namesake(cluster: Cluster, strangers: Strangers, rng: random.Random) -> Candidate:
    other, name = rng.choice(strangers[cluster.type]), cluster.names[0]
    title = name if other.entity.wikipedia_title else ""
    return replace(
        other, entity=replace(other.entity, id=_NAMESAKE + name, label=name, wikipedia_title=title)
    )


def as_wikidata(example: LinkExample, rng: random.Random) -> LinkExample:
    """Popularity is a count of sitelinks, and there are no counts of links."""

    def change(candidate: Candidate) -> Candidate | None:
        entity = candidate.entity
        sitelinks = (1 + 8 * math.sqrt(entity.popularity) + 3 * math.sqrt(entity.degree)) * rng.uniform(
            0.5, 1.5
        )
        return _without_links(
            replace(candidate, entity=replace(entity, popularity=min(int(sitelinks) + 1, 330)))
        )

    return example.changed(change)


def as_register(example: LinkExample, rng: random.Random) -> LinkExample:
    """A small graph of what its owner cares about: no popularity, few facts, perhaps only names."""
    right = {entity for ids in example.answers for entity in ids or ()}
    offered = sorted({c.entity.id for listed in example.shortlists.candidates for c in listed})
    coverage, strays, known = rng.uniform(0.3, 1), rng.uniform(0, 0.25), rng.choice((0, 0.5, 1))
    kept = {
        e for e in offered if rng.random() < (coverage if e in right or e.startswith(_NAMESAKE) else strays)
    }
    facts = [f for f in set(example.shortlists.facts) if f.head in kept and f.tail in kept]
    facts = [fact for fact in sorted(facts, key=lambda fact: fact.key) if rng.random() < known]
    degrees = Counter(end for fact in facts for end in (fact.head, fact.tail))
    described = rng.random() < 0.6
    typed = described or rng.random() < 0.5

    def change(candidate: Candidate) -> Candidate | None:
        entity = candidate.entity
        if entity.id not in kept or (candidate.way == "neighbour" and not degrees[entity.id]):
            return None
        plain = replace(
            entity,
            description=entity.description if described else "",
            type=entity.type if typed else "",
            wikipedia_title="",
            popularity=0,
            degree=degrees[entity.id] + int(known * rng.random() ** 2 * 20),
        )
        return _without_links(
            replace(candidate, entity=plain, roles=candidate.roles - {"surname"}, sketch="")
        )

    return replace(example, shortlists=replace(example.shortlists, facts=facts)).changed(change)


def _without_links(candidate: Candidate) -> Candidate | None:
    roles = candidate.roles - {"link"}
    return (
        replace(candidate, roles=roles, links=0, all_links=0)
        if roles or candidate.way == "neighbour"
        else None
    )
