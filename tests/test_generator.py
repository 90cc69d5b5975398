"""The tree, its mask and its training, on random stories and with untrained networks."""

import random
from itertools import combinations

import numpy as np
import pytest
import torch
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from newspath_engine import Analysis, Article, Library, Mention
from newspath_engine.context.features import describe
from newspath_engine.context.story import Story
from newspath_engine.inference.text_edge import TextEdge
from newspath_engine.lab.train.generator import Exercise, imitation_loss
from newspath_engine.library.reading.knowledge import JudgedGraph
from newspath_engine.paths.generator import BeamGenerator
from newspath_engine.paths.network import Nmcpgt
from newspath_engine.paths.problem import END, pose_problem
from newspath_engine.paths.tree import Tree
from newspath_engine.store.database import Store


@pytest.fixture(scope="module")
def random_problem(tmp_path_factory, models):
    path = tmp_path_factory.mktemp("generator") / "library.sqlite"
    Library(path).close()
    store = Store(path)

    def pose(seed):
        rng, names = random.Random(seed), "abcdefg"
        mentions = tuple(Mention(at, at + 1, name, name, "PER") for at, name in enumerate(names))
        edges = tuple(
            TextEdge(head, "stated", tail, "met", "asserted", 0.5, ((0, 7),), rng.uniform(0.05, 1), ())
            for head, tail in combinations(names, 2)
            if rng.random() < 0.5
        )
        story = Story(Analysis(Article(names, "", ((0, 7),)), mentions, edges), JudgedGraph(store, ""))
        candidates = story.candidates("a", "g")
        return pose_problem(candidates, describe(candidates, models.encoder), list(range(7)), models.encoder)

    yield pose
    store.close()


@settings(max_examples=60)
@given(st.integers(0, 10_000), st.randoms(use_true_random=False))
def test_any_choices_that_the_mask_allows_end_in_a_supported_path(random_problem, seed, rng):
    problem = random_problem(seed)
    assume(problem)
    tree = Tree.begin(problem)
    while tree.slots:
        tree = tree.grow(rng.choice(np.flatnonzero(tree.choices().any(0)).tolist()))
    number, relations = tree.outcome()
    route = problem.routes[number]
    hops = [problem.links[token - problem.first_relation].hop for token in relations]
    assert tree.alive.sum() == 1
    assert [{hop.head, hop.tail} for hop in hops] == [set(route[at : at + 2]) for at in range(len(route) - 1)]


def test_the_policy_gives_masked_tokens_no_weight_whatever_shares_its_batch(random_problem):
    torch.manual_seed(0)
    network, problems = Nmcpgt().eval(), [problem for seed in range(6) if (problem := random_problem(seed))]
    trees = [Tree.begin(problem) for problem in problems]
    together = network.policy(network.encode(problems), range(len(trees)), trees).exp()
    for row, problem, tree in zip(together, problems, trees, strict=True):
        alone = network.policy(network.encode([problem]), [0], [tree])[0].exp()
        assert torch.allclose(row[: len(alone)], alone, atol=1e-4)
        assert alone[~tree.choices().any(0)].sum() == 0 < alone[END]


@pytest.mark.parametrize("uniform_share", [1.0, 0.0], ids=["uniform", "coaching"])
def test_either_oracle_teaches_a_route_that_search_ranks_last(random_problem, uniform_share):
    torch.manual_seed(0)
    problem = next(p for seed in range(50) if (p := random_problem(seed)) and len(p.routes) > 6)
    right = np.zeros(problem.places.shape, bool)
    right[-1] = True
    network = Nmcpgt()
    assert BeamGenerator(network).generate(problem)[0][0].route != problem.routes[-1]
    optimizer = torch.optim.Adam(network.parameters(), 5e-4)
    for _ in range(100):
        optimizer.zero_grad()
        imitation_loss(network, [Exercise("", problem, right)] * 4, uniform_share).backward()
        optimizer.step()
    assert BeamGenerator(network).generate(problem)[0][0].route == problem.routes[-1]
