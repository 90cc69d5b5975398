import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import write_pack
from newspath_engine import Article, Library, Mention
from newspath_engine.lab.contextual import measures as m
from newspath_engine.lab.contextual.cases import CaseMaker
from newspath_engine.lab.contextual.elements import Step, spellings
from newspath_engine.lab.contextual.extraction.baselines import ContextWindow
from newspath_engine.lab.contextual.extraction.kematch import (
    VARIANTS,
    KeMatch,
    Matching,
    fit_kematch,
    negatives,
    usual_overlap,
)
from newspath_engine.lab.contextual.extraction.survey import MENTION_PARAGRAPH, Surveyed, with_facts
from newspath_engine.lab.contextual.ontology import Ontology, distance
from newspath_engine.lab.data.documents import Document, LabelledHop, Query
from newspath_engine.lab.train.loop import seeded

PARENTS = {"Person": ["Agent"], "Artist": ["Person"], "Actor": ["Artist"], "MovieDirector": ["Person"]}
PAPERS = Ontology(PARENTS, {"ana": ["Actor"], "bo": ["MovieDirector"]}, root="Agent")
STARS, DIRECTOR = Step("P161", False), Step("P57", True)
GOLD = ("ana", STARS, "film", DIRECTOR, "bo")


@pytest.fixture(scope="module")
def maker(tmp_path_factory, models):
    folder = tmp_path_factory.mktemp("measures")
    entities = [(name, name.title(), "") for name in ("ana", "bo", "film", "near", "far")]
    facts = [("film", "P161", "ana"), ("film", "P57", "bo")]
    relations = [("id", "label"), ("P161", "cast member"), ("P57", "director")]
    with Library(folder / "library.sqlite") as library:
        library.import_graph(write_pack(folder / "pack", entities, facts, relations=relations))
        yield CaseMaker(library.store, models.encoder)


@pytest.fixture(scope="module")
def document():
    text = "Ana met Bo " + "and " * 19 + "Near Far. Film opened."
    starts = {name: text.index(name.title()) for name in ("ana", "bo", "near", "far", "film")}
    mentions = tuple(Mention(at, at + len(name), name, name.title(), "PER") for name, at in starts.items())
    article = Article(text, "", ((0, starts["film"] - 1), (starts["film"], len(text))))
    hops = (LabelledHop("film", "P161", "ana"), LabelledHop("film", "P57", "bo"))
    return Document("d", article, mentions, hops, (Query(("ana", "bo"), (GOLD[::2],)),))


@pytest.fixture(scope="module")
def case(maker, document):
    return next(maker.for_matching(document, facts=True))


def test_the_distance_between_actor_and_movie_director_is_the_papers():
    assert distance(PAPERS.of_entity("ana"), PAPERS.of_entity("bo")) == pytest.approx(3 / 5)


@pytest.mark.parametrize(
    ("written", "gold", "cost"),
    [
        (["ana", "ana"], ["ana", "bo"], 3 / 5 / 2),
        (["ana"], ["ana", "bo"], 2 / 3 / 2),
        (["ana", "bo"], ["bo"], 3 / 4),
    ],
    ids=["substitution", "insertion", "deletion"],
)
def test_an_edit_costs_its_distance_in_the_hierarchy(written, gold, cost):
    assert PAPERS.ngeo(written, gold, PAPERS.of_entity) == pytest.approx(cost)


@given(st.lists(st.sampled_from("abc")), st.lists(st.sampled_from("abc"), min_size=1))
def test_ngeo_is_at_most_one_and_zero_only_for_the_same_relations(written, gold):
    cost = PAPERS.ngeo(written, gold, PAPERS.of_relation)
    assert 0 <= cost <= 1 and (cost == 0) == (written == gold)


def test_a_packs_hierarchy_may_have_cycles_and_gaps(tmp_path):
    classes = [("id", "label", "parents"), ("x", "X", "y"), ("y", "Y", "x|z")]
    pack = write_pack(tmp_path / "pack", [], [], classes=classes)
    (pack / "entities.tsv").write_text("id\tlabel\ttypes\ne\tE\tx\nf\tF\t\n", "utf-8")
    ontology = Ontology.of_pack(pack, {"e": "ORG", "f": "PER"})
    assert ontology.of_entity("e") - ontology.root == {"x", "y", "z"}
    assert ontology.of_entity("f") - ontology.root == {"PER"}


