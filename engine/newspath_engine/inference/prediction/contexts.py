"""What the model reads of an entity: its sentences without its name, and the words that describe it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

import numpy as np
import torch
from torch import Tensor

from newspath_engine.articles.article import Article, Span, sentence_at
from newspath_engine.linking.mention import Mention
from newspath_engine.models.encoder import TextEncoder

MASK = "X"
_MOST_CONTEXTS = 4
_REACH = 200  # characters on each side of the name
_WORDS = re.compile(r"\w+(?:[-.’'&]\w+)*|\S")
_BEFORE, _AFTER = 6, 12
_ABBREVIATED = re.compile(r"(?:\w\.)+\w|[A-Z][a-z]{0,3}")
_ARTICLES = {"a", "an", "the", "his", "her", "its", "their"}
_GRAMMAR = (
    "and or but that which who whom whose when while where after before because as if with by to from on "
    "against between about over under into than according including like "
    "said says wrote told tells asked met beat is was are "
    "were be been has had have will would he she it they him them"
)
_BREAKS = {*_GRAMMAR.split(), *',;:.!?"“”()[]—–'}
_PREPOSITIONS = {"of", "for", "at", "in"}
_COPULAS = {"is", "was"}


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
    left, right = _WORDS.findall(before), _WORDS.findall(after)
    # In "Danish X Minister Ane Holm", what stands before the name describes another.
    title = [] if right[:1] and right[0][0].isupper() else _title(left, right)
    words = [word for word in (*title, *_apposition(right)) if word != MASK]
    return Context(before + MASK + after, " ".join(words).replace(" .", ".").replace(" ,", ","))


def _title(left: list[str], right: list[str]) -> list[str]:
    """ "Danish foreign minister X", "the town's mayor, X," and "the Kenyan town of X"."""
    set_off = left[-1:] == [","] and right[:1] in ([","], ["."], [])
    if not set_off and left[-1:] and left[-1] in _PREPOSITIONS | _ARTICLES and not _is_town_of(left):
        return []
    kept: list[str] = []
    for place in range(len(left) - 1 - set_off, -1, -1):
        word = left[place]
        abbreviated = word == "." and place > 0 and _ABBREVIATED.fullmatch(left[place - 1])
        ends = word.lower() in _BREAKS and not abbreviated
        if ends or _is_verb(word) or len(kept) == _BEFORE + 3 * set_off:
            break
        if word.lower() not in _ARTICLES:
            kept.insert(0, word)
        elif not set_off:
            break
    return kept


def _is_town_of(left: list[str]) -> bool:
    return " ".join(left[-2:]).endswith(("town of", "city of", "village of", "province of", "state of"))


def _apposition(right: list[str]) -> list[str]:
    """ "X, 34, a nurse at the clinic," "X is a nurse" and "X of Norway"."""
    if right[:1] == ["("] and ")" in right:
        right = right[right.index(")") + 1 :]
    if len(right) > 2 and right[0] == right[2] == "," and right[1].isdigit():
        right = right[2:]
    if right[:2] == [",", "who"]:
        right = right[2:]
    opening, determined = "".join(right[:1]), "".join(right[1:2]) in _ARTICLES
    if opening not in (",", "of", "from") and not (opening in _COPULAS and determined):
        return []
    kept = [opening]
    for word in right[1:_AFTER]:
        abbreviated = word == "." and "." in kept[-1]
        joins = word == "from" or (word == "and" and kept[-1].islower())
        if word in _BREAKS and not (abbreviated or joins):
            break
        kept.append(word)
    if opening in ("of", "from"):
        return [opening, *takewhile(lambda word: word in _ARTICLES or not word.islower(), kept[1:])]
    # Without an article, only a phrase that a comma or stop closes: not the rest of a list, or of the clause.
    closed = right[len(kept) : len(kept) + 1] in ([","], ["."])
    return kept[1:] if determined or (closed and not any(map(_is_verb, kept))) else []


def _is_verb(word: str) -> bool:
    return word.islower() and word.endswith("ed") and not word.endswith(("-based", "-owned", "retired"))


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
    return contexts


def encode(contexts: Sequence[Context], encoder: TextEncoder) -> Tensor:
    """φ(c): the sentence's vector beside the description's. An empty text is all zeros."""
    views = [context.sentence for context in contexts], [context.description for context in contexts]
    vectors = [encoder.embed(texts) * np.array([bool(text) for text in texts])[:, None] for texts in views]
    return torch.from_numpy(np.hstack(vectors)).float()
