"""Reads the edges that an article states between its entities."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import torch
from torch import Tensor

from newspath_engine.articles.article import Article, Span
from newspath_engine.articles.datelines import datelines
from newspath_engine.graph.hop import STATED
from newspath_engine.graph.inverses import Triple, canonical
from newspath_engine.inference.network import PairScores, ReaderNetwork
from newspath_engine.inference.status import status_of
from newspath_engine.inference.text_edge import TextEdge
from newspath_engine.inference.vocabulary import RELATIONS
from newspath_engine.inference.window import Window, cut_window
from newspath_engine.linking.mention import Mention
from newspath_engine.models.calibration import Calibration
from newspath_engine.models.pretrained import READER_BASE, load_bert
from newspath_engine.models.tokens import Tokens
from newspath_engine.models.weights import load_weights

WEAKEST_LINK = 0.05
_WORTH_CALIBRATING = 0.002
_EDGES_AN_ENTITY = 8
_LONGEST_PHRASE = 7  # tokens
_OVERLAP = 200

_Phrase = tuple[int, int, Span]
"""Its first and last positions in a window, and its place in the text."""


class Reader:
    def __init__(self, weights: Path, calibrations: Mapping[str, Calibration], device: torch.device) -> None:
        bert, self._tokenizer = load_bert(READER_BASE)
        self._network = ReaderNetwork(bert)
        load_weights(self._network, weights)
        self._network.to(device).eval().bert.hasten()
        self._calibrations = calibrations
        self._device = device

    def read(self, article: Article, mentions: Sequence[Mention]) -> tuple[TextEdge, ...]:
        return self.read_all([(article, mentions)])[0]

    @torch.inference_mode()
    def read_all(self, linked: Sequence[tuple[Article, Sequence[Mention]]]) -> list[tuple[TextEdge, ...]]:
        """For each article, at most one edge a pair: that of the window which is surest of it."""
        tokens = [Tokens(self._tokenizer, article.text, article.sentences) for article, _ in linked]
        owned = [
            (number, window)
            for number, (article, mentions) in enumerate(linked)
            for window in self._windows(article, tokens[number], mentions)
        ]
        best: list[dict[frozenset[str], TextEdge]] = [{} for _ in linked]
        for batch in self._network.bert.batches([len(window.ids) for _, window in owned]):
            scored = self._network([window for _, window in owned[batch]])
            for (number, window), scores in zip(owned[batch], scored, strict=True):
                for edge in self._edges(linked[number][0], tokens[number], window, scores):
                    pair = frozenset((edge.head, edge.tail))
                    if pair not in best[number] or edge.link > best[number][pair].link:
                        best[number][pair] = edge
        return [
            tuple(_denied_if_outside(article, mentions, edge) for edge in edges.values())
            for (article, mentions), edges in zip(linked, best, strict=True)
        ]

    def _windows(self, article: Article, tokens: Tokens, mentions: Sequence[Mention]) -> Iterator[Window]:
        filed = {offset for dateline in datelines(article.text) for offset in range(*dateline.span())}
        ordered = sorted((m for m in mentions if m.start not in filed), key=lambda mention: mention.start)
        starts = [mention.start for mention in ordered]
        for span in tokens.windows(_OVERLAP):
            first = bisect_left(starts, tokens.starts[span.start - 1] + 1) if span.start else 0
            nearby = ordered[first : bisect_left(starts, tokens.ends[span.stop - 1])]
            if window := cut_window(tokens, span, nearby, self._device):
                yield window

    def _edges(
        self, article: Article, tokens: Tokens, window: Window, scores: PairScores
    ) -> Iterator[TextEdge]:
        links = scores.link.sigmoid().triu(1)
        strongest = links.flatten().topk(min(links.numel(), _EDGES_AN_ENTITY * len(links)))
        kept = strongest.indices[strongest.values >= _WORTH_CALIBRATING]
        rows, columns = kept // len(links), kept % len(links)
        stated = scores.relation.softmax(2).unflatten(2, (2, -1))[..., RELATIONS.index(STATED)].sum(2)
        all_properties = bool(((links * stated).sum() + 0.4) / (links.sum() + 1) < 0.06)
        pointers = self._network.words(window, scores, rows, columns)
        phrases = _phrases(article, tokens, window)
        for row, column, pointer in zip(rows.tolist(), columns.tolist(), pointers, strict=True):
            link = self._calibrations["link"](links[row, column].item())
            if link < WEAKEST_LINK:
                continue
            readings = _readings(window.entities[row], window.entities[column], scores.relation[row, column])
            (head, relation, tail), share = max(readings.items(), key=lambda reading: reading[1])
            if relation != STATED and share >= _naming_threshold(readings, all_properties):
                confidence = self._calibrations["property"](link, share)
            else:
                head, relation, tail = max((t for t in readings if t[1] == STATED), key=readings.__getitem__)
                confidence = self._calibrations["stated"](link)
            sentences = _evidence(window, scores, row, column)
            evidence = tuple(article.sentences[number] for number in sentences)
            within = [phrase for number in sentences for phrase in phrases[number]]
            start, end = _likeliest(within, pointer) if within else (evidence[-1][0], evidence[-1][0])
            opening, close = max((span for span in evidence if span[0] <= start), default=evidence[0])
            beliefs = scores.status[row, column].softmax(0).tolist()
            yield TextEdge(
                head,
                relation,
                tail,
                " ".join(article.text[start:end].split()) or "named with",
                status_of(beliefs, article.text[opening:start], article.text[opening:close]),
                confidence,
                evidence,
                link,
                tuple(sorted(readings.items(), key=lambda reading: -reading[1])[:8]),
            )


def _denied_if_outside(article: Article, mentions: Sequence[Mention], edge: TextEdge) -> TextEdge:
    """ "Non-EU Norway" reads to the network like "EU member Norway"."""
    outside = edge.relation != STATED and any(
        article.text[m.start - 4 : m.start].lower() == "non-"
        for m in mentions
        if m.entity == edge.tail and any(start + 4 <= m.start < end for start, end in edge.evidence)
    )
    return replace(edge, status="denied") if outside else edge


def _readings(first: str, second: str, logits: Tensor) -> dict[Triple, float]:
    forward, backward = logits.softmax(0).view(2, -1).tolist()
    readings: dict[Triple, float] = {}
    for head, tail, shares in ((first, second, forward), (second, first, backward)):
        for relation, share in zip(RELATIONS, shares, strict=True):
            triple = canonical(head, relation, tail)
            readings[triple] = readings.get(triple, 0.0) + share
    return readings


def _naming_threshold(readings: Mapping[Triple, float], all_properties: bool) -> float:
    """Lower where some property surely fits, or the text states nothing else, as an encyclopedia does.

    The belief is then often split between several properties that are all right.
    """
    no_property = sum(share for (_, relation, _), share in readings.items() if relation == STATED)
    return 0.4 if all_properties else 0.6 if no_property < 0.005 else 0.8


def _evidence(window: Window, scores: PairScores, row: int, column: int) -> list[int]:
    """The sentences of the two mentions that carry the pair."""
    focus = scores.focus * (window.entity == row)[:, None] * (window.entity == column)
    carriers = list(divmod(int(focus.argmax()), len(focus)))
    return sorted(set(window.token_sentence[window.first[carriers]].tolist()))


def _phrases(article: Article, tokens: Tokens, window: Window) -> dict[int, list[_Phrase]]:
    """By sentence, every short run of whole words outside the names."""
    named, phrases = window.token_type.tolist(), defaultdict(list)
    for first in filter(tokens.opens_word.__getitem__, window.tokens):
        for last in range(first, min(first + _LONGEST_PHRASE, window.tokens.stop)):
            if named[window.position(last)] or tokens.sentence[last] != tokens.sentence[first]:
                break
            span = tokens.starts[first], tokens.ends[last]
            text = article.text[slice(*span)]
            is_whole = last + 1 == len(tokens) or tokens.opens_word[last + 1]
            if is_whole and text[0].isalnum() and text[-1].isalnum() and len(text) > 1:
                phrases[tokens.sentence[first]].append((window.position(first), window.position(last), span))
    return phrases


def _likeliest(phrases: list[_Phrase], pointer: Tensor) -> Span:
    opens, closes = pointer.T.tolist()
    return max(phrases, key=lambda phrase: opens[phrase[0]] + closes[phrase[1]])[2]
