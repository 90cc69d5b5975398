"""Trains every extractor on one fold."""

import random
from collections.abc import Sequence
from dataclasses import replace

from torch import nn

from newspath_engine.context.extractor import ContextExtractor, Ltrmhsa
from newspath_engine.lab.contextual.cases import Case
from newspath_engine.lab.contextual.extraction.baselines import ContextWindow, RandomContext
from newspath_engine.lab.contextual.extraction.kematch import VARIANTS, KeMatch, Matching, fit_kematch
from newspath_engine.lab.contextual.extraction.survey import Surveyed
from newspath_engine.lab.contextual.extraction.text_ranker import TextRanker, text_only
from newspath_engine.lab.train.extractor import fit_extractor

Extractors = dict[str, ContextExtractor[Surveyed]]
RANDOM, WINDOW, TEXT_RANKER, OURS = "random", "context window", "LTRMHSA", "LTRMHSA with our features"


def kematch_name(representation: str, combination: str) -> str:
    return f"KEMatch, {representation}, {combination}"


def baselines() -> Extractors:
    return {RANDOM: RandomContext(), WINDOW: ContextWindow()}


class FromText(nn.Module):
    """The paper's extractors, which see vectors of text and none of our features."""

    def __init__(self) -> None:
        super().__init__()
        self.matchers = {kematch_name(*variant): KeMatch(*variant) for variant in VARIANTS}
        for name, matcher in self.matchers.items():
            self.add_module(name, matcher)
        self.ranker = Ltrmhsa()

    def fit(self, cases: Sequence[Case], epochs: int, rng: random.Random) -> None:
        matchings = [
            Matching(case.surveyed, rows, case.common)
            for case in cases
            if case.common is not None and (rows := gold_rows(case))
        ]
        for matcher in self.matchers.values():
            fit_kematch(matcher, matchings, epochs, rng)
        lessons = [replace(case.lesson, described=text_only(case.surveyed)) for case in cases]
        fit_extractor(self.ranker, lessons, (), epochs, rng, off_route_weight=1.0)

    def by_name(self) -> Extractors:
        return {**self.matchers, TEXT_RANKER: TextRanker(self.ranker)}


def gold_rows(case: Case) -> list[int]:
    """The candidates that lie on a right route."""
    on_route = {entity for route in case.lesson.routes for entity in route}
    return [row for row, entity in enumerate(case.lesson.candidates.entities) if entity.id in on_route]


def told_facts(cases: Sequence[Case]) -> list[Case]:
    return [replace(case, surveyed=case.with_facts) for case in cases if case.with_facts]
