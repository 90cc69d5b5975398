import gzip
from dataclasses import replace

import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from newspath.cli import main
from newspath_engine import NewspathError
from newspath_engine.inference.prediction.contexts import Context, encode
from newspath_engine.inference.prediction.network import Complex
from newspath_engine.lab.inductive import experiment
from newspath_engine.lab.inductive.closed_world import ComplexSetting, closed_world_ranks, train_complex
from newspath_engine.lab.inductive.corpus import Sentence
from newspath_engine.lab.inductive.irt2 import read_benchmark, write_benchmark
from newspath_engine.lab.inductive.neural import (
    NeuralLinker,
    TextSetting,
    joint_loss,
    train_linker,
)
from newspath_engine.lab.inductive.ranks import filtered_ranks, hits, mrr
from newspath_engine.lab.inductive.splits import Size, build_split, concepts
from newspath_engine.lab.inductive.tasks import World

CPU = torch.device("cpu")
TRADES = {"baker": "bread", "pilot": "planes", "singer": "songs", "farmer": "wheat"}
PEOPLE = {f"p{number}": list(TRADES)[number % 4] for number in range(60)}
FACTS = [(person, "P106", trade) for person, trade in PEOPLE.items()]
FACTS += [(f"p{number}", "P3373", f"p{number + 4}") for number in range(0, 50, 5)]
SENTENCES = {
    person: [
        Sentence(person.title(), "made up", f"{person.title()} {verb} {TRADES[trade]}.")
        for verb in ("loves", "knows")
    ]
    for person, trade in PEOPLE.items()
}
QUICK = experiment.Setting(
    ComplexSetting(16, 30),
    ComplexSetting(16, 30),
    TextSetting(30, 0.02, 0, 2),
    TextSetting(30, 0.02, 0, 2),
    5,
)


def split(size=Size(2, 100), seed=0, sentences=SENTENCES):  # noqa: B008
    return build_split("trades", size, FACTS, sentences, {"P106": "occupation"}, seed)


def test_the_score_is_the_real_part_of_the_complex_product():
    model = Complex(3, 2, 8, scale=1)
    head, relation, tail = (
        torch.complex(*v.chunk(2)) for v in (model.entities[0], model.relations[1], model.entities[2])
    )
    expected = (head * relation * tail.conj()).sum().real
    assert model(model.entities[:1], 1)[0, 2].item() == pytest.approx(expected.item(), abs=1e-5)


def test_ranks_pass_over_other_true_answers_and_gain_nothing_from_ties():
    ranks = filtered_ranks(torch.tensor([9.0, 8, 7, 7, 7, 1]), [1, 2, 5], [1, 2, 5])
    assert ranks.tolist() == [2, 3, 4]
    assert hits(ranks, 3) == pytest.approx(2 / 3)
    assert mrr(ranks, within=3) == pytest.approx((1 / 2 + 1 / 3) / 3)


def test_complex_finds_withheld_facts_and_resumes_to_the_same_weights(tmp_path):
    # Forty people in four towns; each town has its own language.
    triples = [(person, r, 40 + 4 * r + person % 4) for person in range(40) for r in (0, 1)]
    withheld = [triple for triple in triples[:16] if triple[1] == 1]
    train = [triple for triple in triples if triple not in withheld]

    def trained(epochs, name):
        return train_complex(train, 48, 2, ComplexSetting(8, epochs, 0.05, 0.2), tmp_path / name, CPU)

    whole = trained(30, "whole.safetensors")
    assert mrr(closed_world_ranks(whole, withheld, triples)) > 0.9
    trained(11, "stopped.safetensors")
    assert torch.equal(trained(30, "stopped.safetensors").entities, whole.entities)


def test_concepts_are_the_few_side_of_a_lopsided_relation():
    assert concepts(FACTS) == set(TRADES)


@settings(max_examples=20)
@given(st.integers(), st.integers(1, 2), st.integers(5, 60))
def test_no_open_entity_or_sentence_reaches_the_closed_world(seed, relations, entities):
    shared = Sentence("P1", "made up", "Everyone was there.")
    built = split(Size(relations, entities), seed, {p: [*listed, shared] for p, listed in SENTENCES.items()})
    closed = {end for head, _, tail in built.triples for end in (head, tail)}
    train, *others = built.parts.values()
    assert len(closed) <= entities + len(TRADES) and set(train.vertex_of.values()) <= closed
    for part in others:
        assert part.heads and closed.isdisjoint(part.vertex_of.values())
        assert {vertex for *_, vertex in part.heads + part.tails} <= closed
        assert all(shared not in listed for listed in part.sentences.values())
    assert set(others[0].vertex_of.values()).isdisjoint(others[1].vertex_of.values())


def test_a_sentence_loses_every_form_of_the_name():
    context = Sentence("ana roe", "", "The poet Ana Roe met ANA ROE's editor.").context()
    assert context == Context("The poet X met X's editor.", "poet")
    assert (
        Sentence("Ana Rowe", "", "Ana Rowe left, and Rowe wept.").context().sentence == "X left, and X wept."
    )


