"""The shipped model at work: an entity's sentences in, calibrated facts out."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import torch

from newspath_engine.articles.article import Article, Span
from newspath_engine.inference.prediction.contexts import contexts_in, encode, masked, own_names
from newspath_engine.inference.prediction.network import Complex, TextLinker
from newspath_engine.inference.prediction.relations import RELATIONS, relations_of
from newspath_engine.inference.prediction.targets import Target, Targets
from newspath_engine.linking.mention import Mention
from newspath_engine.models.encoder import EMBEDDING_WIDTH, TextEncoder
from newspath_engine.models.weights import load_weights

WEIGHTS_FILE, TARGETS_FILE = "predictor.safetensors", "predictor.json"
_KINDS_WEIGHED = 4
_YES, _NO = 0.9, 0.1


@dataclass(frozen=True)
class Prediction:
    relation: str
    target: Target
    signals: tuple[float, ...]
    """What the confidence is calibrated from."""
    sentence: Span
    """The one that speaks for it most. It is no evidence: it need not state the fact."""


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
        return self.targets.calibrations[RELATIONS[prediction.relation].group](*prediction.signals)

    def predict(
        self, article: Article, mentions: Sequence[Mention], relations: Collection[str] = RELATIONS
    ) -> list[Prediction]:
        """Every fact worth weighing for the entity that has these mentions, however unlikely."""
        asked = [relation for relation in relations_of(mentions[0].type) if relation in relations]
        if not asked or (mentions[0].type == "LOC" and self.targets.is_country(mentions[0].label)):
            return []
        with torch.inference_mode():
            return list(self._predictions(article, mentions, asked))

    def _predictions(
        self, article: Article, mentions: Sequence[Mention], relations: list[str]
    ) -> Iterator[Prediction]:
        contexts = contexts_in(article, mentions)
        vectors = encode(list(contexts.values()), self.encoder)
        descriptions = vectors.clone()
        descriptions[:, :EMBEDDING_WIDTH] = 0
        # The entity as a whole, then by its descriptions alone, then by each sentence.
        each = torch.arange(len(vectors))
        queries = self.network(
            torch.cat((vectors, descriptions, vectors)), torch.cat((0 * each, 0 * each + 1, each + 2))
        )
        in_article = self.targets.named_in(masked(article.text, own_names(article, mentions)))
        in_sentences = [self.targets.named_in(context.sentence) for context in contexts.values()]
        in_description = self.targets.named_in(" and ".join(c.description for c in contexts.values()))

        for relation in relations:
            numbers = self.targets.ranges[relation]
            scores = self.network.graph(queries, list(RELATIONS).index(relation), torch.tensor(numbers))
            chances = scores.softmax(1)
            if RELATIONS[relation].needs_naming:
                places = [place for place, number in enumerate(numbers) if number in in_article]
            else:
                places = (1 + chances[:2, 1:].sum(0).topk(_KINDS_WEIGHED).indices).tolist()
            rivals = {numbers[place] for place in places}
            for place in places:
                number, (whole, described, *by_sentence) = numbers[place], chances[:, place].tolist()
                named = [number in found for found in in_sentences]
                signals: tuple[float, ...] = (whole, described)
                if RELATIONS[relation].needs_naming:
                    beside = number in in_description
                    signals += (
                        _YES if beside else _NO if rivals & in_description.keys() else 0.5,
                        _YES if any(named) else _NO,
                        in_article[number] / (1 + sum(in_article[rival] for rival in rivals)),
                    )
                sentence = max(zip(named, by_sentence, contexts, strict=True))[2]
                yield Prediction(relation, self.targets.listed[number], signals, sentence)
