"""The other names under which a graph may file what an article names."""

import re
from collections.abc import Iterator, Sequence

from newspath_engine.graph.names import name_key
from newspath_engine.linking.clusters import COMPANY_ENDINGS, GENERATIONS, TITLES, Cluster

YEAR = re.compile(r"\b(?:1[5-9]|20)\d\d\b")
# How a key comes from the article's name, with a rough cost that only orders the shortlist.
WAYS = {
    "exact": 0.0,
    "respelt": 0.3,
    "short form": 1.5,
    "acronym": 2.0,
    "number": 1.0,
    "trimmed": 1.0,
    "cut": 2.5,
    "completed": 1.5,
    "placed": 0.5,
    "dated": 0.5,
    "team": 0.0,
    "neighbour": 1.0,
}
_SAME = [
    *(("us", "united states"), ("uk", "united kingdom"), ("un", "united nations"), ("eu", "european union")),
    *(("st", "saint"), ("mt", "mount"), ("ft", "fort"), ("&", "and"), ("first", "1st"), ("second", "2nd")),
    *(("centre", "center"), ("defence", "defense"), ("labour", "labor"), ("theatre", "theater")),
    *(("organisation", "organization"), ("programme", "program"), ("harbour", "harbor"), ("of", "for")),
    *(("fc", "football club"), ("corp", "corporation"), ("co", "company"), ("olympics", "olympic games")),
    *(("airport", "international airport"), ("station", "railway station"), ("at", ""), ("the", "")),
]
_ENDINGS = {
    "ORG": "company,corporation,inc,group,party,university,fc,afc,magazine,airlines,motors,motor company",
    "LOC": "city,county,province,river,island,islands,ocean,region,district,governorate,hotel",
    "EVENT": "games,championship,championships",
    "WORK": "award,awards,prize",
}
_KINDS = {"river", "magazine", "newspaper", "province", "region", "city", "museum"}
_OPENINGS = {"ORG": "university of,fc", "LOC": "river,mount"}


def spellings(cluster: Cluster) -> dict[str, str]:
    """Name keys, each with the way in which it was made."""
    words, name = cluster.words, " ".join(cluster.words)
    if cluster.language:
        return {name: "exact", f"{name} language": "exact"}
    found = [(name, "exact"), *((key, "respelt") for key in _respelt(words))]
    for other in cluster.names[1:]:
        # A bare surname would only find a more famous namesake.
        if cluster.type != "PER":
            found.append((name_key(other), "acronym" if other.isupper() else "short form"))
        elif " " in other:
            found.insert(0, (name_key(other), "exact"))
    found += _of_a_person(words) if cluster.type == "PER" else _of_a_thing(words, cluster.type)
    return _first_way(found)


def spellings_in_story(cluster: Cluster, places: Sequence[str], years: Sequence[str]) -> dict[str, str]:
    """ "The Senate" of a story about Australia, or the "World Cup" of its year."""
    if cluster.type == "PER" or cluster.language:
        return {}
    name = " ".join(cluster.words)
    found = [
        (key, "placed")
        for place in places
        if place != name
        for key in (f"{place} {name}", f"{name} {place}", f"{name} of {place}", f"{name} of the {place}")
    ]
    if cluster.type == "ORG":
        offices = ("department of", "department of the")
        found += [(f"{place} {office} {name}", "placed") for place in places for office in offices]
    if cluster.type in ("EVENT", "WORK"):
        own = YEAR.findall(name)
        bare = " ".join(word for word in cluster.words if word not in own)
        found += [(key, "dated") for year in own or years for key in (f"{year} {bare}", f"{bare} {year}")]
    return _first_way(found)


def _first_way(found: list[tuple[str, str]]) -> dict[str, str]:
    return {key: way for key, way in reversed(found) if key}


def _respelt(words: list[str]) -> Iterator[str]:
    padded = f" {' '.join(words)} "
    for pair in _SAME:
        for old, new in (pair, pair[::-1]):
            if f" {old} " in padded:
                yield " ".join(padded.replace(f" {old} ", f" {new} ").split())
    for at in range(1, len(words)):  # "Zhou En-lai", "Wal-Mart", "J. K. Rowling"
        yield " ".join([*words[: at - 1], words[at - 1] + words[at], *words[at + 1 :]])
    if len(words) > 1 and len(words[0]) == 2:
        yield " ".join([*words[0], *words[1:]])


def _of_a_person(words: list[str]) -> Iterator[tuple[str, str]]:
    plain = [word for word in words if word not in GENERATIONS] or words
    while len(plain) > 1 and plain[0] in TITLES:
        plain = plain[1:]
    yield " ".join(plain), "trimmed"
    if len(plain) > 2:
        yield f"{plain[0]} {plain[-1]}", "trimmed"
        yield " ".join(plain[1:]), "cut"
        yield " ".join(plain[:-1]), "cut"
    if len(plain) == 2:
        yield f"{plain[1]} {plain[0]}", "cut"  # the family name may come first
        yield f"{plain[0]} al {plain[1]}", "completed"


def _of_a_thing(words: list[str], kind: str) -> Iterator[tuple[str, str]]:
    name = " ".join(words)
    yield name[:-1] if name.endswith("s") else f"{name}s", "number"
    if len(words) > 1 and words[-1] in COMPANY_ENDINGS | _KINDS:
        yield " ".join(words[:-1]), "trimmed"
    if len(words) > 1 and words[0] in _KINDS:
        yield " ".join(words[1:]), "trimmed"
    if len(words) > 2 or (len(words) == 2 and kind == "ORG"):
        yield " ".join(words[:-1]), "cut"
    if len(words) > 2:
        yield " ".join(words[1:]), "cut"
    if words[1:2] == ["of"] and len(words) > 2:  # "University of Oxford", "City of Leeds"
        yield " ".join([*words[2:], words[0]]), "completed"
        if kind == "LOC":
            yield " ".join(words[2:]), "trimmed"
    elif len(words) > 1:
        yield " ".join([words[-1], "of", *words[:-1]]), "completed"
    if kind == "LOC" and (stem := name.removesuffix("s")).endswith("an"):  # "Californians", "Texan"
        yield from (
            (key, "number") for key in (stem[:-1], stem[:-2], stem[:-3], f"{stem[:-1]}s") if len(key) > 3
        )
    yield from ((f"{name} {ending}", "completed") for ending in _ENDINGS.get(kind, "").split(",") if ending)
    yield from ((f"{start} {name}", "completed") for start in _OPENINGS.get(kind, "").split(",") if start)
