"""The paper's generator and its oracles, on random stories and with networks that know nothing yet."""

import random
from functools import cache
from itertools import combinations

import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from newspath_engine import Analysis, Article, Library, Mention
from newspath_engine.context.features import describe
from newspath_engine.context.story import Story
from newspath_engine.inference.text_edge import TextEdge
from newspath_engine.lab.contextual.elements import Step, is_finished, is_well_formed, spellings
from newspath_engine.lab.contextual.free.generator import FreeGenerator
from newspath_engine.lab.contextual.free.network import FreeNmcpgt
from newspath_engine.lab.contextual.free.problem import Context, Vocabulary, pose_freely, supported_paths
from newspath_engine.lab.contextual.free.training import FreeExercise, fit_free_generator, grown_by_oracle
from newspath_engine.lab.contextual.free.tree import FreeTree
from newspath_engine.lab.data.graphs import ThinnedGraph
from newspath_engine.lab.evaluate.systems import CheapestRoute
from newspath_engine.lab.train.loop import seeded
from newspath_engine.lab.train.oracles import ORACLES, oracle_policy
from newspath_engine.paths.generator import BeamGenerator
from newspath_engine.paths.network import Nmcpgt
from newspath_engine.paths.problem import END, GOAL, START, pose_problem

NAMES = "abcdefghi"
RELATIONS = ("P57", "P108", "P26")
STEPS = [Step(relation, forward) for relation in RELATIONS for forward in (True, False)]


@pytest.fixture(scope="module")
def vocabulary(models):
    return Vocabulary(cache(lambda relation: models.encoder.embed([relation])[0]), STEPS)


@pytest.fixture(scope="module")
def random_context(tmp_path_factory, models):
    def pose(seed, density=0.3):
        rng = random.Random(seed)
        mentions = tuple(Mention(at, at + 1, name, name, "PER") for at, name in enumerate(NAMES))
        edges = tuple(
            TextEdge(one, rng.choice(RELATIONS), other, "", "asserted", 0.5, (), rng.uniform(0.5, 1), ())
            for one, other in combinations(NAMES, 2)
            if rng.random() < density
        )
        story = Story(Analysis(Article(NAMES, "", ((0, 9),)), mentions, edges), ThinnedGraph(library.store))
        candidates = story.candidates("a", "i")
        return Context(candidates, describe(candidates, models.encoder), list(range(len(NAMES))))

    with Library(tmp_path_factory.mktemp("free") / "library.sqlite") as library:
        yield cache(pose)


@st.composite
def paths(draw):
    """Well formed, and with few relations, so that one often comes twice."""
    route = [*draw(st.lists(st.sampled_from(NAMES[1:-1]), max_size=5, unique=True)), "i"]
    return ("a", *(element for entity in route for element in (draw(st.sampled_from(STEPS[:3])), entity)))


@settings(max_examples=25)
@pytest.mark.parametrize("name", ORACLES)
@given(right=st.lists(paths(), min_size=1, max_size=2), seed=st.integers(0, 999))
def test_any_oracles_tree_reads_out_as_its_path(random_context, vocabulary, name, right, seed):
    torch.manual_seed(seed)
    oracle, problem = ORACLES[name], pose_freely(random_context(0), vocabulary)
    network = FreeNmcpgt(16, 2, oracle.left_to_right)
    exercise = FreeExercise(problem, problem.tokens_of(right))
    visited = grown_by_oracle(network, network.encode([problem]), [exercise], oracle.uniform_share(0.9))
    tree = visited[-1][1]
    assert not tree.slots and problem.spell(tree.tokens) in right


