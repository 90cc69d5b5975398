"""Trains the reader of edges.

`base` learns from encyclopedia text. Each `fold` goes on from it with half of the well-labelled documents,
so that it can read the other half as a stranger would: those readings train the two stages.
`final` goes on from the average of the two folds with all of them, and with our full-length articles.
"""

import logging
import random
from collections.abc import Callable
from pathlib import Path

from safetensors.torch import load_file
from tokenizers import Tokenizer

from newspath_engine.inference.network import ReaderNetwork
from newspath_engine.lab.data.documents import Document, read_news_hops, read_paths
from newspath_engine.lab.data.passages import Passages
from newspath_engine.lab.data.readings import read_unseen_half
from newspath_engine.lab.train.loop import Trainer, in_steps, seeded
from newspath_engine.lab.train.reader_loss import reader_loss
from newspath_engine.models.device import best_device
from newspath_engine.models.pretrained import READER_BASE, load_bert
from newspath_engine.models.weights import load_weights, save_weights

log = logging.getLogger(__name__)
FOLDS = (0, 1)


def train_base(data: Path, out: Path) -> None:
    rng = seeded(1)
    network, tokenizer = _new_network()
    documents = read_paths(data, "train-sparse")
    _fit(network, tokenizer, lambda: documents, 1, 1.0, rng, out / "reader-base.safetensors")


def train_fold(data: Path, passages: Path, out: Path, fold: int) -> None:
    rng = seeded(2 + fold)
    network, tokenizer = _new_network()
    load_weights(network, out / "reader-base.safetensors")
    draw = _epochs(data, Passages(passages), slice(fold, None, 2), rng)
    _fit(network, tokenizer, draw, 4, 1.0, rng, fold_weights(out, fold))
    read_unseen_half(data, passages, fold_weights(out, fold), fold)


def train_final(data: Path, passages: Path, out: Path) -> None:
    rng = seeded(4)
    network, tokenizer = _new_network()
    first, second = (load_file(fold_weights(out, fold)) for fold in FOLDS)
    network.load_state_dict({name: (first[name] + second[name]) / 2 for name in first}, strict=False)
    draw = _epochs(data, Passages(passages, with_articles=True), slice(None), rng)
    _fit(network, tokenizer, draw, 3, 0.8, rng, out / "reader.safetensors")


def fold_weights(out: Path, fold: int) -> Path:
    """Those of the reader that saw documents `fold::2` of each training set."""
    return out / f"reader-fold-{fold}.safetensors"


def _epochs(data: Path, passages: Passages, part: slice, rng: random.Random) -> Callable[[], list[Document]]:
    documents = read_news_hops(data, "train")[part] + read_paths(data, "train")[part]
    return lambda: documents + passages.draw(passages.templates[part], rng)


def _new_network() -> tuple[ReaderNetwork, Tokenizer]:
    bert, tokenizer = load_bert(READER_BASE)
    return ReaderNetwork(bert).to(best_device()), tokenizer


def _fit(
    network: ReaderNetwork,
    tokenizer: Tokenizer,
    draw_epoch: Callable[[], list[Document]],
    epochs: int,
    pace: float,
    rng: random.Random,
    path: Path,
) -> None:
    trainer = Trainer.with_encoder(network, 1.3e-4 * pace, 7e-4 * pace, epochs)
    for epoch in range(1, epochs + 1):
        steps = in_steps(draw_epoch(), 3, rng)
        loss = trainer.run_epoch(steps, lambda document: reader_loss(network, tokenizer, document, rng))
        save_weights(network, path)
        log.info("epoch %d: loss %.3f", epoch, loss)
