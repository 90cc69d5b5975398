"""The reader's network: tokens, then pairs of mentions, then pairs of entities."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn.functional import gelu, one_hot

from newspath_engine.inference.vocabulary import RELATIONS, STATUSES
from newspath_engine.inference.window import UNKNOWN_TYPE, Window
from newspath_engine.models.bert import Bert, in_full_precision

FROZEN_LAYERS = 3
WIDTH = 256
_DISTANCE_STEPS = (1, 2, 3, 4, 5, 7, 10, 14, 20, 28, 40, 64, 128)
_DISTANCES = 2 * len(_DISTANCE_STEPS) + 1


def _bucket(distance: Tensor) -> Tensor:
    size = torch.bucketize(distance.abs(), distance.new_tensor(_DISTANCE_STEPS), right=True)
    return size * distance.sign() + len(_DISTANCE_STEPS)


@dataclass(frozen=True)
class PairScores:
    tokens: Tensor  # [tokens, encoder width]
    pairs: Tensor  # [entities, entities, WIDTH]
    focus: Tensor  # [mentions, mentions]: the share of its entity pair that each mention pair carries
    link: Tensor  # [entities, entities] logits, symmetric
    relation: Tensor  # [entities, entities, 2 * relations] logits: row to column, then column to row
    status: Tensor  # [entities, entities, statuses] logits, symmetric


class MentionPairs(nn.Module):
    """Describes two mentions by what they are, what both attend to (as in ATLOP) and what lies between."""

    def __init__(self, hidden: int) -> None:
        super().__init__()
        self.sides = nn.Linear(3 * hidden, 4 * WIDTH)
        self.values = nn.Linear(hidden, 2 * WIDTH)
        self.distances = nn.ModuleList(nn.Embedding(_DISTANCES, WIDTH) for _ in range(3))
        self.types = nn.Embedding((UNKNOWN_TYPE + 1) ** 2, WIDTH)
        self.norm = nn.LayerNorm(WIDTH)
        self.mix = nn.Linear(WIDTH, WIDTH)
        for table in (*self.distances, self.types):
            nn.init.normal_(table.get_parameter("weight"), std=0.1)

    def forward(self, window: Window, tokens: Tensor, pool: Tensor, attention: Tensor) -> Tensor:
        mentions = pool @ tokens
        same = (window.entity[:, None] == window.entity).float()
        described = torch.cat([mentions, tokens[window.first], same @ mentions / same.sum(1, True)], 1)
        head, tail, left, right = self.sides(described).chunk(4, 1)
        attended, passed = self.values(tokens).chunk(2, 1)

        shared = torch.einsum("hit,hjt->ijt", attention, attention)
        context = shared / (shared.sum(2, True) + 1e-9) @ attended

        running = passed.cumsum(0)
        gap = window.first - window.last[:, None] - 1
        between = (running[window.first - 1] - running[window.last][:, None]) * (gap > 0)[..., None]
        between = between / gap.clamp(min=1)[..., None]

        sentence, kind = window.token_sentence[window.first], window.token_type[window.first]
        order = torch.arange(len(mentions), device=tokens.device)
        apart = (
            (gap + 1).clamp(min=0) - (gap.T + 1).clamp(min=0),
            sentence - sentence[:, None],
            order - order[:, None],
        )
        pairs = head[:, None] + tail + left[:, None] * right + context + between + between.transpose(0, 1)
        pairs = pairs + self.types(kind[:, None] * (UNKNOWN_TYPE + 1) + kind)
        for table, distance in zip(self.distances, apart, strict=True):
            pairs = pairs + table(_bucket(distance))
        pairs = self.norm(pairs)
        return pairs + self.mix(gelu(pairs))


class Triangles(nn.Module):
    """Lets A-C see every A-B and B-C, which is how a real link differs from a shortcut."""

    def __init__(self) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(WIDTH)
        self.legs = nn.Linear(WIDTH, WIDTH)
        self.update = nn.Sequential(
            nn.Linear(2 * WIDTH + 3 * WIDTH // 4, WIDTH), nn.GELU(), nn.Dropout(0.1), nn.Linear(WIDTH, WIDTH)
        )

    def forward(self, pairs: Tensor) -> Tensor:
        normed = self.norm(pairs)
        distinct = 1 - torch.eye(len(pairs), device=pairs.device)[..., None]
        first, second, row, column = (self.legs(normed).relu() * distinct).chunk(4, 2)
        through = torch.einsum("abd,bcd->acd", first, second).log1p()
        rivals = [row.amax(1, True).expand_as(row), column.amax(0, True).expand_as(column)]
        return pairs + self.update(torch.cat([normed, normed.transpose(0, 1), through, *rivals], 2))


class WordPointer(nn.Module):
    """Points at the first and last token of the words that name a pair's relation."""

    def __init__(self, hidden: int) -> None:
        super().__init__()
        self.query = nn.Linear(WIDTH, 2 * 64)
        self.key = nn.Linear(hidden, 2 * 64)
        self.place = nn.Embedding(2 * _DISTANCES, 32)
        self.word = nn.Linear(hidden, 32)
        self.score = nn.Linear(32, 2)

    def forward(self, window: Window, scores: PairScores, rows: Tensor, columns: Tensor) -> Tensor:
        """Logits of shape [pairs, tokens, 2]."""
        position = torch.arange(len(window.ids), device=rows.device)
        offset = (position - window.last[:, None]).clamp(min=0) + (position - window.first[:, None]).clamp(
            max=0
        )
        together = window.token_sentence[window.first][:, None] == window.token_sentence
        places = self.place(_bucket(offset) * 2 + together)
        in_row, in_column = ((window.entity == side[:, None]).float() for side in (rows, columns))
        weight = in_row * (in_column @ scores.focus) + in_column * (in_row @ scores.focus)
        near = self.score(gelu(torch.einsum("pm,mtd->ptd", weight, places) + self.word(scores.tokens)))
        query = self.query(scores.pairs[rows, columns] + scores.pairs[columns, rows]).view(-1, 2, 64)
        return near + torch.einsum("ped,ted->pte", query, self.key(scores.tokens).view(-1, 2, 64)) / 8


