import gzip
import json
import random
import zlib
from dataclasses import replace
from pathlib import Path

import pytest
import torch

from helpers import write_pack
from newspath.cli import main
from newspath_engine import Article, Mention, NewspathError
from newspath_engine.inference.network import ReaderNetwork
from newspath_engine.inference.vocabulary import RELATIONS, STATUSES
from newspath_engine.lab.data.documents import Document, LabelledHop, Query, read_paths
from newspath_engine.lab.data.files import read_records
from newspath_engine.lab.data.hints import hinted_stories
from newspath_engine.lab.data.judged_routes import read_judged_routes
from newspath_engine.lab.data.passages import Passages
from newspath_engine.lab.data.readings import load_readings, read, save_readings
from newspath_engine.lab.data.routes import story_queries, strict_queries
from newspath_engine.lab.evaluate.paths import evaluate_paths
from newspath_engine.lab.evaluate.report import calibration_error
from newspath_engine.lab.train.calibration import fit
from newspath_engine.lab.train.reader_loss import reader_loss
from newspath_engine.models.pretrained import READER_BASE, load_bert


@pytest.fixture(scope="module")
def passages():
    written = Passages(Path(__file__).parent.parent / "training", with_articles=True)
    return written.draw(written.templates, random.Random(0))


def test_every_training_passage_is_well_formed(passages):
    assert len(passages) > 500
    for document in passages:
        named = {mention.entity for mention in document.mentions}
        assert "{" not in document.article.text
        for hop in document.hops:
            assert {hop.head, hop.tail} <= named and hop.status in STATUSES and hop.relation in RELATIONS


def test_the_readers_loss_reaches_every_weight_that_is_saved(passages):
    torch.manual_seed(0)
    bert, tokenizer = load_bert(READER_BASE)
    network = ReaderNetwork(bert)
    reader_loss(network, tokenizer, passages[0], random.Random(0)).backward()
    trained = [(name, tensor.grad) for name, tensor in network.named_parameters() if tensor.requires_grad]
    assert [name for name, gradient in trained if gradient is None or not gradient.isfinite().all()] == []


def test_readings_are_loaded_as_they_were_saved(passages, models, tmp_path):
    document = replace(passages[0], queries=(Query(("a", "c"), (("a", "b", "c"),)),))
    readings = [read(models.reader, "passages", document)]
    save_readings(readings, tmp_path / "fold.safetensors")
    assert readings[0].analysis.edges and load_readings(tmp_path / "fold.safetensors") == readings


def test_gold_routes_never_rest_on_a_shared_country():
    hops = (LabelledHop("a", "P27", "c"), LabelledHop("b", "P27", "c"), LabelledHop("a", "P108", "d"))
    mentions = tuple(Mention(0, 1, entity, entity, "PER") for entity in "abcd")
    document = Document("", Article("x", "", ((0, 1),)), mentions, hops)
    assert [set(query.pair) for query in strict_queries(document, random.Random(0))] == [{"a", "d"}]
    unconnected = {
        frozenset(query.pair) for query in story_queries(document, random.Random(0)) if not query.routes
    }
    assert unconnected == {frozenset("ab"), frozenset("bd")}


def test_calibration_recovers_how_often_a_claim_is_true():
    rng = random.Random(0)
    samples = [((claim,), rng.random() < truth) for claim, truth in [(0.99, 0.8), (0.5, 0.3)] * 2000]
    calibration = fit(samples)
    assert (calibration(0.99), calibration(0.5)) == pytest.approx((0.8, 0.3), abs=0.03)
    assert calibration_error([(0.9, True), (0.9, False)]) == "0.400"


def test_recovery_is_measured_with_edges_dropped_and_beside_the_baselines(tmp_path, models):
    record = {
        "id": "r",
        "title": "",
        "text": "Ana Roe founded Delmar.",
        "sentences": [[0, 23]],
        "entities": [
            {"id": "p", "label": "Ana Roe", "type": "PER"},
            {"id": "o", "label": "Delmar", "type": "ORG"},
        ],
        "mentions": [{"start": 0, "end": 7, "entity": "p"}, {"start": 16, "end": 22, "entity": "o"}],
        "facts": [["o", "P112", "p"]],
        "evidence": [[0]],
        "queries": [{"pair": ["p", "o"], "routes": [["p", "o"]]}],
    }
    (tmp_path / "paths").mkdir()
    (tmp_path / "paths" / "dev.jsonl.gz").write_bytes(gzip.compress(json.dumps(record).encode()))
    write_pack(tmp_path / "graph", [("z", "Z", "")], [])
    last_kept = zlib.crc32(b"o|p") % 100
    table = evaluate_paths(tmp_path, tmp_path / "work", models, "dev", [last_kept, last_kept + 1])
    assert list(table["graph search alone"].values()) == ["100.0", "0.0"]
    assert list(table["two stages"].values()) == ["100.0", "100.0"]


@pytest.mark.parametrize("measure", ["paths", "news-hops", "news-paths", "pages", "wrapping", "desk", "rdf"])
def test_a_measure_names_the_data_file_that_it_lacks(tmp_path, capsys, measure):
    assert main(["lab", "evaluate", measure, "--data", str(tmp_path), "--work", str(tmp_path)]) == 1
    assert f"The data file {tmp_path}" in capsys.readouterr().err


def test_a_data_file_is_read_as_people_save_it_and_refused_when_cut_short(tmp_path):
    (path := tmp_path / "a.jsonl.gz").write_bytes(gzip.compress('{"a": 1}\r\n\r\n'.encode("utf-8-sig")))
    assert read_records(path) == [{"a": 1}]
    path.write_bytes(path.read_bytes()[:-9])
    with pytest.raises(NewspathError, match="damaged"):
        read_records(path)


def test_a_record_without_its_fields_is_refused_by_line(tmp_path):
    (tmp_path / "paths").mkdir()
    (tmp_path / "paths" / "dev.jsonl.gz").write_bytes(gzip.compress(b'{"text": "Ana Roe"}\n'))
    with pytest.raises(NewspathError, match="Line 1 of"):
        read_paths(tmp_path, "dev")


@pytest.mark.parametrize("split", ["train", "dev", "test"])
def test_every_judged_route_joins_its_pair_without_a_loop(split):
    judged = read_judged_routes(Path(__file__).parent.parent / "training", split)
    queries = [query for listed in judged.values() for query in listed]
    assert {bool(query.routes) for query in queries} == {True, False}
    for query in queries:
        for route in query.routes:
            assert (route[0], route[-1]) == query.pair and len(set(route)) == len(route)


def test_a_hinted_bridge_is_never_named_and_some_pairs_have_none(library):
    stories = list(hinted_stories(library.store, 20, random.Random(0)))
    assert {bool(story.queries[0].routes) for story in stories} == {True, False}
    for story in stories:
        assert tuple(mention.entity for mention in story.mentions) == story.queries[0].pair
        assert [story.article.text[m.start : m.end] for m in story.mentions] == [
            m.label for m in story.mentions
        ]
