"""What speaks for each candidate, as numbers: how its name matches, its type, and its fame."""

import math
import re

from newspath_engine.graph.entity_types import ENTITY_TYPES
from newspath_engine.graph.names import name_key
from newspath_engine.linking.candidates import Candidate, Shortlists
from newspath_engine.linking.clusters import Cluster
from newspath_engine.linking.spellings import WAYS

_ROLES = ("label", "alias", "link", "demonym", "surname")
# What an entity is, where that changes how likely a story is to mean it.
_SORTS = [
    re.compile(pattern)
    for pattern in (
        r"^(?:[\w-]+ ){0,2}(?:country|sovereign state)\b",
        r"^(?:[\w-]+ ){0,3}(?:city|capital|town|seat)\b",
        r"^(?:[\w-]+ ){0,2}(?:state|province)\b",
        r"^(?:[\w-]+ ){0,2}(?:county|district|region|prefecture|borough)\b",
        r"\b(?:former|historic\w*|defunct|ancient)\b|\d{4}[-\u2013]\d{4}",
        r"\b(?:given name|family name|surname|writing system)\b",
        r"\b(?:club|team)\b",
    )
]


def graph_features(shortlists: Shortlists) -> list[float]:
    """How much this graph knows. An obscure entry is a poor guess in Wikidata, but good in a register."""
    everyone = [candidate for listed in shortlists.candidates for candidate in listed]
    entities = [candidate.entity for candidate in everyone]
    return [
        any(entity.popularity for entity in entities),
        all(entity.popularity for entity in entities),
        any(candidate.all_links for candidate in everyone),
        any(entity.wikipedia_title for entity in entities),
        any(entity.description for entity in entities),
        min(max((entity.degree for entity in entities), default=0) / 100, 1),
    ]


def cluster_features(cluster: Cluster, listed: list[Candidate], pieces: int) -> list[float]:
    name = cluster.names[0]
    return [
        *(cluster.type_share(kind) for kind in ENTITY_TYPES),
        len(cluster.words) == 1,
        len(cluster.words) > 2,
        name.isupper(),
        math.log(max(pieces, 1) / len(cluster.words)),  # an unusual name has fewer bearers
        (cluster.type == "PER") * min(pieces, 6) / 3,
        cluster.type == "PER" and len(cluster.words) == 1,
        math.log(len(cluster.spans)),
        math.log(len(listed)),
        any(c.way in ("exact", "team") and "label" in c.roles for c in listed),
        any(c.way in ("placed", "dated") for c in listed),
        any("demonym" in c.roles for c in listed),
    ]


def candidate_features(cluster: Cluster, candidate: Candidate, listed: list[Candidate]) -> list[float]:
    entity, name = candidate.entity, cluster.names[0]
    label, words = name_key(entity.label).split(), set(cluster.words)
    title, _, qualifier = entity.wikipedia_title.partition(" (")
    rivals = [rival.entity for rival in listed if rival is not candidate]
    popularity, degree = math.log1p(entity.popularity), math.log1p(min(entity.degree, 3000))
    fit = 1.0 if cluster.language else cluster.type_share(entity.type)
    way = "exact" if candidate.way == "team" else candidate.way
    about = candidate.about.lower()
    return [
        *(way == each for each in WAYS if each != "team"),
        *(role in candidate.roles for role in _ROLES),
        candidate.roles == {"link"},
        label == cluster.words,
        name in (entity.label, title),
        entity.label.islower(),
        label == cluster.words and entity.label.isupper() != name.isupper(),
        len(words & set(label)) / len(words),
        len(words & set(label)) / max(len(label), 1),
        entity.type == "PER" and words.isdisjoint(label),
        bool(title),
        bool(qualifier),
        not qualifier and name_key(title).split() == cluster.words,  # Wikipedia's main meaning
        candidate.links / (candidate.all_links + 1),
        (candidate.all_links - candidate.links) / (candidate.all_links + 4),
        math.log1p(candidate.links) / 2,
        popularity / 2,
        degree / 2,
        (popularity - math.log1p(max((rival.popularity for rival in rivals), default=0))) / 2,
        (degree - math.log1p(min(max((rival.degree for rival in rivals), default=0), 3000))) / 2,
        fit,
        bool(entity.type) and fit < 0.05,
        bool(entity.type) and (entity.type == "PER") != (cluster.type == "PER"),
        *(entity.type == kind for kind in (*ENTITY_TYPES, "")),
        bool(entity.description),
        not candidate.about,
        *(bool(sort.search(about)) for sort in _SORTS),
    ]
