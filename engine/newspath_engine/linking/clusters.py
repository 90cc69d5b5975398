"""Groups an article's names by who or what they mean: later "Craig" joins earlier "Daniel Craig"."""

import math
import re
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from newspath_engine.articles.article import Span
from newspath_engine.articles.datelines import datelines
from newspath_engine.graph.entity_types import ENTITY_TYPES
from newspath_engine.graph.graph import Graph
from newspath_engine.graph.names import name_key
from newspath_engine.linking.languages import language_uses
from newspath_engine.linking.tagger import Tagging

_SMALL_WORDS = {"of", "the", "and", "for", "on", "in", "de", "&"}
GENERATIONS = {"jr", "sr", "ii", "iii"}
_COMPANY_ENDINGS = "inc corp corporation co company ltd limited plc llc group holdings ag sa fc"
COMPANY_ENDINGS = set(_COMPANY_ENDINGS.split())
_TITLES = (
    "mr mrs ms miss dr prof professor sir dame lord lady saint st pope king queen prince princess emperor "
    "president senator sen rep gov governor mayor judge justice general gen col colonel captain capt lt sgt "
    "sheikh ayatollah rev father bishop archbishop cardinal chancellor"
)
TITLES = set(_TITLES.split())
_FAMOUS = 30  # neighbours
_TONGUE = np.array([kind == "MISC" for kind in ENTITY_TYPES], np.float32)
_PERSON = np.array([kind == "PER" for kind in ENTITY_TYPES], np.float32)
_PLACE = np.array([kind == "LOC" for kind in ENTITY_TYPES], np.float32)
_HEADLINE = re.compile(r".{,160}[^.\n]\n")
_RELATIVE = re.compile(
    r"\b(?:husband|wife|widow(?:er)?|son|daughter|father|mother|brother|sister|uncle|aunt|nephew|niece),? "
    r"(?:(?:Mrs?|Ms|Miss|Dr)\.? )\Z"
)
_OPEN_BRACKET = re.compile(r"\s?\([\"']?\Z")


@dataclass(eq=False)
class Cluster:
    names: list[str]
    """Its different spellings, the fullest first."""
    spans: list[Span]
    type_votes: NDArray[np.float32]
    ambiguous: bool = False
    """A bare surname that several people in the article share."""
    in_graph: bool = False
    """The graph has an entity of this type by exactly this name."""
    famous: frozenset[str] = frozenset()
    """The well-known entities that go by this name."""
    language: bool = False
    """ "In Danish", as against "the Danish minister"."""
    words: list[str] = field(init=False)
    introduced_at: float = field(init=False)
    """Where the story first uses it. A headline does not count: it shortens what the story will spell out."""

    def __post_init__(self) -> None:
        self.introduced_at = self.spans[0][0]
        self.words = name_key(self.names[0]).split()

    @property
    def type(self) -> str:
        return ENTITY_TYPES[int(self.type_votes.argmax())]

    @cached_property
    def initials(self) -> set[str]:
        main_words = [word for word in self.words if word not in _SMALL_WORDS]
        return {"".join(word[0] for word in words) for words in (self.words, main_words)}

    def type_share(self, kind: str) -> float:
        """Zero for the empty type of an entity that the graph tells little of."""
        if not kind:
            return 0.0
        return float(self.type_votes[ENTITY_TYPES.index(kind)] / max(self.type_votes.sum(), 1e-6))

    def absorb(self, other: "Cluster") -> None:
        self.names += other.names
        self.spans = sorted(self.spans + other.spans)
        # A full name shows its type more surely than a short one does.
        self.type_votes += other.type_votes / 2


def cluster_names(tagging: Tagging, spans: list[Span], graph: Graph) -> list[Cluster]:
    by_key: dict[str, list[Span]] = defaultdict(list)
    for start, end in spans:
        by_key[name_key(tagging.text[start:end])].append((start, end))
    by_key.pop("", None)
    known = graph.named(by_key)
    filed_from = {dateline.start() for dateline in datelines(tagging.original)}
    story_from = headline.end() if (headline := _HEADLINE.match(tagging.text)) else 0
    clusters = []
    apart = []
    for key, same in by_key.items():
        if spoken := language_uses(tagging, same, known.get(key, [])):
            apart.append(Cluster([tagging.text[slice(*spoken[0])]], spoken, _TONGUE, language=True))
            same = sorted(set(same) - set(spoken))
        if " " not in key and (related := _relatives(tagging.text, same)):
            apart.append(Cluster([tagging.text[slice(*related[0])]], related, _PERSON, ambiguous=True))
            same = sorted(set(same) - set(related))
        if not same:
            continue
        votes = np.sum([_PLACE if span[0] in filed_from else tagging.types_of(span) for span in same], 0)
        cluster = Cluster([" ".join(tagging.text[slice(*same[0])].split())], same, votes)
        cluster.in_graph = any(
            m.role == "label" and m.entity.type == cluster.type for m in known.get(key, [])
        )
        cluster.famous = frozenset(m.entity.id for m in known.get(key, []) if m.entity.degree >= _FAMOUS)
        cluster.introduced_at = next((start for start, _ in same if start >= story_from), math.inf)
        clusters.append(cluster)
    kept: list[Cluster] = []
    by_word: dict[str, list[Cluster]] = defaultdict(list)
    for cluster in sorted(clusters, key=lambda cluster: -len(cluster.words)):
        owners = _spelt_out(tagging.text, cluster, kept) or _fuller_names(cluster, by_word[cluster.words[0]])
        if len(owners) == 1:
            owners[0].absorb(cluster)
            continue
        cluster.ambiguous = bool(owners) and all(owner.type == "PER" for owner in owners)
        kept.append(cluster)
        for word in set(cluster.words):
            by_word[word].append(cluster)
    return sorted(kept + apart, key=lambda cluster: cluster.spans[0])


