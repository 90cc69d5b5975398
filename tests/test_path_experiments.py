"""The synthetic documents and the paper's experiments, on a graph small enough to run them whole."""

import random
from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers import UNKNOWNS, analyse, best, write_pack
from newspath.cli import main
from newspath_engine import Library, NewspathError
from newspath_engine.graph.importing import ImportOptions, import_source
from newspath_engine.lab.contextual import generators
from newspath_engine.lab.contextual.corpora import Split, folds_of
from newspath_engine.lab.contextual.reproduce import reproduce
from newspath_engine.lab.contextual.sizes import Size
from newspath_engine.lab.data.documents import read_paths
from newspath_engine.lab.data.synthetic import synthetic_documents, write_splits
from newspath_engine.lab.data.walks import walk_stories
from newspath_engine.library.models import Models
from newspath_engine.store.database import Store

TINY = Size("tiny", 3, 1, 4, 8, 0.25, 12, 1, 8, 2, 1, 1, 3e-3)


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    folder, rng = tmp_path_factory.mktemp("data"), random.Random(0)
    entities = [(f"e{number}", f"Firm {number}", "company") for number in range(60)]
    pairs = (rng.sample(entities, 2) for _ in range(150))
    facts = [(one[0], rng.choice(["P127", "P749"]), other[0]) for one, other in pairs]
    relations = [("id", "label"), ("P127", "owned by"), ("P749", "parent organization")]
    with closing(Store(folder / "library.sqlite")) as store:
        import_source(
            store,
            write_pack(folder / "graph", entities, facts, relations=relations),
            lambda _: None,
            ImportOptions(),
        )
        write_splits(folder, synthetic_documents(store, 5, 10, rng))
    return folder


@pytest.fixture(scope="module")
def graph_library(data):
    with Library(data / "library.sqlite") as library:
        yield library


def run(capsys, library, *arguments):
    status = main(["--library", str(library), "lab", *map(str, arguments)])
    return status, *capsys.readouterr()


@settings(max_examples=15)
@given(st.integers(0, 999), st.integers(2, 7))
def test_a_synthetic_gold_path_is_stated_in_its_document_and_held_by_the_graph(graph_library, seed, pairs):
    documents = list(synthetic_documents(graph_library.store, 2, pairs, random.Random(seed)))
    assert sum(len(document.queries) for document in documents) == pairs
    for document in documents:
        assert all(document.article.text[m.start : m.end] == m.label for m in document.mentions)
        stated = {(hop.head, hop.relation, hop.tail) for hop in document.hops}
        ends = {end for fact in stated for end in fact[::2]}
        assert stated <= {(f.head, f.relation, f.tail) for f in graph_library.graph.facts_among(ends)}
        joined = {frozenset(fact[::2]) for fact in stated}
        assert len(joined) == len(ends) - 1
        for query in document.queries:
            (route,) = query.routes
            assert (route[0], route[-1]) == query.pair and 3 <= len(set(route)) == len(route) <= 7
            assert set(query.pair) <= {mention.entity for mention in document.mentions}
            assert {frozenset(route[at : at + 2]) for at in range(len(route) - 1)} <= joined


def test_a_walk_story_labels_each_hop_of_its_route(graph_library):
    for story in walk_stories(graph_library.store, 20, random.Random(0)):
        for route in story.queries[0].routes:
            assert [{h.head, h.tail} for h in story.hops] == [
                {*route[at : at + 2]} for at in range(len(route) - 1)
            ]


def test_synthesize_is_seeded_and_overwrites_nothing(data, tmp_path, capsys):
    def synthesize(name, seed):
        given = "--out", tmp_path / name, "--documents", 10, "--seed", seed
        return run(capsys, data / "library.sqlite", "synthesize", *given)

    assert [synthesize(*job)[0] for job in (("a", 1), ("b", 1), ("c", 2))] == [0, 0, 0]
    status, _, error = synthesize("a", 2)
    assert status == 1 and "exists already" in error
    first, second, third = (read_paths(tmp_path / name, "train") for name in "abc")
    assert len(first) == 8 and first == second != third


