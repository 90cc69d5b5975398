"""Trains the tagger's head on news, with encyclopedia openings and our passages for their titles of works."""

import logging
from dataclasses import dataclass
from pathlib import Path

import torch
from tokenizers import Tokenizer
from torch import Tensor

from newspath_engine.graph.entity_types import ENTITY_TYPES
from newspath_engine.lab.data.documents import Document, read_news_hops, read_paths
from newspath_engine.lab.data.passages import Passages
from newspath_engine.lab.train.loop import Trainer, in_steps, seeded
from newspath_engine.linking.tagger_network import PLACES, TaggerHead, best_spans, word_features
from newspath_engine.models.bert import Bert
from newspath_engine.models.device import best_device
from newspath_engine.models.pretrained import TAGGER_BASE, load_bert
from newspath_engine.models.tokens import Tokens
from newspath_engine.models.weights import save_weights

log = logging.getLogger(__name__)
EPOCHS = 8
_WORK_RELATIONS = {"P50", "P57", "P58", "P86", "P161", "P170", "P175", "P178", "P272", "P449"}
_ENCYCLOPEDIA_DOCUMENTS = 150


@dataclass(frozen=True)
class Example:
    features: Tensor  # [words, features]
    places: Tensor  # [words]
    types: Tensor  # [words, types]: which types are right; none outside names


def train_tagger(data: Path, passages: Path, out: Path) -> None:
    rng = seeded(1)
    bert, tokenizer = load_bert(TAGGER_BASE)
    bert.to(best_device()).hasten()
    about_works = [document for document in read_paths(data, "train") if _works(document)]
    train = [_example(bert, tokenizer, document, False) for document in read_news_hops(data, "train")]
    train += [_example(bert, tokenizer, document, True) for document in about_works[:_ENCYCLOPEDIA_DOCUMENTS]]
    written = Passages(passages)
    with_titles = [template for template in written.templates if "{WORK" in template[0]]
    train += [_example(bert, tokenizer, document, False) for document in written.draw(with_titles, rng)]
    dev = [_example(bert, tokenizer, document, False) for document in read_news_hops(data, "dev")]

    head = TaggerHead(bert.width).to(best_device())
    trainer = Trainer(head, [{"params": head.parameters(), "lr": 1e-3}], EPOCHS)
    best = 0.0
    for epoch in range(1, EPOCHS + 1):
        loss = trainer.run_epoch(in_steps(train, 4, rng), lambda example: _loss(head, example))
        f1 = _span_f1(head, dev)
        log.info("epoch %d: loss %.3f, dev F1 %.1f", epoch, loss, 100 * f1)
        if f1 > best:
            best = f1
            save_weights(head, out / "tagger.safetensors")


def _works(document: Document) -> set[str]:
    return {hop.head for hop in document.hops if hop.relation in _WORK_RELATIONS}


def _example(bert: Bert, tokenizer: Tokenizer, document: Document, coarse_types: bool) -> Example:
    tokens = Tokens(tokenizer, document.article.text, document.article.sentences)
    words, features = next(word_features(bert, [(tokens, tokens.windows(0)[0])]))
    places = torch.zeros(len(words), dtype=torch.long)
    types = torch.zeros(len(words), len(ENTITY_TYPES), dtype=torch.bool)
    works = _works(document)
    for mention in document.mentions:
        at = tokens.covering(mention.start, mention.end)
        inside = [number for number, token in enumerate(words) if token in at]
        allowed = [mention.type]
        if coarse_types and mention.type == "MISC":
            allowed = ["WORK"] if mention.entity in works else ["WORK", "EVENT", "MISC"]
        places[inside] = PLACES.index("continues")
        places[inside[:1]] = PLACES.index("begins")
        types[inside] = torch.tensor([kind in allowed for kind in ENTITY_TYPES])
    return Example(features.half(), places.to(bert.device), types.to(bert.device))


def _loss(head: TaggerHead, example: Example) -> Tensor:
    places, types = head(example.features.float())
    named = example.types.any(1)
    typed = types[named].masked_fill(~example.types[named], -torch.inf).logsumexp(1)
    return -(places.gather(1, example.places[:, None]).sum() + 0.5 * typed.sum()) / 100


@torch.no_grad()
def _span_f1(head: TaggerHead, examples: list[Example]) -> float:
    right = total = 0
    for example in examples:
        joined = [True] * len(example.places)
        found = set(best_spans(head(example.features.float())[0].tolist(), joined))
        labelled = set(best_spans(torch.nn.functional.one_hot(example.places, len(PLACES)).tolist(), joined))
        right += 2 * len(found & labelled)
        total += len(found) + len(labelled)
    return right / total
