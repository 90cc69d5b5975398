"""Chooses each name's entity by prior, type, context and coherence. "Not in the graph" competes too."""

import math
import re
from collections import defaultdict
from dataclasses import dataclass, replace

import numpy as np

from newspath_engine.articles.article import Article, sentence_at
from newspath_engine.graph.graph import Entity, Graph, NameMatch
from newspath_engine.graph.names import name_key
from newspath_engine.graph.traits import TRAITS
from newspath_engine.linking.clusters import Cluster
from newspath_engine.models.encoder import TextEncoder

_SHORTLIST = 6
_ROUNDS = 3
_YEAR = re.compile(r"\b(?:1[89]|20)\d\d\b")
# ", a Leeds plumber" or ", 34,": the writer expects the reader not to know this person.
_INTRODUCED = re.compile(r",\s(?:(?:aged\s)?\d\d,\s)?an?\s([^,.;()]{3,60})")
# News names countries all the time, which a small graph's counts cannot show.
_COUNTRY = re.compile(r"^(?:[\w-]+ ){0,2}(?:country|sovereign state)\b")
_COMPASS = {"north", "south", "east", "west", "central", "new"}
_CAREER = {"P39", "P54", "P106", "P108"}
_WORD = re.compile(r"[a-z]{4,}")


@dataclass
class Option:
    entity: Entity
    score: float


@dataclass(frozen=True)
class Choice:
    entity: Entity | None
    confidence: float


def choose_entities(
    article: Article, clusters: list[Cluster], graph: Graph, encoder: TextEncoder
) -> list[Choice]:
    known = graph.named({key for cluster in clusters for key in _keys(cluster)})
    options = [[] if cluster.ambiguous else _shortlist(cluster, known) for cluster in clusters]
    _describe_careers(options, graph)
    _weigh_context(article, clusters, options, encoder)
    unknown = [_unknown_score(cluster, encoder.pieces(cluster.names[0])) for cluster in clusters]

    neighbours: dict[str, dict[str, float]] = defaultdict(dict)
    for fact in graph.facts_among({option.entity.id for listed in options for option in listed}):
        strength = 0.3 if fact.relation in TRAITS else 1.0
        for one, other in ((fact.head, fact.tail), (fact.tail, fact.head)):
            neighbours[one][other] = max(strength, neighbours[one].get(other, 0.0))

    shares = [_softmax([o.score for o in listed], nil) for listed, nil in zip(options, unknown, strict=True)]
    for _ in range(_ROUNDS):
        belief: dict[str, float] = defaultdict(float)
        for listed, share in zip(options, shares, strict=True):
            for option, probability in zip(listed, share, strict=False):
                belief[option.entity.id] = max(belief[option.entity.id], probability)
        for number, listed in enumerate(options):
            rivals = {option.entity.id for option in listed}
            support = [
                sum(s * belief[other] for other, s in neighbours[o.entity.id].items() if other not in rivals)
                for o in listed
            ]
            scores = [o.score + 3.0 * math.log1p(2 * s) ** 0.8 for o, s in zip(listed, support, strict=True)]
            shares[number] = _softmax(scores, unknown[number])

    choices = []
    for listed, share in zip(options, shares, strict=True):
        best = int(np.argmax(share))
        sure = best < len(listed) and share[best] >= 0.5
        choices.append(
            Choice(listed[best].entity, share[best]) if sure else Choice(None, 1 - max([0, *share[:-1]]))
        )
    return choices


def _softmax(scores: list[float], unknown: float) -> list[float]:
    weights = np.exp(np.array([*scores, unknown]) - max([*scores, unknown]))
    return list((weights / weights.sum()).tolist())


def _keys(cluster: Cluster) -> dict[str, float]:
    """The keys to look up, each with a penalty for how far it strays from the fullest name."""
    words = cluster.words
    keys = {}
    for name in cluster.names[1:]:
        # A bare surname would only find a more famous namesake.
        if cluster.type != "PER" or " " in name:
            keys[name_key(name)] = 2.0 if cluster.type != "PER" else 0.5
    if cluster.type == "PER" and len(words) > 2:
        keys[f"{words[0]} {words[-1]}"] = 1.5
    elif words[-1].endswith("s") and cluster.type != "PER":
        keys[" ".join(words)[:-1]] = 1.5  # "Americans", "Oscars"
    if (
        cluster.type == "ORG"
        and len(words) > 1
        and words[-1] in ("inc", "corp", "co", "ltd", "plc", "corporation")
    ):
        keys[" ".join(words[:-1])] = 0.5
    return keys | {" ".join(words): 0.0}


def _shortlist(cluster: Cluster, known: dict[str, list[NameMatch]]) -> list[Option]:
    best: dict[str, Option] = {}
    for key, penalty in _keys(cluster).items():
        by_entity: dict[Entity, list[NameMatch]] = defaultdict(list)
        for match in known.get(key, []):
            by_entity[match.entity].append(match)
        total = max((match.total for match in known.get(key, [])), default=0)
        for entity, matches in by_entity.items():
            score = _prior(cluster, entity, matches, total) - penalty
            if entity.id not in best or score > best[entity.id].score:
                best[entity.id] = Option(entity, score)
    return sorted(best.values(), key=lambda option: -option.score)[:_SHORTLIST]