@pytest.mark.parametrize(
    ("facts", "pairs", "message"),
    [([], 1, "no chains"), (["ab", "bc", "ca"], 1, "too few chains"), (["ab", "bc"], 11, "1 to 10 pairs")],
)
def test_a_graph_that_cannot_give_what_is_asked_is_refused(tmp_path, facts, pairs, message):
    pack = write_pack(tmp_path / "pack", [(e, e, "") for e in "abc"], [(h, "P127", t) for h, t in facts])
    with closing(Store(tmp_path / "library.sqlite")) as store:
        import_source(store, pack, lambda _: None, ImportOptions())
        with pytest.raises(NewspathError, match=message):
            list(synthetic_documents(store, 1, pairs, random.Random(0)))


def test_training_on_a_graph_writes_weights_that_the_product_loads(
    data, tmp_path, capsys, monkeypatch, models
):
    monkeypatch.setattr(Library, "models", models)
    out = tmp_path / "weights"
    status, table, _ = run(capsys, data / "library.sqlite", "train-on-graph", "--data", data, "--out", out)
    assert status == 0 and "| after |" in table
    changed = [
        file.stem
        for file in out.glob("*.*")
        if file.read_bytes() != (models.weights / file.name).read_bytes()
    ]
    assert sorted(changed) == ["extractor", "generator"]
    adapted = Models(out)
    adapted.encoder, adapted.tagger, adapted.reader = models.encoder, models.tagger, models.reader
    with Library(tmp_path / "library.sqlite", adapted) as library:
        assert len(best(library, analyse(library, UNKNOWNS), "Varnhagen", "Quillmere").hops) == 1
    status, _, error = run(
        capsys, tmp_path / "library.sqlite", "train-on-graph", "--data", data, "--out", out / "x"
    )
    assert status == 1 and "lacks most of the entities" in error


@given(st.integers(2, 12), st.integers(2, 12))
def test_cross_validation_tests_each_document_once_and_never_trains_on_it(count, more):
    documents = list(range(count + more))
    folds = folds_of("", Split("", documents, None, None, False), None, count)
    assert sorted(document for fold in folds for document in fold.test_documents) == documents
    assert all(sorted([*fold.train_documents, *fold.test_documents]) == documents for fold in folds)


def test_an_interrupted_run_goes_on_to_the_same_tables(data, tmp_path, models, monkeypatch):
    tables, plot = reproduce(data, tmp_path / "whole", models, TINY, ["wikipedia"])
    text = tables.read_text("utf-8")
    assert text.count("| KEMatch") == 2 * 13 and "| left to right, no mask |" in text and "with facts" in text
    assert "| the product, with its reader, 50% |" in text and plot.read_bytes().startswith(b"\x89PNG")

    fit, fits = generators.fit_free_generator, []

    def stopped_once(*arguments):
        fits.append(arguments)
        if len(fits) == 4:
            raise KeyboardInterrupt
        fit(*arguments)

    monkeypatch.setattr(generators, "fit_free_generator", stopped_once)
    with pytest.raises(KeyboardInterrupt):
        reproduce(data, tmp_path / "stopped", models, TINY, ["wikipedia"])
    assert reproduce(data, tmp_path / "stopped", models, TINY, ["wikipedia"])[0].read_text("utf-8") == text
    assert len(fits) == 2 * 4 + 1
    assert {path.suffix for path in tmp_path.glob("stopped/*/checkpoints-*/*")} == {".json", ".safetensors"}


def test_cross_validation_pools_its_folds_and_leaves_out_the_shipped_models(data, tmp_path, models):
    text = reproduce(data, tmp_path, models, TINY, ["synthetic"], folds=2)[0].read_text("utf-8")
    assert "## synthetic: oracles (6 queries)" in text and "the product" not in text
