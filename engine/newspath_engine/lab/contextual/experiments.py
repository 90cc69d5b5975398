"""The paper's four experiments on one fold. Each gives the scores of its table's rows."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from newspath_engine.context.extractor import ContextExtractor, Ltrmhsa
from newspath_engine.lab.contextual import extractors as stage_one
from newspath_engine.lab.contextual.cases import Case, among
from newspath_engine.lab.contextual.corpora import DROPS, Fold
from newspath_engine.lab.contextual.elements import Elements
from newspath_engine.lab.contextual.extraction.survey import CONTEXTUAL_QUERY
from newspath_engine.lab.contextual.extractors import OURS, Extractors, FromText, gold_rows, told_facts
from newspath_engine.lab.contextual.free.generator import FreeGenerator
from newspath_engine.lab.contextual.free.problem import Context, Vocabulary, supported_paths
from newspath_engine.lab.contextual.free.training import FreeExercise
from newspath_engine.lab.contextual.generators import Generators, context_of, exercises_of
from newspath_engine.lab.contextual.measures import Results, Scores, context_scores, path_scores, pooled
from newspath_engine.lab.contextual.ontology import Ontology
from newspath_engine.lab.contextual.sizes import Size
from newspath_engine.lab.contextual.steps import Steps
from newspath_engine.lab.train.extractor import fit_extractor
from newspath_engine.lab.train.oracles import ORACLES
from newspath_engine.library.models import Models

PLAIN, WITH_FACTS = "plain", "with facts"
MASKS = {"no mask": False, "mask": True}
NO_CONTEXT, SEARCH, PRODUCT = "NCNMPG", "cheapest route", "the product, with its reader"
_ANNEALED = "annealed"
Writer = Callable[[Sequence[Context]], list[Elements]]


@dataclass(frozen=True)
class Experiments:
    fold: Fold
    size: Size
    steps: Steps
    generators: Generators
    ontology: Callable[[], Ontology]
    models: Models

    def extraction(self) -> Results:
        """The paper's table 2."""
        cases = self._test()
        conditions = {PLAIN: (self._extractors(), cases)}
        if self.fold.test.tells_facts:
            conditions[WITH_FACTS] = self._from_text(WITH_FACTS, told_facts), told_facts(cases)
        return {
            (name, condition): pooled(context_scores(case, extractor.choose(case.surveyed)) for case in seen)
            for condition, (extractors, seen) in conditions.items()
            for name, extractor in extractors.items()
        }

    def generation(self) -> Results:
        """Tables 3 and 6: one generator behind each extractor."""
        alone, cases = among(self.fold.test.without_text(), self.fold.test_documents), self._test()
        pretrained, results = self.generators.pretrained(_ANNEALED), {}
        for mask, masked in MASKS.items():
            generator = FreeGenerator(pretrained, self._vocabulary, masked)
            results[NO_CONTEXT, mask] = self._scores(alone, generator.write([*map(context_of, alone)]))
        for name, extractor in self._extractors().items():
            contexts = _contexts(cases, extractor)
            for mask in MASKS:
                results[name, mask] = self._scores(cases, self._writer(_ANNEALED, mask)(contexts))
        return results

    def oracles(self) -> Results:
        """Table 4, with every oracle."""
        cases = self._test()
        contexts = _contexts(cases, self._extractors()[OURS])
        writers = {(oracle, mask): self._writer(oracle, mask) for oracle in ORACLES for mask in MASKS}
        writers[SEARCH, ""] = _cheapest
        return {row: self._scores(cases, write(contexts)) for row, write in writers.items()}

    def dropped_edges(self) -> Results:
        """Table 7."""
        writers = {f"NMCPGT, {mask}": self._writer(_ANNEALED, mask) for mask in MASKS} | {SEARCH: _cheapest}
        results = {}
        for drop in DROPS:
            cases = self._test(drop)
            contexts = _contexts(cases, self._extractors()[OURS])
            for name, write in writers.items():
                results[name, f"{drop}%"] = self._scores(cases, write(contexts), drop)
        return results

    def product(self) -> Results:
        """More rows for table 7. The shipped models saw `paths/train`, so they skip cross-validation."""
        results = {}
        for drop in DROPS if self.fold.test is not self.fold.train else ():
            cases = self.fold.test.read(drop, self.models)
            paths = [case.answer_of(self.models.finder) for case in cases]
            results[PRODUCT, f"{drop}%"] = self._scores(cases, paths, drop)
        return results

    def _scores(self, cases: list[Case], paths: list[Elements], drop: int = 0) -> Scores:
        return pooled(
            path_scores(*answer, self.ontology(), drop) for answer in zip(cases, paths, strict=True)
        )

    def _test(self, drop: int = 0) -> list[Case]:
        return among(self.fold.test.dropped(drop), self.fold.test_documents)

    def _train(self) -> list[Case]:
        return among([*self.fold.train.whole(), *self.fold.train.thinned()], self.fold.train_documents)

    def _from_text(self, condition: str, seen: Callable[[Sequence[Case]], list[Case]]) -> Extractors:
        def train(networks: FromText, rng: random.Random) -> None:
            cases = seen(among(self.fold.train.whole(), self.fold.train_documents))
            networks.fit(cases, self.size.extractor_epochs, rng)

        return self.steps.trained(f"{self.fold.name}-extractors-{condition}", FromText, train).by_name()

    def _extractors(self) -> Extractors:
        def train(network: Ltrmhsa, rng: random.Random) -> None:
            fit_extractor(
                network, [case.lesson for case in self._train()], (), self.size.extractor_epochs, rng
            )

        ours = self.steps.trained(f"{self.fold.name}-extractor-ours", Ltrmhsa, train)
        return stage_one.baselines() | self._from_text(PLAIN, list) | {OURS: ours}

    def _writer(self, oracle: str, mask: str) -> Writer:
        network = self.generators.fine_tuned(oracle, self.fold.name, lambda: self._exercises)
        return FreeGenerator(network, self._vocabulary, MASKS[mask]).write

    @cached_property
    def _vocabulary(self) -> Vocabulary:
        return self.generators.vocabulary(self._train())

    @cached_property
    def _exercises(self) -> list[FreeExercise]:
        """Five kinds of extractor take turns, so that none is favoured. The right entities are added."""
        matcher = stage_one.kematch_name(CONTEXTUAL_QUERY, "Hadamard")
        extractors, cases = self._extractors(), self._train()
        kinds = [extractors[name] for name in (*stage_one.baselines(), matcher, stage_one.TEXT_RANKER, OURS)]
        contexts = [
            context_of(case, sorted({*kinds[number % len(kinds)].choose(case.surveyed), *gold_rows(case)}))
            for number, case in enumerate(cases)
        ]
        return exercises_of(cases, contexts, self._vocabulary)


def _cheapest(contexts: Sequence[Context]) -> list[Elements]:
    return [next(iter(supported_paths(context)), ()) for context in contexts]


def _contexts(cases: Sequence[Case], extractor: ContextExtractor) -> list[Context]:
    return [context_of(case, extractor.choose(case.surveyed)) for case in cases]