def test_a_split_is_read_as_it_was_written(tmp_path):
    write_benchmark(split(), tmp_path)
    assert read_benchmark(tmp_path, 5) == split()
    assert {len(listed) for listed in read_benchmark(tmp_path, 1).parts["test"].sentences.values()} == {1}


@pytest.fixture
def irt2(tmp_path):
    """Files in the published layout, written without our writer."""
    files = {
        "config.yaml": "create:\n  name: IRT2/MINI\n  separator: '|'\ncreated: '2022-05-10T17:50:42'\n",
        "vertices.txt": "# unique vertex identifier\n0|Q1:Ana\n1|Q2:baker\n2|Q3:Bo\n3|Q4:Cy\n",
        "relations.txt": "0|P106:occupation\n",
        "mentions.txt": "0|ana\n1|bo\n2|cy\n",
        "closed.train-triples.txt": "# head:vid | tail:vid | relation:rid\n0|1|0\n",
        "closed.train-mentions.txt": "0|0\n",
        "closed.train-contexts.txt.gz": "0|Ana|Bread|Ana bakes | sells.\n",
        "open.validation-mentions.txt": "2|1\n",
        "open.validation-contexts.txt.gz": "1|Bo|Rye|Bo bakes.\n",
        "open.validation-head.txt": "1|0|1\n1|0|3\n",
        "open.validation-tail.txt": "",
        "open.test-mentions.txt": "3|2\n",
        "open.test-contexts.txt.gz": "2|Cy|Rye|Cy is a trade.\n",
        "open.test-head.txt": "",
        "open.test-tail.txt": "2|0|0\n",
    }
    for name, text in files.items():
        (tmp_path / name).write_bytes(gzip.compress(text.encode()) if name.endswith("gz") else text.encode())
    return tmp_path


def test_the_published_layout_is_read_with_its_own_column_orders(irt2):
    world = World(read_benchmark(irt2, 5))
    assert world.triples == [(0, 0, 1)]
    assert world.known_texts == [[Context("X bakes | sells.", "")]]
    assert world.open["validation"].answers == {(0, 0): [1]}  # The open-world target is left out.
    assert world.open["test"].answers == {(0, 1): [0]}


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("config.yaml", b"- 1", "not an IRT2 data set"),
        ("closed.train-triples.txt", b"0|1|0\n0|9|0\n", "Line 2 of .*triples"),
        ("open.test-tail.txt", b"2|0\n", "Line 1 of .*needs 3 fields"),
        ("open.test-contexts.txt.gz", b"not gzip", "missing, damaged"),
    ],
)
def test_a_broken_data_set_is_refused_with_its_cause(irt2, name, content, message):
    (irt2 / name).write_bytes(content)
    with pytest.raises(NewspathError, match=message):
        read_benchmark(irt2, 5)


def cells(text, title):
    rows = text.split(f"## {title}\n\n")[1].split("\n\n")[0].splitlines()[2:]
    return {row.split(" | ")[0][2:]: float(row.split(" | ")[1].strip(" |")) for row in rows}


def test_every_model_that_reads_beats_the_baseline_and_a_second_run_trains_nothing(
    tmp_path, monkeypatch, capsys
):
    write_benchmark(split(Size(1, 100)), tmp_path / "trades")
    monkeypatch.setitem(experiment.SETTINGS, "small", QUICK)
    command = ["lab", "inductive", "--irt2", str(tmp_path / "trades"), "--work", str(tmp_path)]
    assert main(command) == 0
    text = capsys.readouterr().out
    scores = cells(text, "Linking, MRR")
    assert scores.pop("most frequent target") < 60
    assert len(scores) == 5 and min(scores.values()) > 95
    assert (tmp_path / "inductive-test.md").read_text() == text

    monkeypatch.delattr(experiment, "train_linker")
    assert main(command) == 0
    assert capsys.readouterr().out == text


def test_the_full_size_starts_from_the_frozen_encoding_and_trains_the_encoder(models):
    world, graph = World(split(Size(1, 8))), Complex(12, 2, 16, scale=0.1)
    setting = replace(experiment.SETTINGS["full"].joint, epochs=1)
    tuned = NeuralLinker(graph, True, None, setting).eval()
    frozen = NeuralLinker(graph, True, lambda contexts: encode(contexts, models.encoder), QUICK.joint).eval()
    frozen.linker = tuned.linker
    texts = [[Context("The poet X left.", "poet"), Context("X wept.", "")]]
    assert torch.allclose(tuned(texts), frozen(texts), atol=1e-4)

    weight = tuned.bert.layers[0].narrow.weight
    before = weight.detach().clone()
    train_linker(tuned, world, joint_loss(world, graph))
    assert not torch.equal(weight, before)