@settings(max_examples=25)
@given(st.integers(0, 999))
def test_every_masked_path_joins_its_pair_and_is_well_formed(random_context, vocabulary, models, seed):
    torch.manual_seed(seed)
    context = random_context(seed)
    free = (FreeGenerator(FreeNmcpgt(16, 2, way), vocabulary, masked=True) for way in (False, True))
    written, supported = [generator.write([context])[0] for generator in free], supported_paths(context)
    if problem := pose_problem(context.candidates, context.described, context.rows, models.encoder):
        for generator in (BeamGenerator(Nmcpgt()), CheapestRoute()):
            best = generator.generate(problem)[0][0]
            written += spellings(best.route, (link.hop.key[:3] for link in best.links))
    for path in written:
        assert path in (supported or [()])
        if path:
            assert (path[0], path[-1]) == ("a", "i") and len(path) <= 13
            assert all(isinstance(step, Step) for step in path[1::2])
            assert set(path[::2]) <= set(NAMES) and len(set(path[::2])) == len(path[::2])


@pytest.mark.parametrize("left_to_right", [False, True])
def test_without_the_mask_an_untrained_generator_goes_astray(random_context, vocabulary, left_to_right):
    torch.manual_seed(0)
    generator = FreeGenerator(FreeNmcpgt(16, 2, left_to_right), vocabulary, masked=False)
    written = generator.write([random_context(seed) for seed in range(6)])
    assert all(0 < len(path) <= 14 for path in written)
    assert not any(is_finished(path, ("a", "i")) and is_well_formed(path) for path in written)


@pytest.mark.parametrize("name", ORACLES)
def test_each_oracle_teaches_an_edge_that_nothing_supports(random_context, vocabulary, name):
    rng, context = seeded(0), random_context(0, density=0)
    path = ("a", STEPS[0], "i")
    problem, network = pose_freely(context, vocabulary), FreeNmcpgt(16, 2, ORACLES[name].left_to_right)
    fit_free_generator(
        network, [FreeExercise(problem, problem.tokens_of([path]))] * 4, ORACLES[name], 60, 1e-2, rng
    )
    assert FreeGenerator(network, vocabulary, masked=False).write([context]) == [path]
    assert FreeGenerator(network, vocabulary, masked=True).write([context]) == [()]


def test_the_policy_is_the_same_whatever_shares_its_batch(random_context, vocabulary):
    torch.manual_seed(0)
    network, contexts = FreeNmcpgt(16, 2).eval(), [random_context(seed) for seed in range(3)]
    problems = [
        pose_freely(
            Context(c.candidates, c.described, c.rows[:size]), Vocabulary(vocabulary.vector, STEPS[:size])
        )
        for c, size in zip(contexts, (2, 9, 4), strict=True)
    ]
    trees = [FreeTree.begin(False).grow(problem.first_step) for problem in problems]
    together = network.policy(network.encode(problems), range(3), trees).exp()
    for row, problem, tree in zip(together, problems, trees, strict=True):
        alone = network.policy(network.encode([problem]), [0], [tree])[0].exp()
        assert len(alone) == problem.size and alone.min() > 0
        assert torch.allclose(row[: len(alone)], alone, atol=1e-5)


def test_the_tree_is_filled_level_by_level_and_left_to_right_only_appends():
    path = (START, 7, 3, 8, GOAL)
    tree = FreeTree.begin(False, [path])
    offered = []
    for token in (3, 7, 8, END, END, END, END):
        offered.append(tree.choices())
        tree = tree.grow(token)
    assert offered == [[3, 7, 8], [7], [8], [END], [END], [END], [END]]
    assert (tree.tokens, tree.slots) == (path, ())
    tree = FreeTree.begin(True, [path])
    for token in (*path[1:], END):
        assert tree.choices() == [token]
        tree = tree.grow(token)


def test_the_oracles_follow_the_papers_formulas():
    valid, policy = torch.tensor([[1.0, 1.0, 0.0]]), torch.tensor([[0.1, 0.3, 0.6]]).log()
    at_the_end = {name: oracle_policy(valid, policy, o.uniform_share(1.0))[0] for name, o in ORACLES.items()}
    assert np.allclose(at_the_end["uniform"], [0.5, 0.5, 0])
    assert np.allclose(at_the_end["coaching"], [0.25, 0.75, 0])
    assert np.allclose(at_the_end["annealed"], [0.375, 0.625, 0])
    assert [ORACLES["annealed"].uniform_share(epoch / 100) for epoch in (0, 50, 51)] == [1, 1, 0.99]