def _prior(cluster: Cluster, entity: Entity, matches: list[NameMatch], total: int) -> float:
    roles = {match.role for match in matches}
    linked = sum(match.count for match in matches)
    score = 0.45 * math.log1p(entity.popularity) + 0.4 * math.log1p(min(entity.degree, 3000))
    score += 2.0 * linked / (total + 1) - 1.5 * max(total - linked, 0) / (total + 4)
    if "demonym" in roles:
        return score + (3.0 if cluster.type != "PER" else -2.0)
    if entity.type == "LOC" and _COUNTRY.search(entity.description):
        score += 2.0
    if "label" not in roles:
        score -= 0.8
        label = name_key(entity.label).split()
        if entity.type == "PER" and set(label).isdisjoint(cluster.words):
            score -= 4.0  # someone's nickname or birth name
        if entity.type == "LOC" and cluster.words == label[:1] and cluster.words[0] in _COMPASS:
            score -= 6.0
    if entity.label.isupper() != cluster.names[0].isupper() and "label" in roles:
        score -= 1.0
    if entity.label.islower():
        score -= 1.5
    if entity.type == "MISC" and "language" in entity.description:
        score -= 3.0
    return score + _type_fit(cluster, entity.type)


def _type_fit(cluster: Cluster, kind: str) -> float:
    if not kind:
        return -1.2 if cluster.type != "PER" else -1.8
    share = cluster.type_share(kind)
    if "PER" not in (kind, cluster.type):
        # The line between these is soft: a newspaper is a work and a company, a city fields a team.
        share = 0.06 + 0.94 * share
    return 1.3 * math.log(share + 0.005)


def _unknown_score(cluster: Cluster, pieces: int) -> float:
    """An ordinary name, and above all a person's, is likelier to be a namesake that the graph lacks."""
    if cluster.type == "PER":
        return 3.8 if len(cluster.words) == 1 else max(3.2 - 0.8 * pieces, -1.5)
    if len(cluster.words) > 1:
        return -1.6
    unusual = 0.0 if cluster.names[0].isupper() else min(0.6 * (pieces - 1), 1.8)
    return (0.0 if cluster.type == "LOC" else 0.9) - unusual


def _describe_careers(options: list[list[Option]], graph: Graph) -> None:
    """A person without a description is described by their offices, teams and occupations."""
    bare = [o for listed in options for o in listed if o.entity.type == "PER" and not o.entity.description]
    facts = [fact for fact in graph.facts_around({o.entity.id for o in bare}) if fact.relation in _CAREER]
    values = graph.entities({fact.tail for fact in facts})
    careers = defaultdict(list)
    for fact in facts:
        careers[fact.head].append(values[fact.tail].label)
    for option in bare:
        option.entity = replace(option.entity, description=", ".join(careers[option.entity.id][:3]))


def _weigh_context(
    article: Article, clusters: list[Cluster], options: list[list[Option]], encoder: TextEncoder
) -> None:
    article_words = set(_WORD.findall(article.text.lower()))
    contested = []
    for cluster, listed in zip(clusters, options, strict=True):
        settled = (
            cluster.type != "PER"
            and listed
            and listed[0].score > 4 + max([0, *(o.score for o in listed[1:])])
        )
        if listed and not settled:
            numbers = dict.fromkeys(sentence_at(article.sentences, start) for start, _ in cluster.spans)
            sentences = [article.text[slice(*article.sentences[number])] for number in list(numbers)[:2]]
            if cluster.type == "PER":
                # The encoder knows famous names, and would match any namesake to the famous one.
                for name in cluster.names:
                    sentences = [sentence.replace(name, "this person") for sentence in sentences]
            contested.append((cluster, listed, sentences))
    # One batch for the encoder; the loop below then reads its cache.
    encoder.embed(
        [t for _, listed, texts in contested for t in (*texts, *(o.entity.description for o in listed))]
    )

    for cluster, listed, sentences in contested:
        context = encoder.embed(sentences)
        nearby_words = set(_WORD.findall(" ".join(sentences).lower()))
        years = set(_YEAR.findall(" ".join(sentences)))
        introductions = (_INTRODUCED.match(article.text, end) for _, end in cluster.spans[:2])
        introduced = next(filter(None, introductions), None) if cluster.type == "PER" else None
        for option in listed:
            description = option.entity.description
            if description:
                vector = encoder.embed([description])[0]
                weight = 9.0 if cluster.type == "PER" else 5.0
                option.score += weight * (float((context @ vector).max()) - 0.17)
                telling = set(_WORD.findall(description.lower())) - set(cluster.words)
                option.score += 1.5 * len(telling & article_words) / (len(telling) + 1) - 0.3
                if cluster.type == "PER" and telling & nearby_words:
                    option.score += 1.2
                if option.entity.type in ("WORK", "EVENT") and years & set(_YEAR.findall(description)):
                    option.score += 2.0
            if introduced:
                fit = float(encoder.embed([introduced[1]])[0] @ vector) if description else 0.2
                option.score += 16.0 * min(fit - 0.45, 0.05)
