"""The entities of `news-hops` articles, with what is known to be true of them."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from newspath_engine.errors import NewspathError
from newspath_engine.inference.prediction.relations import RELATIONS, relations_of
from newspath_engine.inference.prediction.targets import words_of
from newspath_engine.lab.data.documents import Document
from newspath_engine.lab.data.files import opened
from newspath_engine.lab.inductive.shipped.catalogue import Catalogue
from newspath_engine.linking.mention import Mention

Facts = dict[str, list[int]]
"""The numbers of the true targets, by relation."""

# What a labelled hop implies for its head, or for its tail: a country's president is its citizen.
_OF_HEAD = {
    "P27": "P27",
    "P17": "P17",
    "P1001": "P17",
    "P495": "P495",
    "P108": "P108",
    "P54": "P54",
    "P159": "P159",
}
_OF_TAIL = {"P35": "P27", "P6": "P27", "P169": "P108", "P488": "P108", "P1037": "P108"}


@dataclass(frozen=True)
class Subject:
    document: Document
    mentions: list[Mention]
    in_graph: bool
    linked: str | None
    from_graph: Facts
    from_hops: Facts
    labelled: Facts | None
    """From our own table, where it covers the article."""

    def true(self, relation: str) -> list[int]:
        """The labelled hops already hold an article's employers, teams and seats, so our table does not."""
        return (self.from_hops if RELATIONS[relation].group == "tie" else self.labelled or {}).get(
            relation, []
        )


class News:
    def __init__(self, catalogue: Catalogue, tables: Path) -> None:
        self._catalogue = catalogue
        self._by_name = defaultdict(list)
        for id_, entity in catalogue.entities.items():
            for name in {entity.label, entity.title}:
                self._by_name[name].append(id_)
        self._values = defaultdict(set)
        for number, target in catalogue.targets.listed.items():
            for name in (target.label, *target.names):
                self._values[words_of(name)].add(number)
        self.labels = dict(self._read_labels(tables / "news-labels.txt"))

    def subjects(self, document: Document) -> Iterator[Subject]:
        mentions = defaultdict(list)
        for mention in document.mentions:
            mentions[mention.entity].append(mention)
        implied: dict[str, list[tuple[str, int]]] = defaultdict(list)
        for hop in document.hops:
            for table, own, other in ((_OF_HEAD, hop.head, hop.tail), (_OF_TAIL, hop.tail, hop.head)):
                if hop.relation in table and hop.status == "asserted":
                    names = (document.article.text[m.start : m.end] for m in mentions[other])
                    implied[own] += [(table[hop.relation], n) for name in names for n in self._named(name)]
        labels = self.labels.get(document.id)
        for entity, own_mentions in mentions.items():
            if own_mentions and (relations := relations_of(own_mentions[0].type)):
                linked = self._linked(own_mentions[0])
                labelled = [(r, n) for r in relations for n in (labels or {}).get(entity, ())]
                yield Subject(
                    document,
                    own_mentions,
                    own_mentions[0].label in self._by_name,
                    linked,
                    self._catalogue.facts_of(linked) if linked else {},
                    self._fitting(implied[entity], relations),
                    None if labels is None else self._fitting(labelled, relations),
                )

    def _linked(self, mention: Mention) -> str | None:
        """Only beyond doubt: a full name, of the right type, that Wikipedia uses for one entity alone."""
        known = self._catalogue.entities
        bearers = [id_ for id_ in self._by_name.get(mention.label, ()) if known[id_].popularity]
        full = mention.type != "PER" or " " in mention.label
        return (
            bearers[0]
            if full and len(bearers) == 1 and self._catalogue.type_of(bearers[0]) == mention.type
            else None
        )

    def _named(self, name: str) -> set[int]:
        return self._values.get(words_of(name), set())

    def _fitting(self, facts: list[tuple[str, int]], relations: list[str]) -> Facts:
        listed = self._catalogue.targets.listed
        found = {
            relation: sorted({n for r, n in facts if r == relation and r in listed[n].relations})
            for relation in RELATIONS
        }
        return {relation: numbers for relation, numbers in found.items() if numbers and relation in relations}

    def _read_labels(self, path: Path) -> Iterator[tuple[str, dict[str, list[int]]]]:
        with opened(path) as file:
            lines = file.read().splitlines()
        for line in lines:
            if not line.startswith("#"):
                article, *entries = line.split("; ")
                values: dict[str, list[int]] = defaultdict(list)
                for value, entities in (entry.split(": ") for entry in entries):
                    if not self._named(value):
                        raise NewspathError(f"In {path}, '{value}' is not the name of a target.")
                    for entity in entities.split():
                        values[entity] += self._named(value)
                yield article, values
