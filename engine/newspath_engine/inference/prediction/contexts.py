"""What the model reads of an entity: its sentences without its name, and the words that describe it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from newspath_engine.articles.article import Article, Span, sentence_at
from newspath_engine.inference.prediction.descriptions import description
from newspath_engine.linking.mention import Mention
from newspath_engine.models.encoder import TextEncoder

MASK = "X"
_MOST_CONTEXTS = 4
_MOST_DESCRIBED = 2
_REACH = 200  # characters on each side of the name


@dataclass(frozen=True)
class Context:
    sentence: str
    description: str
    """The title before the name and the apposition after it; empty for a bare name."""


def masked(text: str, spans: Sequence[Span]) -> str:
    pieces, end = [], 0
    for start, stop in sorted(spans):
        if start >= end:
            pieces += [text[end:start], MASK]
        end = max(end, stop)
    return "".join((*pieces, text[end:]))


def context_of(sentence: str, spans: Sequence[Span]) -> Context:
    """`spans` are the entity's names in the sentence; the first of them is the one described."""
    start, end = spans[0]
    before = masked(sentence[:start], [span for span in spans if span[1] <= start])[-_REACH:]
    after = masked(sentence[end:], [(a - end, b - end) for a, b in spans if a >= end])[:_REACH]
    words = [word for word in description(before, after) if word != MASK]
    return Context(before + MASK + after, " ".join(words).replace(" .", ".").replace(" ,", ","))


def own_names(article: Article, mentions: Sequence[Mention]) -> list[Span]:
    """Its mentions and, for a person, each word of the name wherever it stands: relatives share a surname."""
    spans = {(mention.start, mention.end) for mention in mentions}
    if mentions[0].type == "PER":
        words = {w for start, end in spans for w in re.findall(r"\w{2,}", article.text[start:end])}
        pattern = "|".join(re.escape(word) for word in words if not word.islower())
        found = re.finditer(rf"\b(?:{pattern})\b", article.text) if pattern else ()
        spans |= {m.span() for m in found}
    return sorted(spans)


def contexts_in(article: Article, mentions: Sequence[Mention]) -> dict[Span, Context]:
    """By sentence. An entity is introduced early, so its first few sentences are enough."""
    names = own_names(article, mentions)
    contexts: dict[Span, Context] = {}
    for mention in mentions:
        first, last = span = article.sentences[sentence_at(article.sentences, mention.start)]
        if span not in contexts and len(contexts) < _MOST_CONTEXTS:
            own = [(mention.start, mention.end), *(name for name in names if first <= name[0] < last)]
            contexts[span] = context_of(article.text[first:last], [(a - first, b - first) for a, b in own])
    # Titles come with the first mentions. What stands beside later ones is more often about someone else.
    described = [span for span, context in contexts.items() if context.description]
    return contexts | {span: Context(contexts[span].sentence, "") for span in described[_MOST_DESCRIBED:]}


def encode(contexts: Sequence[Context], encoder: TextEncoder) -> Tensor:
    """φ(c): the sentence's vector beside the description's. An empty text is all zeros."""
    views = [context.sentence for context in contexts], [context.description for context in contexts]
    vectors = [encoder.embed(texts) * np.array([bool(text) for text in texts])[:, None] for texts in views]
    return torch.from_numpy(np.hstack(vectors)).float()
