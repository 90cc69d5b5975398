"""Trains every extractor on one fold."""

import random
from collections.abc import Sequence
from dataclasses import replace

from newspath_engine.context.extractor import ContextExtractor, Ltrmhsa
from newspath_engine.lab.contextual.cases import Case
from newspath_engine.lab.contextual.extraction.baselines import ContextWindow, RandomContext
from newspath_engine.lab.contextual.extraction.kematch import VARIANTS, KeMatch, Matching, fit_kematch
from newspath_engine.lab.contextual.extraction.survey import Surveyed
from newspath_engine.lab.contextual.extraction.text_ranker import TextRanker, text_only
from newspath_engine.lab.train.extractor import fit_extractor
from newspath_engine.models.device import best_device

Extractors = dict[str, ContextExtractor[Surveyed]]
RANDOM, WINDOW, TEXT_RANKER, OURS = "random", "context window", "LTRMHSA", "LTRMHSA with our features"


def kematch_name(representation: str, combination: str) -> str:
    return f"KEMatch, {representation}, {combination}"


def baselines() -> Extractors:
    return {RANDOM: RandomContext(), WINDOW: ContextWindow()}


def from_text(cases: Sequence[Case], epochs: int, rng: random.Random) -> Extractors:
    """The paper's extractors, which see vectors of text and none of our features."""
    matchings = [
        Matching(case.surveyed, rows, case.common)
        for case in cases
        if case.common is not None and (rows := gold_rows(case))
    ]
    extractors: Extractors = {}
    for variant in VARIANTS:
        extractors[kematch_name(*variant)] = model = KeMatch(*variant).to(best_device())
        fit_kematch(model, matchings, epochs, rng)
    ranker = Ltrmhsa().to(best_device())
    lessons = [replace(case.lesson, described=text_only(case.surveyed)) for case in cases]
    fit_extractor(ranker, lessons, (), epochs, rng, off_route_weight=1.0)
    return extractors | {TEXT_RANKER: TextRanker(ranker)}


def with_our_features(cases: Sequence[Case], epochs: int, rng: random.Random) -> Ltrmhsa:
    ranker = Ltrmhsa().to(best_device())
    fit_extractor(ranker, [case.lesson for case in cases], (), epochs, rng)
    return ranker


def gold_rows(case: Case) -> list[int]:
    """The candidates that lie on a right route."""
    on_route = {entity for route in case.lesson.routes for entity in route}
    return [row for row, entity in enumerate(case.lesson.candidates.entities) if entity.id in on_route]


def told_facts(cases: Sequence[Case]) -> list[Case]:
    return [replace(case, surveyed=case.with_facts) for case in cases if case.with_facts]
