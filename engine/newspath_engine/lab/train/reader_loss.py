"""What the reader is taught from one labelled document."""

import random
from collections import defaultdict
from dataclasses import replace

import torch
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from newspath_engine.graph.hop import STATED
from newspath_engine.graph.inverses import SYMMETRIC, canonical
from newspath_engine.inference.network import PairScores, ReaderNetwork
from newspath_engine.inference.vocabulary import RELATIONS, STATUSES
from newspath_engine.inference.window import OTHER_TYPE, UNKNOWN_TYPE, Window, cut_window
from newspath_engine.lab.data.documents import Document, LabelledHop
from newspath_engine.models.device import device_of
from newspath_engine.models.tokens import Tokens

_NOTABLE_WORK = "P800"  # only ever repeats a more exact fact, such as director or performer
HopsByPair = dict[tuple[int, int], list[LabelledHop]]


def reader_loss(
    network: ReaderNetwork, tokenizer: Tokenizer, document: Document, rng: random.Random
) -> Tensor:
    tokens = Tokens(tokenizer, document.article.text, document.article.sentences)
    window = cut_window(tokens, tokens.windows(0)[0], document.mentions, device_of(network))
    if window is None:
        return torch.zeros((), requires_grad=True)
    window = _disguised(window, tokenizer.token_to_id("[MASK]") or 0, rng)
    (scores,) = network([window], document.sparse)
    hops = _by_pair(window, document.hops)

    linked = torch.zeros_like(scores.link)
    for pair in hops:
        linked[pair] = 1
    weight = torch.where(linked > 0, 1.0, 0.6 if document.sparse else 1.0).triu(1)
    loss = binary_cross_entropy_with_logits(scores.link, linked, weight, reduction="sum")
    for pair, labelled in hops.items():
        loss = loss + _any_of(scores.relation[pair], _relation_choices(window.entities[pair[0]], labelled))
        statuses = {STATUSES.index(hop.status) for hop in labelled}
        loss = loss + _any_of(scores.status[pair], statuses)
        loss = loss + 0.5 * _evidence_loss(window, scores, pair, labelled)
    loss = loss + 0.3 * _words_loss(network, tokens, window, scores, hops)
    return loss / 16


def _any_of(logits: Tensor, right: set[int]) -> Tensor:
    return logits.logsumexp(0) - logits[sorted(right)].logsumexp(0)


def _disguised(window: Window, mask: int, rng: random.Random) -> Window:
    """Hides some names and garbles some types, so that the model reads rather than remembers."""
    ids, types = window.ids.clone(), window.token_type.clone()
    hidden = [rng.random() < 0.1 for _ in window.entities]
    retyped = [rng.randint(1, UNKNOWN_TYPE) if rng.random() < 0.06 else 0 for _ in window.entities]
    for first, last, entity in zip(window.first, window.last, window.entity.tolist(), strict=True):
        if hidden[entity] and types[first] < OTHER_TYPE:
            ids[first : last + 1] = mask
        if retyped[entity]:
            types[first : last + 1] = retyped[entity]
    return replace(window, ids=ids, token_type=types)


def _by_pair(window: Window, hops: tuple[LabelledHop, ...]) -> HopsByPair:
    index = {entity: number for number, entity in enumerate(window.entities)}
    grouped: HopsByPair = defaultdict(list)
    for hop in hops:
        if hop.head in index and hop.tail in index and hop.head != hop.tail and hop.relation != _NOTABLE_WORK:
            row, column = sorted((index[hop.head], index[hop.tail]))
            grouped[row, column].append(hop)
    return grouped


def _relation_choices(row_entity: str, hops: list[LabelledHop]) -> set[int]:
    choices = set()
    for hop in hops:
        head, relation, _ = canonical(hop.head, hop.relation, hop.tail)
        number = RELATIONS.index(relation if relation in RELATIONS else STATED)
        if head == row_entity or relation in SYMMETRIC:
            choices.add(number)
        if head != row_entity or relation in SYMMETRIC:
            choices.add(number + len(RELATIONS))
    return choices


def _evidence_loss(
    window: Window, scores: PairScores, pair: tuple[int, int], hops: list[LabelledHop]
) -> Tensor:
    """The pair should rest on the mentions in its evidence sentences."""
    evidence = window.ids.new_tensor([sentence for hop in hops for sentence in hop.evidence])
    cited = torch.isin(window.token_sentence[window.first], evidence)
    sides = [window.entity == entity for entity in pair]
    rows, columns = (side & cited if (side & cited).any() else side for side in sides)
    return -scores.focus[rows][:, columns].sum().clamp(min=1e-9).log()


def _words_loss(
    network: ReaderNetwork, tokens: Tokens, window: Window, scores: PairScores, hops: HopsByPair
) -> Tensor | float:
    targets = []
    for pair, labelled in hops.items():
        for hop in labelled:
            at = tokens.covering(*hop.words) if hop.words else None
            if at and at.stop <= window.tokens.stop:
                targets.append((*pair, window.position(at.start), window.position(at.stop - 1)))
    if not targets:
        return 0.0
    table = window.ids.new_tensor(targets)
    logits = network.words(window, scores, table[:, 0], table[:, 1])
    return torch.nn.functional.cross_entropy(logits, table[:, 2:], reduction="sum")
