"""The tagger's network: the frozen lower half of a stock name tagger, under a head trained on news."""

from collections.abc import Iterator, Sequence

import torch
from torch import Tensor, nn

from newspath_engine.graph.entity_types import ENTITY_TYPES
from newspath_engine.models.bert import Bert
from newspath_engine.models.tokens import Tokens

# The upper one knows a name's type best; the lower still knows what a title looks like.
_LAYERS = (3, 6)
_WIDTH = 256
PLACES = ("outside", "begins", "continues")


def word_features(bert: Bert, windows: Sequence[tuple[Tokens, range]]) -> Iterator[tuple[list[int], Tensor]]:
    """For each window, the first token of each of its words, and those words' hidden states."""
    for batch in bert.batches([len(window) for _, window in windows]):
        encoded = bert([tokens.marked_ids(window) for tokens, window in windows[batch]], _LAYERS)
        for (tokens, window), states in zip(windows[batch], encoded, strict=True):
            words = [token for token in window if tokens.opens_word[token] or token == window.start]
            yield words, states[[token - window.start + 1 for token in words]]


class TaggerHead(nn.Module):
    def __init__(self, hidden: int) -> None:
        super().__init__()
        self.narrow = nn.Sequential(
            nn.Dropout(0.35), nn.Linear(len(_LAYERS) * hidden, _WIDTH), nn.GELU(), nn.LayerNorm(_WIDTH)
        )
        self.context = nn.LSTM(_WIDTH, _WIDTH // 2, bidirectional=True)
        self.dropout = nn.Dropout(0.3)
        self.place = nn.Linear(2 * _WIDTH, len(PLACES))
        self.kind = nn.Linear(2 * _WIDTH, len(ENTITY_TYPES))

    def forward(self, features: Tensor) -> tuple[Tensor, Tensor]:
        """Each word's log-probabilities: of its place in a name, and of that name's type."""
        words = self.narrow(features)
        words = self.dropout(torch.cat([words, self.context(words)[0]], 1))
        return self.place(words).log_softmax(1), self.kind(words).log_softmax(1)


def best_spans(places: list[list[float]], may_continue: list[bool]) -> list[range]:
    """The likeliest names as ranges of words, by Viterbi: a name cannot continue out of nothing."""
    outside, begins, continues = range(len(PLACES))
    scores = [0.0, -torch.inf, -torch.inf]
    trail = []
    for word, joined in zip(places, may_continue, strict=True):
        free = max(range(len(PLACES)), key=scores.__getitem__)
        named = max((begins, continues), key=scores.__getitem__)
        trail.append((free, free, named))
        inside = scores[named] + word[continues] if joined else -torch.inf
        scores = [scores[free] + word[outside], scores[free] + word[begins], inside]
    place = max(range(len(PLACES)), key=scores.__getitem__)
    spans, stop = [], len(places)
    for word_number in reversed(range(len(places))):
        if place == begins:
            spans.append(range(word_number, stop))
        if place != continues:
            stop = word_number
        place = trail[word_number][place]
    return spans[::-1]
