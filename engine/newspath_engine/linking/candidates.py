"""The few entities that each name might mean, and the facts around them."""

import math
from collections import Counter, defaultdict
from dataclasses import dataclass, replace

from newspath_engine.articles.article import Article
from newspath_engine.graph.graph import Entity, Graph, NameMatch
from newspath_engine.graph.hop import Hop
from newspath_engine.graph.names import name_key
from newspath_engine.linking.clusters import Cluster
from newspath_engine.linking.languages import is_language
from newspath_engine.linking.spellings import WAYS, YEAR, spellings, spellings_in_story
from newspath_engine.linking.teams import team_keys

_GUESSES = {"cut", "completed", "acronym", "short form"}
_SHORTLIST = 7
_FAR_BEHIND = 6.5
_MAIN_PLACES = 4
_MAIN_YEARS = 3
_CAREER = ("P106", "P39", "P54", "P108", "P102")
_SKETCHED_FACTS = 3


@dataclass(frozen=True)
class Candidate:
    entity: Entity
    way: str
    roles: frozenset[str] = frozenset()
    links: int = 0
    """How often this name is a link to this entity, out of `all_links`."""
    all_links: int = 0
    sketch: str = ""
    """A few of its facts, in place of a missing description."""

    @property
    def about(self) -> str:
        return self.entity.description or self.sketch


@dataclass(frozen=True)
class Shortlists:
    candidates: list[list[Candidate]]
    """One list a cluster."""
    facts: list[Hop]
    neighbours: dict[str, Entity]
    """Both ends of every fact."""


def shortlist(article: Article, clusters: list[Cluster], graph: Graph) -> Shortlists:
    keys = [{} if cluster.ambiguous else spellings(cluster) for cluster in clusters]
    known = graph.named({key for own in keys for key in own})
    places = _main_places(clusters, known)
    years = [year for year, _ in Counter(YEAR.findall(article.text)).most_common(_MAIN_YEARS)]
    words = set(name_key(article.text).split())
    in_story = [
        spellings_in_story(cluster, places, years)
        | dict.fromkeys(team_keys(article.text, cluster, words), "team")
        for cluster in clusters
    ]
    known |= graph.named({key for own in in_story for key in own})
    lists = [
        _likeliest(cluster, _matching(cluster, more | own, known))
        for cluster, own, more in zip(clusters, keys, in_story, strict=True)
    ]
    facts = graph.facts_around({candidate.entity.id for listed in lists for candidate in listed})
    neighbours = graph.entities({end for fact in facts for end in (fact.head, fact.tail)})
    by_word = _around_favourites(lists, facts, neighbours)
    lists = [
        _likeliest(cluster, [*listed, *_named_in_part(cluster, listed, by_word)])
        for cluster, listed in zip(clusters, lists, strict=True)
    ]
    among = graph.facts_among({candidate.entity.id for listed in lists for candidate in listed})
    return Shortlists(_sketched(lists, facts, neighbours), [*facts, *among], neighbours)


def _main_places(clusters: list[Cluster], known: dict[str, list[NameMatch]]) -> list[str]:
    places = sorted((c for c in clusters if c.type == "LOC"), key=lambda cluster: -len(cluster.spans))
    keys = []
    for place in places[:_MAIN_PLACES]:
        keys.append(" ".join(place.words))
        if matches := known.get(keys[-1]):
            likeliest = max(matches, key=lambda match: (match.role == "demonym", match.entity.degree)).entity
            keys.append(name_key(likeliest.wikipedia_title.partition(" (")[0] or likeliest.label))
    return list(dict.fromkeys(keys))


def _matching(cluster: Cluster, keys: dict[str, str], known: dict[str, list[NameMatch]]) -> list[Candidate]:
    found = []
    for key, way in keys.items():
        by_entity: dict[Entity, list[NameMatch]] = defaultdict(list)
        for match in known.get(key, []):
            by_entity[match.entity].append(match)
        total = max((match.total for match in known.get(key, [])), default=0)
        found += [
            Candidate(entity, way, frozenset(m.role for m in same), sum(m.count for m in same), total)
            for entity, same in by_entity.items()
        ]
    if cluster.language:
        return [candidate for candidate in found if is_language(candidate.entity)]
    if teams := [candidate for candidate in found if candidate.way == "team"]:
        return teams
    named = any(c.way in ("exact", "respelt") and cluster.type_share(c.entity.type) > 0.3 for c in found)
    found = [c for c in found if c.way not in _GUESSES or _is_fair_guess(cluster, c, named)]
    if any("demonym" in candidate.roles for candidate in found):
        return [candidate for candidate in found if not is_language(candidate.entity)]
    exact = {candidate.entity.id for candidate in found if candidate.way == "exact"}
    return [c for c in found if c.way in ("exact", "dated", "placed") or c.entity.id not in exact]


