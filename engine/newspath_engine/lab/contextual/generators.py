"""Pretrains the paper's generator on walks with each oracle, and fine-tunes it on a fold."""

from collections import Counter
from collections.abc import Callable, Sequence
from copy import deepcopy
from functools import cache

from newspath_engine.graph.graph import Graph
from newspath_engine.lab.contextual.cases import Case
from newspath_engine.lab.contextual.corpora import Corpora
from newspath_engine.lab.contextual.elements import edges_of
from newspath_engine.lab.contextual.free.network import FreeNmcpgt
from newspath_engine.lab.contextual.free.problem import Context, Vocabulary, pose_freely
from newspath_engine.lab.contextual.free.training import FreeExercise, fit_free_generator
from newspath_engine.lab.contextual.sizes import Size
from newspath_engine.lab.contextual.steps import Steps
from newspath_engine.lab.train.oracles import ORACLES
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
    def __init__(self, corpora: Corpora, size: Size, steps: Steps) -> None:
        self._corpora, self._size, self._steps = corpora, size, steps
        self._vector, self._walks = cache(self._embed), cache(self._pose_walks)

    def vocabulary(self, cases: Sequence[Case]) -> Vocabulary:
        steps = Counter(step for case in cases for _, step, _ in edges_of(case.gold[0]))
        return Vocabulary(self._vector, [step for step, _ in steps.most_common(USUAL_STEPS)])

    def pretrained(self, oracle: str) -> FreeNmcpgt:
        size, teacher = self._size, ORACLES[oracle]
        return self._steps.trained(
            f"pretrained-{oracle}",
            lambda: FreeNmcpgt(size.width, size.layers, teacher.left_to_right),
            lambda network, rng: fit_free_generator(
                network, self._walks(), teacher, size.pretraining_epochs, size.learning_rate, rng
            ),
        )

    def fine_tuned(
        self, oracle: str, fold: str, exercises: Callable[[], Sequence[FreeExercise]]
    ) -> FreeNmcpgt:
        return self._steps.trained(
            f"{fold}-generator-{oracle}",
            lambda: deepcopy(self.pretrained(oracle)),
            lambda network, rng: fit_free_generator(
                network, exercises(), ORACLES[oracle], self._size.epochs, self._size.learning_rate, rng
            ),
        )

    def _pose_walks(self) -> list[FreeExercise]:
        walks = self._corpora.walks()
        return exercises_of(walks, [context_of(case) for case in walks], self.vocabulary(walks))

    def _embed(self, relation: str) -> Vectors:
        maker = self._corpora.pack()
        return maker.encoder.embed([Graph(maker.store).relation_labels([relation])[relation]])[0]
