"""Pretrains the paper's generator on walks with each oracle, and fine-tunes it on a fold."""

import random
from collections import Counter
from collections.abc import Callable, Sequence
from copy import deepcopy
from functools import cache

from newspath_engine.graph.graph import Graph
from newspath_engine.lab.contextual.cases import Case
from newspath_engine.lab.contextual.checkpoints import Checkpoints
from newspath_engine.lab.contextual.corpora import Corpora
from newspath_engine.lab.contextual.elements import edges_of
from newspath_engine.lab.contextual.free.network import FreeNmcpgt
from newspath_engine.lab.contextual.free.problem import Vocabulary, pose_freely
from newspath_engine.lab.contextual.free.training import FreeExercise, fit_free_generator
from newspath_engine.lab.contextual.sizes import Size
from newspath_engine.lab.contextual.writer import Context
from newspath_engine.lab.train.oracles import ORACLES
from newspath_engine.models.device import best_device
from newspath_engine.models.encoder import Vectors

USUAL_STEPS = 48


def context_of(case: Case, rows: list[int] | None = None) -> Context:
    """With every candidate, unless `rows` are given."""
    return Context(case.lesson.candidates, case.surveyed, rows or list(range(len(case.surveyed.texts))))


def exercises_of(
    cases: Sequence[Case], contexts: Sequence[Context], vocabulary: Vocabulary
) -> list[FreeExercise]:
    """A case is left out when its context lacks a token of every right path."""
    problems = (pose_freely(context, vocabulary) for context in contexts)
    return [
        FreeExercise(problem, right)
        for case, problem in zip(cases, problems, strict=True)
        if (right := problem.tokens_of(case.gold))
    ]


class Generators:
    def __init__(self, corpora: Corpora, size: Size, saved: Checkpoints) -> None:
        self._corpora, self._size, self._saved = corpora, size, saved
        self._vector, self._walks = cache(self._embed), cache(self._pose_walks)

    def vocabulary(self, cases: Sequence[Case]) -> Vocabulary:
        steps = Counter(step for case in cases for _, step, _ in edges_of(case.gold[0]))
        return Vocabulary(self._vector, [step for step, _ in steps.most_common(USUAL_STEPS)])

    def pretrained(self, oracle: str) -> FreeNmcpgt:
        def train(rng: random.Random) -> FreeNmcpgt:
            size, teacher = self._size, ORACLES[oracle]
            network = FreeNmcpgt(size.width, size.layers, teacher.left_to_right).to(best_device())
            fit_free_generator(
                network, self._walks(), teacher, size.pretraining_epochs, size.learning_rate, rng
            )
            return network

        return self._saved.step(f"pretrained-{oracle}", train)

    def fine_tuned(
        self, oracle: str, fold: str, exercises: Callable[[], Sequence[FreeExercise]]
    ) -> FreeNmcpgt:
        def train(rng: random.Random) -> FreeNmcpgt:
            size, network = self._size, deepcopy(self.pretrained(oracle))
            fit_free_generator(network, exercises(), ORACLES[oracle], size.epochs, size.learning_rate, rng)
            return network

        return self._saved.step(f"{fold}-generator-{oracle}", train)

    def _pose_walks(self) -> list[FreeExercise]:
        walks = self._corpora.walks()
        return exercises_of(walks, [context_of(case) for case in walks], self.vocabulary(walks))

    def _embed(self, relation: str) -> Vectors:
        maker = self._corpora.pack()
        return maker.encoder.embed([Graph(maker.store).relation_labels([relation])[relation]])[0]