def _is_fair_guess(cluster: Cluster, candidate: Candidate, named: bool) -> bool:
    """A changed name must find a proper noun of its type. A part counts only if the whole fails."""
    entity = candidate.entity
    if entity.label.islower() or (entity.type and cluster.type_share(entity.type) < 0.1):
        return False
    if candidate.way == "completed":
        return not named or cluster.type != "LOC"
    return not named and (
        candidate.way != "cut" or bool(entity.type and candidate.roles & {"label", "alias"})
    )


def _likeliest(cluster: Cluster, found: list[Candidate]) -> list[Candidate]:
    ranked = sorted(
        ((_promise(cluster, c), c) for c in found), key=lambda pair: (-pair[0], pair[1].entity.id)
    )
    best: dict[str, Candidate] = {}
    for promise, candidate in ranked:
        # A register's own entry has no fame, and must still be weighed against a famous namesake.
        named_so = candidate.way == "exact" and "label" in candidate.roles
        fits = named_so and candidate.entity.type in ("", cluster.type) and cluster.type != "LOC"
        if fits or promise > ranked[0][0] - _FAR_BEHIND:
            best.setdefault(candidate.entity.id, candidate)
    return list(best.values())[:_SHORTLIST]


def _promise(cluster: Cluster, candidate: Candidate) -> float:
    """A rough score that decides only who is weighed at all."""
    entity = candidate.entity
    fame = 0.45 * math.log1p(entity.popularity) + 0.4 * math.log1p(min(entity.degree, 3000))
    score = fame + 2 * candidate.links / (candidate.all_links + 1) - WAYS[candidate.way]
    if "demonym" in candidate.roles:
        return score + (2 if cluster.type != "PER" else -2)
    floor = 0.01 if "PER" in (entity.type, cluster.type) else 0.1
    fit = math.log(cluster.type_share(entity.type) + floor) if entity.type else -1
    return score + fit + ("label" in candidate.roles)


def _around_favourites(
    lists: list[list[Candidate]], facts: list[Hop], neighbours: dict[str, Entity]
) -> dict[str, list[tuple[list[str], Entity]]]:
    """The neighbours of each name's likeliest entity, by the first and last words of their labels."""
    favourites = {listed[0].entity.id for listed in lists if listed}
    near = {f.tail for f in facts if f.head in favourites} | {f.head for f in facts if f.tail in favourites}
    by_word = defaultdict(list)
    for entity in (neighbours[entity] for entity in near if entity in neighbours):
        words = name_key(entity.label.partition(",")[0]).split()
        for word in {*words[:1], *words[-1:]}:
            by_word[word].append((words, entity))
    return by_word


def _named_in_part(
    cluster: Cluster, listed: list[Candidate], by_word: dict[str, list[tuple[list[str], Entity]]]
) -> list[Candidate]:
    """ "Austen" beside one of her novels, or "Boston" beside one of its players."""
    if cluster.ambiguous or cluster.language or any(c.way == "team" for c in listed):
        return []
    words = cluster.words
    named = {c.entity.type for c in listed if c.way == "exact" and "label" in c.roles} - {"PER"}
    ends = words[-1:] if cluster.type == "PER" else dict.fromkeys((words[0], words[-1]))
    found = []
    for label, entity in (pair for end in ends for pair in by_word.get(end, [])):
        if cluster.type_share(entity.type) < 0.1 or entity.type in named:
            continue
        nickname = cluster.type == "PER" and label[-1] == words[-1] and label[0][:2] == words[0][:2]
        if nickname or set(words) < set(label):
            found.append(Candidate(entity, "neighbour"))
    return found


def _sketched(
    lists: list[list[Candidate]], facts: list[Hop], neighbours: dict[str, Entity]
) -> list[list[Candidate]]:
    bare = {c.entity.id for listed in lists for c in listed if not c.entity.description}
    told = defaultdict(list)
    for fact in sorted(facts, key=lambda fact: (fact.relation not in _CAREER, fact.relation, fact.tail)):
        if fact.head in bare and fact.tail in neighbours:
            value = neighbours[fact.tail].label
            told[fact.head].append(value if fact.relation in _CAREER else f"{fact.label} {value}")

    def sketch(entity: Entity) -> str:
        qualifier = entity.wikipedia_title.partition(" (")[2].rstrip(")")
        return ", ".join(filter(None, [qualifier, *told[entity.id][:_SKETCHED_FACTS]]))

    return [[replace(c, sketch=sketch(c.entity)) if c.entity.id in bare else c for c in own] for own in lists]