def test_an_inverse_or_symmetric_fact_spells_the_same_path():
    assert spellings("ab", [("a", "P355", "b"), ("b", "P749", "a")]) == [("a", Step("P749", False), "b")]
    assert spellings("ba", [("a", "P26", "b")]) == spellings("ba", [("b", "P26", "a")])


@pytest.mark.parametrize(
    ("path", "similarity", "true"),
    [
        (GOLD, 1, m.RECOVERED),
        ((), 0, m.NO_PATH),
        (GOLD[:3], 3 / 5, m.UNFINISHED),
        (("ana", *(STARS, "film") * 6, DIRECTOR, "bo"), 1, m.UNFINISHED),
        (("ana", "film", DIRECTOR, "bo"), 4 / 5, m.ILL_FORMED),
        (("ana", STARS, "film", STARS, "film", DIRECTOR, "bo"), 1, m.ILL_FORMED),
        (("ana", STARS, "film", Step("P57", False), "bo"), 4 / 6, m.UNSUPPORTED),
    ],
)
def test_a_path_is_recovered_or_has_its_one_fault(case, path, similarity, true):
    scores = m.path_scores(case, path, PAPERS)
    outcomes = (m.RECOVERED, m.NO_PATH, m.UNFINISHED, m.ILL_FORMED, m.UNSUPPORTED)
    assert [outcome for outcome in outcomes if scores[outcome][0]] == [true]
    assert scores[m.SIMILARITY] == [pytest.approx(similarity)]


def test_a_dropped_edge_is_recovered_only_with_its_relation(case):
    path = ("ana", STARS, "film", Step("P58", True), "bo")
    assert m.path_scores(case, path, PAPERS, drop=100)[m.DROPPED_RECOVERED] == [True, False]
    assert m.path_scores(case, path, PAPERS, drop=0)[m.DROPPED_RECOVERED] == []


def test_the_window_reaches_twenty_words_and_only_bridges_are_scored(case):
    ids = [entity.id for entity in case.lesson.candidates.entities]
    assert [ids[row] for row in ContextWindow().choose(case.surveyed)] == ["ana", "bo", "near"]
    assert m.context_scores(case, range(len(ids))) == {m.PRECISION: [1 / 3], m.RECALL: [1]}


def test_the_stand_in_for_k_bert_tells_the_encoder_an_entitys_facts(case, maker):
    entities = {entity.id: entity for entity in case.lesson.candidates.entities}
    graph = case.lesson.candidates.story._knowledge
    assert with_facts(entities["bo"], graph) == "Bo; director of Film"
    assert np.allclose(case.with_facts.texts[1], maker.encoder.embed(["Bo; director of Film"])[0])
    assert case.common[0, 1] == 1


def test_the_no_context_model_learns_nothing_from_the_document(maker, document):
    (case,) = maker.without_text(document)
    story = case.lesson.candidates.story
    assert (story.analysis.article.text, set(story.named)) == ("", {"ana", "bo"})
    assert [entity.id for entity in case.lesson.candidates.entities] == ["ana", "bo", "film"]


def test_negatives_are_ten_for_each_positive_and_share_few_neighbours_with_them():
    common = np.zeros((40, 40), int)
    common[0, 1], common[2, :2], common[3, :2] = 4, (3, 2), (2, 2)
    assert usual_overlap([Matching(None, [0, 1], common)]) == 4
    assert set(negatives(Matching(None, [0, 1], common[:5]), 4, random.Random(0))) == {3, 4}
    assert len(negatives(Matching(None, [0, 1], common), 4, random.Random(0))) == 20


def test_only_a_product_lets_kematch_prefer_what_is_like_the_query():
    vectors = np.random.default_rng(0).normal(size=(40, 384)).astype(np.float32) / 384**0.5
    matchings = [
        Matching(
            Surveyed(None, vectors, None, None, {MENTION_PARAGRAPH: vectors[row] + vectors[row + 1]}, None),
            [row, row + 1],
            np.zeros((40, 40), int),
        )
        for row in range(2, 39)
    ]
    chosen = {}
    for representation, combination in VARIANTS:
        if representation == MENTION_PARAGRAPH:
            model = KeMatch(representation, combination)
            fit_kematch(model, matchings, 10, seeded(0))
            chosen[combination] = [model.choose(matching.surveyed) for matching in matchings]
    for combination in ("Hadamard", "all"):
        assert all({*x.positives} < {*rows} for x, rows in zip(matchings, chosen[combination], strict=True))
    for combination in ("concatenation", "subtraction"):
        assert len(set(map(tuple, chosen[combination]))) == 1
