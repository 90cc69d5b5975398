"""Finds names and their types in an article, with no graph."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray

from newspath_engine.articles.article import Article, Span
from newspath_engine.graph.entity_types import ENTITY_TYPES
from newspath_engine.linking.casing import plainly_cased
from newspath_engine.linking.tagger_network import TaggerHead, best_spans, word_features
from newspath_engine.models.pretrained import TAGGER_BASE, load_bert
from newspath_engine.models.tokens import Tokens
from newspath_engine.models.weights import load_weights

_OVERLAP = 30


@dataclass(frozen=True)
class Tagging:
    original: str
    text: str
    """The article's text in plain case, with the same offsets."""
    names: list[Span]
    words: NDArray[np.int64]  # [words, 2]: start and end
    in_name: NDArray[np.float32]  # [words]
    types: NDArray[np.float32]  # [words, types]

    def types_of(self, span: Span) -> NDArray[np.float32]:
        at = self._words_in(span)
        return self.types[at].mean(0) if at.start < at.stop else np.zeros(self.types.shape[1], np.float32)

    def name_likeness(self, span: Span) -> float:
        at = self._words_in(span)
        return float(self.in_name[at].mean()) if at.start < at.stop else 0.0

    def _words_in(self, span: Span) -> slice:
        return slice(
            np.searchsorted(self.words[:, 1], span[0], "right"), np.searchsorted(self.words[:, 0], span[1])
        )


class Tagger:
    def __init__(self, weights: Path, device: torch.device) -> None:
        bert, self._tokenizer = load_bert(TAGGER_BASE)
        self._bert = bert.to(device).hasten()
        self._head = TaggerHead(bert.width)
        load_weights(self._head, weights)
        self._head.to(device).eval()

    def tag(self, article: Article) -> Tagging:
        return self.tag_all([article])[0]

    @torch.inference_mode()
    def tag_all(self, articles: Sequence[Article]) -> list[Tagging]:
        texts = [plainly_cased(a, lambda word: len(self._tokenizer.encode(word).ids)) for a in articles]
        tokens = [Tokens(self._tokenizer, text, a.sentences) for a, text in zip(articles, texts, strict=True)]
        windows = [(own, window) for own in tokens for window in own.windows(_OVERLAP)]
        features = word_features(self._bert, windows)
        return [self._decode(*each, features) for each in zip(articles, texts, tokens, strict=True)]

    def _decode(
        self, article: Article, text: str, tokens: Tokens, features: Iterator[tuple[list[int], torch.Tensor]]
    ) -> Tagging:
        # Where windows overlap, each word keeps the reading of the one in which it has more context.
        readings: dict[int, tuple[int, list[float], list[float]]] = {}
        for window in tokens.windows(_OVERLAP):
            firsts, states = next(features)
            places, types = self._head(states)
            for token, place, kind in zip(firsts, places.tolist(), types.tolist(), strict=True):
                margin = min(token - window.start, window.stop - token)
                if tokens.opens_word[token] and (token not in readings or margin > readings[token][0]):
                    readings[token] = margin, place, kind
        firsts = sorted(readings)
        stops = [*firsts[1:], len(tokens)] if firsts else []
        words = [
            (tokens.starts[first], tokens.ends[stop - 1]) for first, stop in zip(firsts, stops, strict=True)
        ]
        spans = best_spans(
            [readings[token][1] for token in firsts], [not tokens.opens_sentence(token) for token in firsts]
        )
        return Tagging(
            article.text,
            text,
            [(words[span.start][0], words[span.stop - 1][1]) for span in spans],
            np.array(words, np.int64).reshape(-1, 2),
            1 - np.exp(np.array([readings[token][1][0] for token in firsts], np.float32)),
            np.exp(np.array([readings[token][2] for token in firsts], np.float32)).reshape(
                -1, len(ENTITY_TYPES)
            ),
        )
