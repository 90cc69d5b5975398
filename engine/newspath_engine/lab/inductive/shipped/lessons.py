"""What the predictor learns from: sentences of Wikipedia and the news, and bare descriptions."""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from newspath_engine.inference.prediction.contexts import Context, contexts_in
from newspath_engine.inference.prediction.relations import RELATIONS, relations_of
from newspath_engine.inference.prediction.targets import Target
from newspath_engine.lab.data.files import read_rows
from newspath_engine.lab.inductive.corpus import read_sentences
from newspath_engine.lab.inductive.shipped.catalogue import Catalogue
from newspath_engine.lab.inductive.shipped.news import Facts, Subject

NOTHING = [0]
_SENTENCES_EACH = 2
_DRAWS = 9
_SPORTING = re.compile(
    r"ball|player|team|club|league|sport|rac(er|ing)|athlet|coach|cycl|box|swim|ski|golf|crick|driver"
)
_UNCOMMERCIAL = re.compile(
    r"agency|government|ministry|department|party|organi[sz]ation|court|legisl|band|club|team|force|house"
)
_QUALIFIERS = {
    "PER": (
        "",
        "",
        "",
        "",
        "former",
        "veteran",
        "retired",
        "leading",
        "local",
        "senior",
        "42-year-old",
        "fellow",
    ),
    "ORG": ("", "", "", "largest", "struggling", "rival", "state-run", "small", "leading"),
    "WORK": ("", "", "", "new", "hit", "1998", "acclaimed", "upcoming"),
    "LOC": ("", "", "small", "eastern"),
}
_BYSTANDERS = ("wife", "son", "daughter", "brother", "friend", "aide", "mother", "neighbour")
_STAFF = ("spokesman", "engineer", "professor", "researcher", "chief executive", "correspondent", "economist")


@dataclass(frozen=True)
class Lesson:
    contexts: tuple[Context, ...]
    facts: Facts


def wikipedia_lessons(data: Path, catalogue: Catalogue, rng: random.Random) -> Iterator[Lesson]:
    sentences = read_sentences(data)
    for entity, facts in _balanced(sentences.keys() & catalogue.entities.keys(), catalogue, 120, rng):
        cased = sorted(sentences[entity], key=lambda sentence: sentence.text.islower())
        yield Lesson(tuple(sentence.context() for sentence in cased[:_SENTENCES_EACH]), facts)


def description_lessons(catalogue: Catalogue, rng: random.Random) -> Iterator[Lesson]:
    """A graph's description reads much like the words beside a name in the news."""
    described = {
        id_ for id_, entity in catalogue.entities.items() if entity.description and entity.popularity
    }
    for entity, facts in _balanced(described, catalogue, 12, rng):
        description = catalogue.entities[entity].description.split(" (")[0]
        named = catalogue.targets.named_in(description)
        said = {
            relation: [n for n in numbers if n in named] or NOTHING
            if RELATIONS[relation].group != "kind"
            else numbers
            for relation, numbers in facts.items()
        }
        yield Lesson((Context("", description),), said)


def news_lessons(subjects: Iterable[Subject], catalogue: Catalogue) -> Iterator[Lesson]:
    for subject in subjects:
        known = subject.from_graph | subject.from_hops
        # Ties are few, so all those of the news are kept for calibration.
        facts = {relation: true for relation, true in known.items() if RELATIONS[relation].group != "tie"}
        if "P17" in facts and not catalogue.targets.could_be_in(subject.mentions[0].label, facts["P17"][0]):
            continue
        if facts:
            contexts = contexts_in(subject.document.article, subject.mentions)
            yield Lesson(tuple(contexts.values()), _with_absences(facts, subject.linked, catalogue))


def _balanced(
    entities: set[str], catalogue: Catalogue, each: int, rng: random.Random
) -> Iterator[tuple[str, Facts]]:
    """Those that bring a fact of which fewer than `each` have been seen."""
    seen = Counter[tuple[str, int]]()
    for entity in rng.sample(sorted(entities), len(entities)):
        facts = catalogue.facts_of(entity)
        pairs = [
            (r, number) for r, numbers in facts.items() for number in numbers if RELATIONS[r].group != "tie"
        ]
        if any(seen[pair] < each for pair in pairs):
            seen.update(pairs)
            yield entity, _with_absences(facts, entity, catalogue)


def _with_absences(facts: Facts, entity: str | None, catalogue: Catalogue) -> Facts:
    """A graph never says that a senator has no sport, or a ministry no industry; the model must know."""
    if entity is None:
        return facts
    type_, description = catalogue.type_of(entity), catalogue.entities[entity].description
    absent = []
    if type_ in ("PER", "ORG") and description and not _SPORTING.search(description):
        absent.append("P641")
    if type_ == "ORG" and _UNCOMMERCIAL.search(description) and "P452" not in facts:
        absent.append("P452")
    return facts | dict.fromkeys(absent, NOTHING)


