import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from transformers import AutoTokenizer, BertModel

from newspath_engine import NewspathError
from newspath_engine.models import pretrained
from newspath_engine.models.int8 import Int8Linear, has_int8
from newspath_engine.models.pretrained import DEPTHS, TAGGER_BASE, TEXT_ENCODER, folder_of, load_bert

TEXTS = ["Zoë O’Brien 🚢 left 東京 for Malmö on 3 May, the U.N. said.", "Delmar sued."]
on_x86 = pytest.mark.skipif(not has_int8(), reason="Other processors keep floats.")


def error(found, wanted):
    return float((found - wanted).norm() / wanted.norm())


@pytest.mark.parametrize("name", DEPTHS)
@torch.no_grad()
def test_our_bert_gives_the_tokens_and_states_of_the_reference(name):
    bert, tokenizer = load_bert(name)
    sequences = [tokenizer.encode(text).ids for text in TEXTS]
    assert sequences == AutoTokenizer.from_pretrained(folder_of(name))(TEXTS).input_ids
    reference = BertModel.from_pretrained(folder_of(name))
    wanted = [
        reference(torch.tensor([ids]), output_hidden_states=True).hidden_states[DEPTHS[name]][0]
        for ids in sequences
    ]
    assert max(map(error, bert(sequences), wanted)) < 0.005
    assert max(map(error, bert.hasten()(sequences), wanted)) < 0.15


def test_a_special_token_in_an_article_is_text():
    tokenizer = load_bert(TEXT_ENCODER)[1]
    assert tokenizer.encode("a [SEP] b").tokens.count("[SEP]") == 1


@on_x86
@settings(max_examples=30)
@given(st.integers(1, 40), st.integers(0, 1000), st.sampled_from([0.0, 1.0, 1000.0]))
def test_an_int8_layer_is_close_and_no_token_disturbs_another(count, seed, loudness):
    torch.manual_seed(seed)
    weight, bias, tokens = torch.randn(48, 64), torch.randn(48), torch.randn(count, 64)
    layer = Int8Linear(weight, bias)
    assert error(layer(tokens), tokens @ weight.T + bias) < 0.03
    crowded = layer(torch.cat([tokens, loudness * torch.randn(3, 64)]))
    assert crowded.isfinite().all() and error(crowded[:count], layer(tokens)) < 1e-6


@on_x86
def test_the_largest_products_do_not_overflow():
    tokens = torch.tensor([[0.0] + [1.0] * 63])
    assert Int8Linear(torch.ones(16, 64), torch.zeros(16))(tokens)[0, 0] == pytest.approx(63)


def test_bundled_models_give_the_same_states_and_damage_is_named(tmp_path, monkeypatch):
    bert, tokenizer = load_bert(TAGGER_BASE)
    sequences = [tokenizer.encode(TEXTS[0]).ids]
    pretrained.bundle_models(tmp_path)
    monkeypatch.setattr(pretrained, "BUNDLED", tmp_path)
    assert folder_of(TAGGER_BASE).is_relative_to(tmp_path)
    assert torch.equal(load_bert(TAGGER_BASE)[0](sequences)[0], bert(sequences)[0])
    for file in folder_of(TEXT_ENCODER).iterdir():
        whole = file.read_bytes()
        file.write_bytes(whole[: len(whole) // 2])
        with pytest.raises(NewspathError, match="is damaged; install Newspath again"):
            load_bert(TEXT_ENCODER)
        file.write_bytes(whole)