class ReaderNetwork(nn.Module):
    def __init__(self, bert: Bert) -> None:
        super().__init__()
        hidden = bert.width
        self.bert = bert
        bert.layers[FROZEN_LAYERS:].requires_grad_(True)
        self.type_mark = nn.Parameter(torch.randn(UNKNOWN_TYPE + 1, hidden) * 0.03)
        self.sentence_mark = nn.Parameter(torch.zeros(hidden))
        self.mention_pairs = MentionPairs(hidden)
        self.focus = nn.Linear(WIDTH, 1)
        self.support = nn.Linear(3, WIDTH)
        # Absorbs the habits of a corpus that leaves many true facts unlabelled; never added in use.
        self.sparse_labels = nn.Parameter(torch.zeros(WIDTH))
        self.triangles = nn.Sequential(Triangles(), Triangles(), nn.LayerNorm(WIDTH), nn.Dropout(0.1))
        self.link = nn.Linear(WIDTH, 1)
        self.relation = nn.Linear(WIDTH, len(RELATIONS))
        self.status = nn.Linear(WIDTH, len(STATUSES))
        self.words = WordPointer(hidden)

    def forward(self, windows: Sequence[Window], sparse_labels: bool = False) -> Iterator[PairScores]:
        """The encoder takes the windows together; their pairs, which take more memory, come one by one."""
        lengths = [len(window.ids) for window in windows]
        states = self.bert.embed([window.ids.tolist() for window in windows])
        for depth, layer in enumerate(self.bert.layers):
            if depth == FROZEN_LAYERS:
                states = states + torch.cat([self._marks(window) for window in windows]).to(states.dtype)
            states, projected = layer(states, lengths)
        states, projected = in_full_precision(states), in_full_precision(projected[:2])
        encoded = zip(states.split(lengths), projected.split(lengths, 2), strict=True)
        for window, (tokens, (queries, keys)) in zip(windows, encoded, strict=True):
            yield self._score(window, tokens, queries, keys, sparse_labels)

    def _marks(self, window: Window) -> Tensor:
        opens = window.token_sentence != window.token_sentence.roll(1)
        return self.type_mark[window.token_type] + opens[:, None] * self.sentence_mark

    def _score(
        self, window: Window, tokens: Tensor, queries: Tensor, keys: Tensor, sparse_labels: bool
    ) -> PairScores:
        position = torch.arange(len(window.ids), device=window.ids.device)
        pool = ((position >= window.first[:, None]) & (position <= window.last[:, None])).float()
        pool = pool / pool.sum(1, True)
        # Each mention's attention over the tokens in the last layer.
        attention = (pool @ queries @ keys.mT / keys.shape[2] ** 0.5).softmax(2)
        mention_pairs = self.mention_pairs(window, tokens, pool, attention)

        member = one_hot(window.entity).float()
        strength = self.focus(mention_pairs)[..., 0]
        strength = (10 * torch.tanh((strength + strength.T) / 10)).exp()
        total = member.T @ strength @ member
        focus = strength / total[window.entity][:, window.entity]
        pairs = torch.einsum("ia,ijd->ajd", member, mention_pairs * focus[..., None])
        pairs = torch.einsum("jb,ajd->abd", member, pairs)
        count = member.sum(0).log().expand_as(total)
        pairs = pairs + self.support(torch.stack([total.log() / 4, count, count.T], 2))
        pairs = self.triangles(pairs + self.sparse_labels * sparse_labels)

        both = pairs + pairs.transpose(0, 1)
        relation = self.relation(pairs)
        relation = torch.cat([relation, relation.transpose(0, 1)], 2)
        return PairScores(tokens, pairs, focus, self.link(both)[..., 0], relation, self.status(both))
