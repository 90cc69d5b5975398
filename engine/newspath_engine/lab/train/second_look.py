"""Trains the second look on the pairs that the fold readers proposed, above all those they doubted."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from safetensors.torch import load_file
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from newspath_engine.inference.excerpts import Excerpts
from newspath_engine.inference.second_look_network import Excerpt, SecondLookNetwork
from newspath_engine.inference.text_edge import TextEdge
from newspath_engine.inference.vocabulary import STATUSES
from newspath_engine.lab.data.documents import Document, LabelledHop, read_news_hops
from newspath_engine.lab.data.passages import Passages
from newspath_engine.lab.data.readings import load_readings
from newspath_engine.lab.train.loop import Trainer, like_sized_batches, seeded
from newspath_engine.lab.train.reader import FOLDS, fold_weights
from newspath_engine.lab.train.reader_loss import NOTABLE_WORK, any_of, relation_choices
from newspath_engine.models.device import best_device
from newspath_engine.models.pretrained import READER_BASE, load_bert
from newspath_engine.models.tokens import Tokens
from newspath_engine.models.weights import save_weights

log = logging.getLogger(__name__)
EPOCHS = 2
_BATCH = 16
# The share of each corpus's proposals that one epoch draws: of the doubtful ones, and of the sure ones.
_DRAWN = {"news": (0.9, 0.45), "encyclopedia": (0.4, 0.15), "passages": (0.4, 0.15)}


@dataclass(frozen=True)
class Example:
    excerpt: Excerpt
    relations: set[int]
    """Empty when the two are not directly connected."""
    statuses: set[int]


def train_second_look(data: Path, passages: Path, out: Path) -> None:
    rng = seeded(6)
    bert, tokenizer = load_bert(READER_BASE)
    network = SecondLookNetwork(bert).to(best_device())
    # The base reader knows what a relation looks like, and has seen none of these documents.
    base = load_file(out / "reader-base.safetensors")
    network.load_state_dict({n: t for n, t in base.items() if n.startswith(("bert.", "type_"))}, strict=False)
    readings = [reading for fold in FOLDS for reading in load_readings(fold_weights(out, fold))]
    news, written = read_news_hops(data, "train"), Passages(passages, with_articles=True)

    trainer = Trainer.with_encoder(network, 1.1e-4, 7e-4, EPOCHS)
    for epoch in range(1, EPOCHS + 1):
        examples: list[Example] = []
        for reading in readings:
            drawn = [e for e in reading.analysis.edges if rng.random() < _DRAWN[reading.corpus][_is_sure(e)]]
            examples += _proposed(tokenizer, reading.document, drawn)
        for document in news + written.draw(written.templates, rng):
            examples += _unasserted(tokenizer, document)
        batches = like_sized_batches(examples, _BATCH, lambda example: example.excerpt.shape[1], rng)
        loss = trainer.run_epoch([[batch] for batch in batches], lambda batch: _loss(network, batch))
        save_weights(network, out / "second-look.safetensors")
        log.info("epoch %d: loss %.3f on %d pairs", epoch, loss, len(examples))


def _is_sure(edge: TextEdge) -> bool:
    return edge.link > 0.97


def _proposed(tokenizer: Tokenizer, document: Document, edges: Sequence[TextEdge]) -> Iterator[Example]:
    excerpts = _excerpts(tokenizer, document)
    for edge in edges:
        if (excerpt := excerpts.cut(edge.head, edge.tail, edge.evidence)) is not None:
            hops = [
                hop
                for hop in document.hops
                if {hop.head, hop.tail} == {edge.head, edge.tail} and hop.relation != NOTABLE_WORK
            ]
            yield _example(excerpt, edge.head, hops)


def _unasserted(tokenizer: Tokenizer, document: Document) -> Iterator[Example]:
    """Claims and denials are rare, so every one is shown, in the sentences that its label cites."""
    excerpts = _excerpts(tokenizer, document)
    for hop in document.hops:
        if hop.status != "asserted" and hop.head != hop.tail:
            sentences = [document.article.sentences[number] for number in hop.evidence]
            if (excerpt := excerpts.cut(hop.head, hop.tail, sentences)) is not None:
                yield _example(excerpt, hop.head, [hop])


def _excerpts(tokenizer: Tokenizer, document: Document) -> Excerpts:
    return Excerpts(Tokens(tokenizer, document.article.text, document.article.sentences), document.mentions)


def _example(excerpt: Excerpt, head: str, hops: list[LabelledHop]) -> Example:
    return Example(excerpt, relation_choices(head, hops), {STATUSES.index(hop.status) for hop in hops})


def _loss(network: SecondLookNetwork, batch: Sequence[Example]) -> Tensor:
    looks = network([example.excerpt for example in batch])
    linked = torch.tensor([bool(example.relations) for example in batch]).to(looks.link)
    loss = 2 * binary_cross_entropy_with_logits(looks.link, linked, reduction="sum")
    for example, relation, status in zip(batch, looks.relation, looks.status, strict=True):
        if example.relations:
            loss = loss + any_of(relation, example.relations) + any_of(status, example.statuses)
    return loss / _BATCH
