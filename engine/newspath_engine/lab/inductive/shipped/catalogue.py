"""The targets: kinds from our own table, and countries, employers, teams and cities from the graph."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from newspath_engine.graph.entity_types import type_of_phrase
from newspath_engine.inference.prediction.relations import RELATIONS, relations_of
from newspath_engine.inference.prediction.targets import Target, Targets, words_of
from newspath_engine.lab.data.files import read_rows

_SOVEREIGN, _HISTORICAL = "Q3624078", "Q3024240"
# The Netherlands, Taiwan, Palestine and Kosovo, which the graph does not class as sovereign states.
_ALSO_COUNTRIES = {"Q55", "Q865", "Q219060", "Q1246"}
# The Dutch and Danish kingdoms, which double their countries; and the Vatican, whose citizens are clergy.
_NOT_COUNTRIES = {"Q29999", "Q756617", "Q237"}
_SHORT_NAMES = {"US", "USA", "UK", "Britain", "Burma", "Congo", "Palestine", "Czechia", "Holland"}
_MOST = {"P108": 450, "P54": 300, "P159": 300}
_PLACE_FROM = 3  # pages that link to it
_EMPLOYER = re.compile(
    r"\b(business|enterprise|company|corporation|manufacturer|airline|bank|broadcaster|newspaper|news agency"
    r"|television|university|space agency|laboratory|research institute)\b"
)
# Working for one of these would give away a belief.
_TELLING = re.compile(
    r"part(y|ies)\b|politic|conservativ|liberal\b(?! arts)|progressive|wing\b|communis|socialis"
    r"|union\b|think |advoca|propagand"
    r"|relig|church|cathol|christ|jesuit|pontif|theolog|seminar|baptist|methodist|lutheran"
    r"|evangel|latter-day|jew|yeshiva|hebrew|islam|muslim|hindu|buddh|black\b|lgbt|gay|adult|porn|playboy"
    r"|brigham|notre dame|georgetown|fordham|baylor|howard|brandeis|boston college|al-azhar|fox news"
    r"|pepperdine|saint louis univ|humanité|hebdo"
)


@dataclass(frozen=True)
class Known:
    label: str
    description: str
    aliases: list[str]
    classes: list[str]
    title: str
    popularity: int


class Catalogue:
    def __init__(self, data: Path, tables: Path) -> None:
        graph = data / "graph"
        self.entities = {
            id_: Known(label, description, aliases.split("|"), types.split("|"), title, int(links or 0))
            for id_, label, description, aliases, types, title, links in read_rows(graph / "entities.tsv.gz")
        }
        self._classes = {row[0]: row[1] for row in read_rows(graph / "classes.tsv.gz")}
        self.facts: dict[str, dict[str, list[str]]] = {relation: defaultdict(list) for relation in RELATIONS}
        for head, relation, tail, _ in read_rows(graph / "facts.tsv.gz"):
            if relation in RELATIONS:
                self.facts[relation][head].append(tail)
        self.demonyms = defaultdict(list, {"Q889": ["Afghan"]})  # the one that the graph lacks
        for demonym, id_ in read_rows(graph / "demonyms.tsv"):
            self.demonyms[id_].append(demonym)

        kinds = list(read_rows(tables / "targets.tsv"))
        self.phrases = {id_: [label, *phrases.split("|")] for _, id_, label, phrases in kinds}
        listed = [Target(id_, label, (relation,), self.phrases[id_]) for relation, id_, label, _ in kinds]
        self.targets = Targets([*listed, *self._countries(), *self._ties()], {})
        self._numbers = {
            (relation, key): number
            for number, target in self.targets.listed.items()
            for relation in target.relations
            for key in (target.id, *self.phrases.get(target.id, ()))
        }

    def type_of(self, id_: str) -> str:
        entity = self.entities[id_]
        phrases = (*(self._classes.get(class_, "") for class_ in entity.classes), entity.description)
        return next(filter(None, map(type_of_phrase, phrases)), "")

    def facts_of(self, id_: str) -> dict[str, list[int]]:
        """Its targets by relation. A narrower kind counts as ours: a film actor is an actor."""
        found = {}
        for relation in relations_of(self.type_of(id_)):
            tails = self.facts[relation].get(id_, ())
            numbers = {self._numbers.get((relation, key)) for t in tails for key in (t, self._label(t))}
            if known := sorted(filter(None, numbers)):
                found[relation] = known
        return found

    def _countries(self) -> list[Target]:
        countries = _ALSO_COUNTRIES | {
            id_
            for id_, entity in self.entities.items()
            if _SOVEREIGN in entity.classes
            and _HISTORICAL not in entity.classes
            and not re.search(r"\d{4}|former|historical", entity.description)
        }
        countries -= _NOT_COUNTRIES
        names = {id_: [*self._names(id_), *self.demonyms[id_]] for id_ in countries}
        taken = {words_of(name) for listed in names.values() for name in listed}
        places: dict[str, list[str]] = defaultdict(list)
        for id_ in self._by_fame(self.facts["P17"]):
            entity, within = self.entities[id_], countries.intersection(self.facts["P17"][id_])
            if entity.popularity >= _PLACE_FROM and len(within) == 1 and self.type_of(id_) == "LOC":
                fresh = [n for n in (entity.label, *self.demonyms[id_]) if words_of(n) not in taken]
                places[within.pop()] += [name for name in fresh if not name.islower()]
                taken.update(map(words_of, fresh))
        relations = [id_ for id_, relation in RELATIONS.items() if relation.group == "country"]
        return [
            Target(id_, self._label(id_), relations, names[id_], places[id_])
            for id_ in self._by_fame(countries)
        ]

    def _ties(self) -> list[Target]:
        def about(id_: str) -> str:
            entity = self.entities[id_]
            classes = (self._classes.get(class_, "") for class_ in entity.classes)
            return ", ".join((entity.label, entity.description, *classes)).lower()

        def fits(relation: str, id_: str) -> bool:
            if self._label(id_).islower() or _SOVEREIGN in self.entities[id_].classes:
                return False
            if relation == "P159":
                return self.type_of(id_) == "LOC" and bool(re.search(r"\b(city|town)\b", about(id_)))
            is_team = bool(re.search(r"\b(team|club)\b", about(id_)))
            if relation == "P54":
                return is_team and not re.search("national|men's", about(id_))
            return not is_team and bool(_EMPLOYER.search(about(id_))) and not _TELLING.search(about(id_))

        chosen: dict[str, str] = {}
        for relation, most in _MOST.items():
            tails = Counter(tail for listed in self.facts[relation].values() for tail in listed)
            pool = {*tails, *(self.facts["P452"] if relation == "P108" else ())}
            ranked = sorted(pool, key=lambda id_: (-self.entities[id_].popularity - tails[id_] / 4, id_))
            fitting = [id_ for id_ in ranked if fits(relation, id_) and id_ not in chosen]
            chosen |= dict.fromkeys(fitting[:most], relation)
        return [
            Target(id_, self._label(id_), (relation,), self._names(id_, aliases=relation != "P159"))
            for id_, relation in chosen.items()
        ]

    def _by_fame(self, ids: Iterable[str]) -> list[str]:
        return sorted(ids, key=lambda id_: (-self.entities[id_].popularity, id_))

    def _label(self, id_: str) -> str:
        return self.entities[id_].label

    def _names(self, id_: str, aliases: bool = True) -> list[str]:
        """Aliases hold nicknames, codes and common words, so only plain shortenings of the label count."""
        entity = self.entities[id_]
        label = words_of(entity.label)
        initials = "".join(word[0] for word in label if word[0].isupper())
        is_country = _SOVEREIGN in entity.classes or id_ in _ALSO_COUNTRIES
        short = [
            alias
            for alias in (entity.aliases if aliases else ())
            if (words := words_of(alias))
            and "'" not in alias
            and (
                (len(words) > 1 and words == label[: len(words)])
                or (len(initials) > 2 and words == (initials,))
                or (alias in _SHORT_NAMES and is_country)
            )
        ]
        title = re.sub(r" \(.*|,.*| F\.?C\.?$| Inc\.?$", "", entity.title)
        names = {words_of(name): name for name in (*short, title, entity.label) if name}
        return sorted(names.values())
