"""The models behind a library, each loaded when first needed."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from newspath_engine.articles.article import Article
from newspath_engine.context.extractor import Ltrmhsa
from newspath_engine.graph.graph import Graph
from newspath_engine.inference.analysis import Analysis
from newspath_engine.inference.reader import Reader
from newspath_engine.library.crowding import check_crowding
from newspath_engine.linking.linker import complete_mentions, keeping, link_article
from newspath_engine.linking.mention import GivenMention, Mention
from newspath_engine.linking.ranker_network import Ranker
from newspath_engine.linking.ranking import load_ranker
from newspath_engine.linking.tagger import Tagger
from newspath_engine.models.calibration import Calibration, load_calibrations
from newspath_engine.models.device import best_device, describe
from newspath_engine.models.encoder import TextEncoder
from newspath_engine.models.pretrained import (
    READER_BASE,
    TAGGER_BASE,
    TEXT_ENCODER,
    DownloadProgress,
    folder_of,
)
from newspath_engine.models.weights import load_weights
from newspath_engine.paths.finder import PathFinder
from newspath_engine.paths.generator import BeamGenerator
from newspath_engine.paths.network import Nmcpgt
from newspath_resources import WEIGHTS


class Models:
    def __init__(self, weights: Path = WEIGHTS) -> None:
        self.weights = weights
        self.device = best_device()

    @property
    def device_name(self) -> str:
        return describe(self.device)

    def load(self, progress: DownloadProgress | None = None) -> None:
        """Downloads and loads everything now rather than at first use."""
        if "finder" not in vars(self):
            for name in (TEXT_ENCODER, READER_BASE, TAGGER_BASE):
                folder_of(name, progress)
            _ = self.tagger, self.ranker, self.reader, self.finder

    def analyse(
        self,
        article: Article,
        graph: Graph,
        given: Sequence[GivenMention] | None = None,
        pinned: Sequence[Mention] = (),
    ) -> Analysis:
        """`given` mentions replace the linker; `pinned` ones overrule it where they stand."""
        if given is None:
            mentions = keeping(pinned, link_article(article, graph, self.tagger, self.encoder, self.ranker))
            check_crowding(mentions)
        else:
            check_crowding(given)
            mentions = complete_mentions(article, given, graph, self.tagger)
        return Analysis(article, tuple(mentions), self.reader.read(article, mentions))

    @cached_property
    def encoder(self) -> TextEncoder:
        return TextEncoder(self.device)

    @cached_property
    def tagger(self) -> Tagger:
        return Tagger(self.weights / "tagger.safetensors", self.device)

    @cached_property
    def ranker(self) -> Ranker:
        return load_ranker(self.weights)

    @cached_property
    def reader(self) -> Reader:
        return Reader(self.weights / "reader.safetensors", self._calibrations, self.device)

    @cached_property
    def finder(self) -> PathFinder:
        extractor, generator = Ltrmhsa(), Nmcpgt()
        load_weights(extractor, self.weights / "extractor.safetensors")
        load_weights(generator, self.weights / "generator.safetensors")
        return PathFinder(
            self.encoder,
            extractor.to(self.device).eval(),
            BeamGenerator(generator.to(self.device)),
            self._calibrations["path"],
        )

    @cached_property
    def _calibrations(self) -> dict[str, Calibration]:
        return load_calibrations(self.weights / "calibration.json")
