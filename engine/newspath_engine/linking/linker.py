"""From an article to its mentions, each with a graph entity or a local one."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from newspath_engine.articles.article import Article
from newspath_engine.errors import NewspathError
from newspath_engine.graph.entity_types import ENTITY_TYPES
from newspath_engine.graph.graph import Graph
from newspath_engine.linking.clusters import Cluster, cluster_names
from newspath_engine.linking.crowding import check_entities, check_mentions
from newspath_engine.linking.mention import GivenMention, Mention, article_id, unknown_id
from newspath_engine.linking.ranker_network import Ranker
from newspath_engine.linking.ranking import Choice, choose_entities
from newspath_engine.linking.spans import find_names
from newspath_engine.linking.tagger import Tagger, Tagging
from newspath_engine.models.encoder import TextEncoder


def link_article(
    article: Article, tagging: Tagging, graph: Graph, encoder: TextEncoder, ranker: Ranker
) -> list[Mention]:
    names = find_names(tagging, graph)
    check_mentions(start for start, _ in names)
    clusters = cluster_names(tagging, names, graph)
    check_entities(len(clusters))
    return mentions_of(article, clusters, choose_entities(article, clusters, graph, encoder, ranker))


def mentions_of(article: Article, clusters: list[Cluster], choices: list[Choice]) -> list[Mention]:
    digest = article_id(article)
    mentions = []
    described: dict[str, tuple[str, str]] = {}
    for cluster, choice in zip(clusters, choices, strict=True):
        if choice.entity:
            entity, label = choice.entity.id, choice.entity.label
            kind = choice.entity.type if choice.entity.type not in ("", "MISC") else cluster.type
        else:
            entity, label, kind = unknown_id(digest, cluster.names[0]), cluster.names[0], cluster.type
        label, kind = described.setdefault(entity, (label, kind))
        confidence = 0.5 if cluster.ambiguous else choice.confidence
        mentions += [Mention(start, end, entity, label, kind, confidence) for start, end in cluster.spans]
    return sorted(mentions, key=lambda mention: mention.start)


def keeping(pinned: Sequence[Mention], found: list[Mention]) -> list[Mention]:
    taken = {offset for mention in pinned for offset in range(mention.start, mention.end)}
    free = [mention for mention in found if taken.isdisjoint(range(mention.start, mention.end))]
    return sorted([*pinned, *free], key=lambda mention: mention.start)


def complete_mentions(
    article: Article, given: Sequence[GivenMention], graph: Graph, tagger: Tagger
) -> list[Mention]:
    """Labels and types for mentions that the caller has already found and linked."""
    by_entity: dict[str, list[GivenMention]] = defaultdict(list)
    for mention in given:
        if not 0 <= mention.start < mention.end <= len(article.text):
            raise NewspathError(
                f"The mention at {mention.start} to {mention.end} is not a stretch of the text."
            )
        if mention.type and mention.type not in ENTITY_TYPES:
            raise NewspathError(
                f"A mention's type must be one of {', '.join(ENTITY_TYPES)}, not '{mention.type}'."
            )
        by_entity[mention.entity].append(mention)
    known = graph.entities(by_entity)
    types = {entity: next((m.type for m in same if m.type), "") for entity, same in by_entity.items()}
    if not all(types.values()):
        tagging = tagger.tag(article)
        for entity, same in by_entity.items():
            votes = np.sum([tagging.types_of((mention.start, mention.end)) for mention in same], 0)
            types[entity] = types[entity] or ENTITY_TYPES[int(votes.argmax())]
    labels = {
        entity: known[entity].label
        if entity in known
        else max((article.text[m.start : m.end] for m in same), key=len)
        for entity, same in by_entity.items()
    }
    mentions = [Mention(m.start, m.end, m.entity, labels[m.entity], m.type or types[m.entity]) for m in given]
    return sorted(mentions, key=lambda mention: mention.start)
