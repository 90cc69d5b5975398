"""Search by path: from one entity, along a few relations, to whatever they reach."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from newspath_engine.errors import NewspathError
from newspath_engine.graph.hop import STATED, Hop
from newspath_engine.graph.inverses import SYMMETRIC, canonical
from newspath_engine.graph.traits import TRAITS
from newspath_engine.library.web.edges import Web, is_fact
from newspath_engine.library.web.phrases import relative_clause
from newspath_engine.library.web.routes import Walk, cost_of

if TYPE_CHECKING:
    from newspath_engine.library.library import Library

MOST_STEPS = 4
_MOST_REACHED = 20_000


@dataclass(frozen=True)
class Step:
    relation: str
    to_head: bool
    """From a director to the films, since a film is the head of "director"."""
    words: str = ""
    """Those of a `stated` relation."""


@dataclass(frozen=True)
class Pattern:
    anchor: str
    steps: tuple[Step, ...] = ()
    """From the anchor outwards."""

    def then(self, step: Step) -> "Pattern":
        return replace(self, steps=(*self.steps, step))


@dataclass(frozen=True)
class StepChoice:
    step: Step
    label: str
    phrase: str
    """Such as "whose director is …"."""
    reached: int
    facts: int
    """How many of those are reached without any guess."""
    examples: tuple[str, ...]


class Patterns:
    def __init__(self, library: "Library") -> None:
        self._library, self._web = library, Web(library.store)

    def next_steps(self, pattern: Pattern, typed: str = "", guesses: bool = True) -> list[StepChoice]:
        """The completion list: only steps that lead somewhere, and the most fruitful first."""
        walks = self.reach(pattern, guesses)
        hops = self._web.around(walks) if len(pattern.steps) < MOST_STEPS else []
        ends: dict[Step, dict[str, bool]] = defaultdict(dict)
        labels = {}
        for step, (ids, walked) in _extended(walks, hops, guesses):
            ends[step][ids[-1]] = ends[step].get(ids[-1], False) or all(map(is_fact, walked))
            labels[step] = walked[-1].label
        phrases = {step: relative_clause(step.relation, labels[step], step.to_head, "…") for step in ends}
        steps = [
            s for s in ends if typed.strip().casefold() in f"{phrases[s]} {labels[s]} {s.relation}".casefold()
        ]
        steps.sort(key=lambda step: (step.relation == STATED, -len(ends[step]), phrases[step]))
        names = self._library.entities.labels({end for step in steps for end in list(ends[step])[:3]})
        return [
            StepChoice(
                step,
                labels[step],
                phrases[step],
                len(ends[step]),
                sum(ends[step].values()),
                tuple(names[end] for end in list(ends[step])[:3]),
            )
            for step in steps
        ]

    def parse(self, anchor: str, steps: list[str], guesses: bool = True) -> Pattern:
        """Each step is a relation's label or id where only one direction leads on, or else its phrase."""
        pattern = Pattern(self._library.entities.find(anchor).id)
        for typed in steps:
            bare = _bare(typed)
            choices = self.next_steps(pattern, guesses=guesses)
            same = [c for c in choices if bare in map(_bare, (c.label, c.step.relation, c.phrase))]
            if len(same) != 1:
                offered = ", ".join(f"'{_bare(c.phrase)}'" for c in (same or choices)[:6])
                cause = "goes both ways" if same else "leads nowhere"
                advice = f"; try {offered}" if offered else ""
                raise NewspathError(f"'{typed}' {cause} from {self.describe(pattern)}{advice}.")
            pattern = pattern.then(same[0].step)
        return pattern

    def describe(self, pattern: Pattern) -> str:
        """ "anything that is a cast member of anything whose director is Martin Campbell"."""
        phrase = self._library.entities.find(pattern.anchor).label
        labels = self._web.relation_labels({step.relation for step in pattern.steps})
        for step in pattern.steps:
            label = step.words or labels[step.relation]
            phrase = f"anything {relative_clause(step.relation, label, step.to_head, phrase)}"
        return phrase

    def reach(self, pattern: Pattern, guesses: bool = True) -> dict[str, Walk]:
        """Each entity that matches, with the surest walk to it from the anchor."""
        if len(pattern.steps) > MOST_STEPS:
            raise NewspathError(f"A pattern can have at most {MOST_STEPS} steps.")
        anchor = self._library.entities.find(pattern.anchor).id
        walks: dict[str, Walk] = {anchor: ((anchor,), ())}
        for wanted in map(_canonical, pattern.steps):
            longer = _extended(walks, self._web.around(walks, wanted.relation), guesses)
            fitting = sorted((walk for step, walk in longer if step == wanted), key=_doubt, reverse=True)
            walks = {walk[0][-1]: walk for walk in fitting}
            if len(walks) > _MOST_REACHED:
                raise NewspathError(f"This pattern reaches more than {_MOST_REACHED:,} entities; narrow it.")
        return walks


def _extended(walks: dict[str, Walk], hops: list[Hop], guesses: bool) -> Iterator[tuple[Step, Walk]]:
    for hop in hops if guesses else filter(is_fact, hops):
        for near, far, to_head in ((hop.head, hop.tail, False), (hop.tail, hop.head, True)):
            ids, walked = walks.get(near, ((), ()))
            if not ids or far in ids:
                continue
            at_a_trait = walked and walked[-1].relation in TRAITS and walked[-1].tail == near
            if not (at_a_trait and to_head and hop.relation in TRAITS):
                step = Step(hop.relation, to_head and hop.relation not in SYMMETRIC, hop.key[3])
                yield step, ((*ids, far), (*walked, hop))


def _canonical(step: Step) -> Step:
    head, relation, _ = canonical("head", step.relation, "tail")
    return Step(
        relation, relation not in SYMMETRIC and step.to_head == (head == "head"), step.words.casefold()
    )


def _doubt(walk: Walk) -> tuple[float, tuple[str, ...]]:
    return sum(map(cost_of, walk[1])), walk[0]


def _bare(phrase: str) -> str:
    words = phrase.casefold().removesuffix("…").split()
    return " ".join(words)
