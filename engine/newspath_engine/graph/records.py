"""What a service or a dump says of one entity, and how that is read from Wikidata's JSON."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from newspath_engine.graph.periods import UNKNOWN, joined, period
from newspath_engine.graph.writing.draft import Draft

Json = dict[str, Any]
_LANGUAGES = ("en", "mul")
_YEAR = re.compile(r"([+-])0*(\d+)-")
# Wikimedia's own housekeeping (categories, portals, projects, sources), name parts and "different from".
_NOT_FACTS = frozenset(
    """P31 P279 P460 P734 P735 P910 P1151 P1343 P1424 P1464 P1465 P1740 P1791 P1792 P1889 P2354 P2633
    P2959 P5008 P5125 P6104 P7084 P7867 P8408 P8744 P8989 P9241 P10280""".split()  # noqa: SIM905
)
# Disambiguation pages, categories, lists, templates, family names and given names.
_NOT_THINGS = {"Q4167410", "Q22808320", "Q4167836", "Q13406463", "Q11266439", "Q101352", "Q202444"}


class Statement(NamedTuple):
    head: str
    relation: str
    tail: str
    period: str = ""
    rank: str = ""


@dataclass
class Record:
    """An id that the service does not know has a record with nothing else in it."""

    id: str
    label: str = ""
    description: str = ""
    title: str = ""
    popularity: int = 0
    aliases: list[str] = field(default_factory=list)
    demonyms: list[str] = field(default_factory=list)
    classes: list[str] = field(default_factory=list)
    parents: list[str] = field(default_factory=list)
    same: list[str] = field(default_factory=list)
    statements: list[Statement] = field(default_factory=list)
    cut: bool = False
    """It has more facts than we fetch."""

    @property
    def is_thing(self) -> bool:
        return bool(self.label) and _NOT_THINGS.isdisjoint(self.classes)

    def describe(self, draft: Draft) -> None:
        """Adds all of it but its statements."""
        draft.entity(
            self.id, self.label, self.description, "|".join(self.classes), self.title, self.popularity
        )
        for role, names in (("alias", self.aliases), ("demonym", self.demonyms)):
            for name in names:
                draft.alias(self.id, name, role)
        for other in self.same:
            draft.add("twins", (self.id, other))


def wikidata_record(entity: Json) -> Record:
    # Old replies write an empty object as an empty list.
    labels, descriptions, aliases, claims, sitelinks = (
        entity.get(part) or {} for part in ("labels", "descriptions", "aliases", "claims", "sitelinks")
    )
    id_, title = entity["id"], sitelinks.get("enwiki", {}).get("title", "")
    names = [labels[language]["value"] for language in _LANGUAGES if language in labels]
    names += [alias["value"] for language in _LANGUAGES for alias in aliases.get(language, ())]
    periods: dict[tuple[str, str], list[str]] = defaultdict(list)
    preferred = set()
    for relation in claims.keys() - _NOT_FACTS:
        for statement, tail in _items(claims, relation):
            periods[relation, tail].append(_period(statement.get("qualifiers") or {}))
            if statement.get("rank") == "preferred":
                preferred.add((relation, tail))
    demonyms = [value for _, value in _values(claims, "P1549") if value.get("language") == "en"]
    return Record(
        id_,
        " ".join((names[0] if names else title.partition(" (")[0]).split()),
        descriptions.get("en", {}).get("value", ""),
        title,
        # Links to an article grow about as the square of the languages that have it.
        round(len(sitelinks) ** 2 / 100),
        names[1:],
        [value["text"] for value in demonyms],
        [class_id for _, class_id in _items(claims, "P31")],
        [class_id for _, class_id in _items(claims, "P279")],
        statements=[
            Statement(id_, *fact, joined(held), "preferred" if fact in preferred else "")
            for fact, held in sorted(periods.items())
        ],
    )


def _values(claims: Json, relation: str) -> Iterator[tuple[Json, Json]]:
    for statement in claims.get(relation, ()):
        value = statement["mainsnak"].get("datavalue", {}).get("value")
        if statement.get("rank") != "deprecated" and isinstance(value, dict):
            yield statement, value


def _items(claims: Json, relation: str) -> Iterator[tuple[Json, str]]:
    for statement, value in _values(claims, relation):
        if value.get("entity-type") == "item":
            yield statement, value.get("id") or f"Q{value['numeric-id']}"


def _period(qualifiers: Json) -> str:
    start, end, point = (_year(qualifiers.get(name)) for name in ("P580", "P582", "P585"))
    return period(start, end) or point.strip(UNKNOWN)


def _year(snaks: list[Json] | None) -> str:
    """Not through `datetime`, since month and day may be zero and years may have eight digits."""
    if not snaks or snaks[0].get("snaktype") == "novalue":
        return ""
    time = snaks[0].get("datavalue", {}).get("value", {})
    found = _YEAR.match(time.get("time", ""))
    if not found:
        return UNKNOWN
    return ("c. " if time.get("precision", 9) < 9 else "") + found[2] + (" BCE" if found[1] == "-" else "")
