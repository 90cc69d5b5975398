"""The shipped model at work: an entity's sentences in, calibrated facts out."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

import torch
from torch import Tensor

from newspath_engine.articles.article import Article, Span
from newspath_engine.inference.prediction.contexts import (
    MASK,
    Context,
    contexts_in,
    encode,
    masked,
    own_names,
)
from newspath_engine.inference.prediction.network import Complex, TextLinker
from newspath_engine.inference.prediction.relations import RELATIONS, relations_of
from newspath_engine.inference.prediction.targets import Target, Targets
from newspath_engine.linking.mention import Mention
from newspath_engine.models.encoder import EMBEDDING_WIDTH, TextEncoder
from newspath_engine.models.weights import load_weights

WEIGHTS_FILE, TARGETS_FILE = "predictor.safetensors", "predictor.json"
_DESCRIBED_FROM = 0.2  # A kind must follow from the description, not from the topic alone.
_SUREST = 0.99
_YES, _NO = 0.9, 0.1
# An outlet that a story quotes is seldom from the country that the story is about.
_CITED = re.compile(rf"([Aa]ccording to|told|on|via|with) (the )?{MASK}\b|\b{MASK} (also )?(report|quot|cit)")


@dataclass(frozen=True)
class Prediction:
    relation: str
    target: Target
    signals: tuple[float, ...]
    """What the confidence is calibrated from."""
    sentence: Span
    """The one that speaks for it most. It is no evidence: it need not state the fact."""

    @property
    def calibration(self) -> str:
        """Relations share one with their group, but for those with examples enough for their own."""
        return self.relation if self.relation in ("P106", "P27") else RELATIONS[self.relation].group


def new_network(targets: Targets) -> TextLinker:
    return TextLinker(Complex(1 + len(targets.listed), len(RELATIONS), EMBEDDING_WIDTH))


@dataclass(frozen=True)
class Predictor:
    """The network is two small matrix products, so it stays on the CPU wherever the encoder runs."""

    network: TextLinker
    targets: Targets
    encoder: TextEncoder

    @classmethod
    def load(cls, weights: Path, encoder: TextEncoder) -> Self:
        targets = Targets.load(weights / TARGETS_FILE)
        network = new_network(targets)
        load_weights(network, weights / WEIGHTS_FILE)
        return cls(network.eval(), targets, encoder)

    def confidence(self, prediction: Prediction) -> float:
        return min(self.targets.calibrations[prediction.calibration](*prediction.signals), _SUREST)

    @torch.inference_mode()
    def predict(
        self,
        article: Article,
        mentions: Sequence[Mention],
        relations: Collection[str] = RELATIONS,
        among: Collection[str] | None = None,
    ) -> list[Prediction]:
        """Every fact worth weighing, however unlikely, for the entity that has these mentions.

        `among` limits the targets. When none of them is possible, nothing is encoded.
        """
        reading = _Reading(self, article, mentions)
        return [
            prediction
            for relation in relations_of(mentions[0].type)
            if relation in relations
            for prediction in reading.predictions(relation, among)
        ]


class _Reading:
    def __init__(self, predictor: Predictor, article: Article, mentions: Sequence[Mention]) -> None:
        self._predictor, self._targets = predictor, predictor.targets
        self._article, self._mentions = article, mentions
        self._contexts = contexts_in(article, mentions)
        contexts = self._contexts.values()
        self._in_sentences = [self._targets.named_in(context.sentence) for context in contexts]
        self._descriptions = " and ".join(context.description for context in contexts if context.description)
        self._cited = any(_CITED.search(context.sentence) for context in contexts)

    def predictions(self, relation: str, among: Collection[str] | None) -> Iterator[Prediction]:
        group, numbers = RELATIONS[relation].group, self._targets.ranges[relation]
        places = [
            place
            for place, number in enumerate(numbers)
            if number and (among is None or self._targets.listed[number].id in among)
            if self._is_possible(number, group)
        ]

        def chances_from(queries: Tensor) -> Tensor:
            graph = self._predictor.network.graph
            return graph(queries, list(RELATIONS).index(relation), torch.tensor(numbers)).softmax(1)

        if places and group == "kind":
            by_description = chances_from(self._described)[0]
            places = [place for place in places if by_description[place] >= _DESCRIBED_FROM]
        if not places:
            return
        chances = chances_from(self._queries)
        beside = self._targets.named_in(self._descriptions).keys() & numbers
        for place in places:
            number, (whole, described, *by_sentence) = numbers[place], chances[:, place].tolist()
            named = [number in found for found in self._in_sentences]
            signals = [whole, described, _YES if number in beside else _NO if beside else 0.5]
            if group == "country":
                share = self._in_article[number] / (1 + sum(self._in_article[rival] for rival in numbers))
                signals += [share, _YES if self._cited else _NO]
            sentence = max(zip(named, by_sentence, self._contexts, strict=True))[2]
            yield Prediction(relation, self._targets.listed[number], tuple(signals), sentence)

    def _is_possible(self, number: int, group: str) -> bool:
        """A kind needs a description; a country, employer, team or city must be named in the sentences."""
        if group == "kind":
            return bool(self._descriptions)
        first = self._mentions[0]
        fits = (
            group != "country"
            or first.type not in ("LOC", "ORG")
            or self._targets.could_be_in(first.label, number)
        )
        return fits and any(number in found for found in self._in_sentences)

    @cached_property
    def _described(self) -> Tensor:
        """By its descriptions alone, which are short: most kinds fail here, before a sentence is encoded."""
        contexts = [Context("", context.description) for context in self._contexts.values()]
        vectors = encode(contexts, self._predictor.encoder)
        return self._predictor.network(vectors, torch.zeros(len(vectors), dtype=torch.long))

    @cached_property
    def _queries(self) -> Tensor:
        """The entity as a whole, then by its descriptions alone, then by each sentence."""
        vectors = encode(list(self._contexts.values()), self._predictor.encoder)
        descriptions = vectors.clone()
        descriptions[:, :EMBEDDING_WIDTH] = 0
        each = torch.arange(len(vectors))
        owners = torch.cat((0 * each, 0 * each + 1, each + 2))
        return self._predictor.network(torch.cat((vectors, descriptions, vectors)), owners)

    @cached_property
    def _in_article(self) -> Counter[int]:
        return self._targets.named_in(masked(self._article.text, own_names(self._article, self._mentions)))