class Phrasebook:
    """Descriptions made of our own phrases. They teach the titles of the news, and when to say nothing."""

    def __init__(self, catalogue: Catalogue, tables: Path, rng: random.Random) -> None:
        self._catalogue, self._rng = catalogue, rng
        self._meanings: dict[tuple[str, str], Facts] = defaultdict(dict)
        for number, target in catalogue.targets.listed.items():
            relation = target.relations[0]
            for phrase in catalogue.phrases.get(target.id, ()):
                for type_ in _types_described(relation, phrase, target):
                    self._meanings[type_, phrase].setdefault(relation, []).append(number)
        for type_, phrases in read_rows(tables / "silent.tsv"):
            self._meanings |= {(type_, phrase): {} for phrase in phrases.split("|")}

    def lessons(self) -> Iterator[Lesson]:
        ranges = self._catalogue.targets.ranges
        for (type_, phrase), facts in self._meanings.items():
            yield self._lesson(type_, phrase, facts)
            for _ in range(_DRAWS):
                yield self._varied(type_, phrase, facts)
        described = list(self._meanings.items())
        for country in ranges["P17"][1:]:
            for (type_, phrase), facts in self._rng.sample(described, 10):
                yield self._placed(type_, phrase, facts, country)
        for relation in ("P108", "P54", "P159"):
            for number in ranges[relation][1:] * 3:
                yield self._tied(relation, number)
        yield from (self._lesson(type_, "", {}) for type_ in list(_QUALIFIERS) * 50)

    def _varied(self, type_: str, phrase: str, facts: Facts) -> Lesson:
        rng, countries = self._rng, self._catalogue.targets.ranges["P17"][1:]
        if type_ == "PER" and rng.random() < 0.12:
            other = rng.choice(_BYSTANDERS)
            return self._lesson(
                type_, rng.choice((f"{phrase}'s {other}", f"the {other} of the {phrase}")), {}
            )
        phrase = f"{rng.choice(_QUALIFIERS[type_])} {phrase}".strip()
        if rng.random() < 0.5:
            # The best-known countries come first, and are drawn most.
            return self._placed(type_, phrase, facts, countries[int(len(countries) * rng.random() ** 3)])
        return self._lesson(type_, rng.choice(("", "a ", "the ")) + phrase, facts)

    def _placed(self, type_: str, phrase: str, facts: Facts, country: int) -> Lesson:
        rng, target = self._rng, self._catalogue.targets.listed[country]
        name, place = rng.choice(target.names), rng.choice((target.label, *target.places[:30]))
        forms = (
            f"{name} {phrase}",
            f"a {name} {phrase}",
            f"{place}'s {phrase}",
            f"{phrase} from {place}",
            f"a {phrase} in {place}",
        )
        own = {relation: [country] for relation in target.relations}
        return self._lesson(type_, rng.choice(forms), facts | own)

    def _tied(self, relation: str, number: int) -> Lesson:
        rng = self._rng
        name = rng.choice(self._catalogue.targets.listed[number].names)
        type_ = RELATIONS[relation].heads[0]
        fitting = {"P108": [], "P54": ["P106", "P641"], "P159": ["P452"]}[relation]
        roles = [p for (t, p), facts in self._meanings.items() if t == type_ and facts.keys() >= set(fitting)]
        role = rng.choice(roles if fitting else _STAFF)
        forms = (
            (f"{name}-based {role}", f"a {role} based in {name}")
            if relation == "P159"
            else (f"{name} {role}", f"a {role} at {name}", f"of {name}")
        )
        text = rng.choice(forms)
        facts = self._meanings[type_, role] if role in text else {}
        lesson = self._lesson(type_, text, facts | {relation: [number]})
        # The name may well tell a country or a sport, so those are left open.
        return Lesson(lesson.contexts, {r: n for r, n in lesson.facts.items() if n != NOTHING or r == "P106"})

    def _lesson(self, type_: str, text: str, facts: Facts) -> Lesson:
        said = {relation: facts.get(relation, NOTHING) for relation in relations_of(type_)}
        return Lesson((Context("", text),), said)


def _types_described(relation: str, phrase: str, target: Target) -> tuple[str, ...]:
    if relation != "P641" or phrase == target.label:
        return RELATIONS[relation].heads
    return (
        ("ORG",) if phrase.endswith(("club", "team", "side", "federation", "board", "promoter")) else ("PER",)
    )
