"""The entities that a prediction can point to, and how to tell that a text names one."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

from newspath_engine.errors import DamagedModel
from newspath_engine.inference.prediction.relations import RELATIONS
from newspath_engine.models.calibration import Calibration

Words = tuple[str, ...]
_LONGEST_NAME = 6
_WIDER = re.compile(
    r"\b(Africa|Europe|Asia|(Latin|North|South|Central) America|Middle East)(n|an|ern)?$|\b(Ocean|Sea)$"
    r"|^(Gulf of|(Pacific|Atlantic|Caribbean|Mediterranean|Arctic|Antarctica?|Earth|Moon|Mars)$)"
)


@dataclass(frozen=True)
class Target:
    id: str
    label: str
    relations: Sequence[str]
    names: Sequence[str] = ()
    """With its demonyms. For a kind, such as an occupation, they are the usual words for it."""
    places: Sequence[str] = ()
    """A country's well-known cities and regions."""


def words_of(text: str) -> Words:
    return tuple(re.findall(r"\w+", text.replace(".", "")))


class Targets:
    """Numbered from 1, as the network's entities are. Number 0 is "the text does not say"."""

    def __init__(self, targets: Sequence[Target], calibrations: dict[str, Calibration]) -> None:
        self.listed = dict(enumerate(targets, 1))
        self.numbers = {target.id: number for number, target in self.listed.items()}
        self.calibrations = calibrations
        self.ranges = {
            relation: [0, *(n for n, target in self.listed.items() if relation in target.relations)]
            for relation in RELATIONS
        }
        # Apart for each group, so that the University of Sydney also counts as Sydney.
        self._names: dict[str, dict[Words, set[int]]] = defaultdict(dict)
        for number, target in self.listed.items():
            group = RELATIONS[target.relations[0]].group
            for name in (*target.names, *target.places):
                words = words_of(name.lower() if group == "kind" else name)
                self._names[group].setdefault(words, set()).add(number)
        self._openings = {name[0] for names in self._names.values() for name in names}
        self._countries = {
            words_of(n) for target in targets if "P17" in target.relations for n in target.names
        }

    def find(self, name: str) -> Target | None:
        """By its id, its label or one of its names."""
        key = words_of(name.casefold())
        for fields in (lambda t: (t.id, t.label), lambda t: t.names):
            for target in self.listed.values():
                if any(words_of(field.casefold()) == key for field in fields(target)):
                    return target
        return None

    def named_in(self, text: str) -> Counter[int]:
        """The longest name wins, so that New Mexico is not Mexico."""
        found = Counter[int]()
        for group, names in self._names.items():
            words, end = words_of(text.lower() if group == "kind" else text), 0
            for start in (place for place, word in enumerate(words) if word in self._openings):
                spans = (words[start : start + length] for length in range(_LONGEST_NAME, 0, -1))
                if start >= end and (name := next((span for span in spans if span in names), None)):
                    found.update(names[name])
                    end = start + len(name)
        return found

    def could_be_in(self, name: str, country: int) -> bool:
        """No country is in another, nor is a sea or a continent, and London is where it is."""
        words = words_of(name.removeprefix("the "))
        known = self._names["country"].get(words, {country})
        return words not in self._countries and not _WIDER.search(name) and country in known

    def save(self, path: Path) -> None:
        calibrations = json.dumps({group: asdict(fit) for group, fit in self.calibrations.items()})
        rows = ",\n".join(json.dumps(asdict(target), ensure_ascii=False) for target in self.listed.values())
        path.write_text(f'{{"calibrations": {calibrations},\n"targets": [\n{rows}\n]}}\n', "utf-8")

    @classmethod
    def load(cls, path: Path) -> Self:
        try:
            saved = json.loads(path.read_text("utf-8"))
            calibrations = {group: Calibration(**fit) for group, fit in saved["calibrations"].items()}
            return cls([Target(**target) for target in saved["targets"]], calibrations)
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise DamagedModel(path) from error