def _relatives(text: str, surnames: list[Span]) -> list[Span]:
    """In "Ana Roe resigned. Her husband, Mr Roe, stayed", neither this nor a later "Mr Roe" is Ana."""
    before = {span: text[max(span[0] - 20, 0) : span[0]] for span in surnames}
    titles = tuple(f"{words.split()[-1]} " for words in before.values() if _RELATIVE.search(words))
    return [span for span, words in before.items() if words.endswith(titles)]


def _spelt_out(text: str, short: Cluster, fuller: list[Cluster]) -> list[Cluster]:
    """The names of which this one is an acronym."""
    letters = short.words[0]
    if len(short.words) > 1 or sum(map(str.isupper, short.names[0])) < 2:
        return []
    brackets = (_OPEN_BRACKET.search(text, max(start - 3, 0), start) for start, _ in short.spans)
    defined_at = {bracket.start() for bracket in brackets if bracket}
    for full in fuller if defined_at else ():
        defines = any(end in defined_at for _, end in full.spans)
        # "Jo Smith (CDU)" gives a party, and "Acme (NYSE: ACM)" a market.
        if defines and full.type != "PER" and _in_order(list(letters), list("".join(full.words))):
            return [full]
    return [full for full in fuller if letters in full.initials and full.type == short.type != "PER"]


def _in_order(some: list[str], among: list[str]) -> bool:
    remaining = iter(among)
    return all(item in remaining for item in some)


def _fuller_names(short: Cluster, sharing_a_word: list[Cluster]) -> list[Cluster]:
    owners = [
        full for full in sharing_a_word if len(full.words) > len(short.words) and _shortens(short, full)
    ]
    people = [full for full in owners if full.type == "PER"]
    if not people or short.type_share("PER") <= 0.5:
        return owners
    word = short.names[0].split()[-1]
    by_surname = [full for full in people if full.names[0].split()[-1] == word]
    people = by_surname or [full for full in people if word in full.names[0].split()] or people
    # News keeps a bare surname for whoever had it first, and names their relatives in full.
    for start, _ in short.spans:
        if introduced := [full for full in people if full.spans[0][0] < start]:
            return introduced
    return people


def _opens_despite_its_type(short: Cluster, full: Cluster) -> bool:
    """The tagger wavers over an invented name: alone, "Delmar" may look like a person."""
    is_unknown = not (short.in_graph or short.famous) and short.type not in ("LOC", full.type)
    might_agree = full.type != "WORK" and min(short.type_share("ORG"), full.type_share("ORG")) > 0.2
    return is_unknown and might_agree and full.words[: len(short.words)] == short.words


def _shortens(short: Cluster, full: Cluster) -> bool:
    if full.type == "PER":
        if len(short.words) > 1 and (GENERATIONS & set(full.words)) != (GENERATIONS & set(short.words)):
            return False
        # "George Bush" may be the father of "George W. Bush", but seldom in one article.
        return short.type_share("PER") > 0.1 and _in_order(short.words, full.words)
    size, introduced = len(short.words), full.spans[0][0] < short.introduced_at
    if introduced and _opens_despite_its_type(short, full):
        return True
    if "LOC" in (short.type, full.type) and not (short.type_share(full.type) > 0.3 and full.type != "LOC"):
        return False
    if full.words[:size] == short.words:
        rest = set(full.words[size:])
        if rest <= COMPANY_ENDINGS or rest == {"party"}:
            return True
        if short.famous & full.famous and not short.in_graph:
            return True
        if short.in_graph or (short.famous and size > 1):
            return False
        # "Sony Pictures" after "Sony" is another company; "Delmar" after "Delmar Shipping" is the same one.
        return short.type == full.type and introduced and not any(map(str.isdigit, rest))
    return (
        full.words[-size:] == short.words
        and short.type == full.type
        and (introduced or full.words[0].isdigit())
        and "of" not in full.words[:-size]
    )
