"""The second look's network: one pair at a time, marked in the sentences that carry it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from transformers import BertModel

from newspath_engine.inference.network import FROZEN_LAYERS
from newspath_engine.inference.vocabulary import RELATIONS, STATUSES
from newspath_engine.inference.window import UNKNOWN_TYPE
from newspath_engine.models.device import device_of
from newspath_engine.models.layers import padded

Excerpt = NDArray[np.int64]
"""[3, tokens]: each token's id, its entity type, and its role."""
HEAD, TAIL = 1, 2
_WIDTH = 384


@dataclass(frozen=True)
class Looks:
    link: Tensor  # [excerpts] logits
    relation: Tensor  # [excerpts, 2 * relations] logits: head to tail, then tail to head
    status: Tensor  # [excerpts, statuses] logits


class SecondLookNetwork(nn.Module):
    def __init__(self, bert: BertModel) -> None:
        super().__init__()
        hidden = bert.config.hidden_size
        self.bert = bert
        bert.encoder.layer[FROZEN_LAYERS:].requires_grad_(True)
        self.type_mark = nn.Parameter(torch.zeros(UNKNOWN_TYPE + 1, hidden))
        self.role_mark = nn.Parameter(torch.randn(2, hidden) * 0.15)
        self.sides = nn.Linear(hidden, 2 * _WIDTH)
        self.attends = nn.Linear(2 * hidden, hidden)
        self.pair = nn.Sequential(
            nn.Linear(3 * hidden + _WIDTH, _WIDTH), nn.GELU(), nn.LayerNorm(_WIDTH), nn.Dropout(0.1)
        )
        self.link = nn.Linear(_WIDTH, 1)
        self.relation = nn.Linear(_WIDTH, len(RELATIONS))
        self.status = nn.Linear(_WIDTH, len(STATUSES))

    def forward(self, excerpts: Sequence[Excerpt]) -> Looks:
        ids, types, roles = padded(excerpts, device_of(self), -1).unbind(1)
        present = ids >= 0
        ends = torch.stack([roles == HEAD, roles == TAIL], 1).float()
        # Marked by their order in the text, so that the answer does not depend on which is called the head.
        in_order = ends.gather(1, ends.argmax(2).argsort(1)[..., None].expand_as(ends))
        tokens = self.bert.embeddings(input_ids=ids.clamp(min=0))
        for depth, layer in enumerate(self.bert.encoder.layer):
            if depth == FROZEN_LAYERS:
                tokens = tokens + self.type_mark[types.clamp(min=0)] + in_order.mT @ self.role_mark
            tokens = layer(tokens, present[:, None, None])

        forward = ends @ tokens / ends.sum(2, True)
        both_ways = torch.cat([forward, forward.flip(1)], 2)  # [excerpts, 2, 2 * hidden]
        attention = (self.attends(both_ways) @ tokens.mT / 20).masked_fill(~present[:, None], -torch.inf)
        left, right = self.sides(forward).chunk(2, 2)
        pairs = self.pair(torch.cat([both_ways, attention.softmax(2) @ tokens, left * right.flip(1)], 2))
        either = pairs.mean(1)
        return Looks(self.link(either)[:, 0], self.relation(pairs).flatten(1), self.status(either))
