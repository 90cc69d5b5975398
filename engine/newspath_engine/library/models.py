"""The models behind a library, each loaded when first needed."""

from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path
from threading import RLock
from typing import TypeVar

from newspath_engine.articles.article import Article
from newspath_engine.context.extractor import Ltrmhsa
from newspath_engine.graph.graph import Graph
from newspath_engine.inference.analysis import Analysis
from newspath_engine.inference.prediction.predictor import Predictor
from newspath_engine.inference.reader import Reader
from newspath_engine.inference.text_edge import TextEdge
from newspath_engine.linking.crowding import check_entities, check_mentions
from newspath_engine.linking.linker import complete_mentions, keeping, link_article
from newspath_engine.linking.mention import GivenMention, Mention
from newspath_engine.linking.ranker_network import Ranker
from newspath_engine.linking.ranking import load_ranker
from newspath_engine.linking.tagger import Tagger
from newspath_engine.models.calibration import Calibration, load_calibrations
from newspath_engine.models.device import CPU, GPU_FAULTS, best_device, describe, report_gpu_fault
from newspath_engine.models.encoder import TextEncoder
from newspath_engine.models.pretrained import REVISIONS, DownloadProgress, folder_of
from newspath_engine.models.weights import load_weights
from newspath_engine.paths.finder import PathFinder
from newspath_engine.paths.generator import BeamGenerator
from newspath_engine.paths.network import Nmcpgt
from newspath_resources import WEIGHTS

Result = TypeVar("Result")
_ON_THE_DEVICE = ("encoder", "tagger", "reader", "finder", "predictor")
_ARTICLES_A_GPU_BATCH = 16


class Models:
    """Any thread may use them. Articles take turns, to bound memory; on a CPU a click waits for none."""

    def __init__(self, weights: Path = WEIGHTS) -> None:
        self.weights = weights
        self.device = best_device()
        self._reading, self._on_gpu = RLock(), RLock()

    @property
    def device_name(self) -> str:
        return self.run(lambda: describe(self.device))

    @property
    def articles_a_batch(self) -> int:
        """How many are worth giving to `analyse_all` at once."""
        return 1 if self.device == CPU else _ARTICLES_A_GPU_BATCH

    def load(self, progress: DownloadProgress | None = None) -> None:
        """Downloads and loads everything now rather than at first use."""
        with self._reading:
            for name in REVISIONS:
                folder_of(name, progress)
            self.run(lambda: (self.tagger, self.ranker, self.reader, self.finder, self.predictor))

    def run(self, job: Callable[[], Result]) -> Result:
        """Runs a job that uses the models and stores nothing. If the GPU fails it, the CPU takes over."""
        # One at a time: two threads crash Apple's GPU, and one could be loading a model as the other leaves.
        with self._on_gpu:
            if self.device != CPU:
                try:
                    return job()
                except GPU_FAULTS as error:
                    self._leave_gpu(error)
        return job()

    def analyse(
        self,
        article: Article,
        graph: Graph,
        given: Sequence[GivenMention] | None = None,
        pinned: Sequence[Mention] = (),
    ) -> Analysis:
        """`given` mentions replace the linker; `pinned` ones overrule it where they stand."""
        if given is not None:
            check_mentions(mention.start for mention in given)
            check_entities(len({mention.entity for mention in given}))

        def mentions() -> list[Mention]:
            if given is not None:
                return complete_mentions(article, given, graph, self.tagger)
            return keeping(pinned, self._link([article], graph)[0])

        with self._reading:
            found = self.run(mentions)
            return Analysis(article, tuple(found), self.read(article, found))

    def analyse_all(self, articles: Sequence[Article], graph: Graph) -> list[Analysis]:
        """What `analyse` gives for each, with their windows encoded together."""
        with self._reading:
            linked = list(zip(articles, self.run(lambda: self._link(articles, graph)), strict=True))
            read = self.run(lambda: self.reader.read_all(linked))
        return [Analysis(a, tuple(found), edges) for (a, found), edges in zip(linked, read, strict=True)]

    def read(self, article: Article, mentions: Sequence[Mention]) -> tuple[TextEdge, ...]:
        with self._reading:
            return self.run(lambda: self.reader.read(article, mentions))

    def _leave_gpu(self, error: Exception) -> None:
        if self.device != CPU:  # A job within this one may have left already.
            report_gpu_fault(error)
            self.device = CPU
            for name in _ON_THE_DEVICE:
                vars(self).pop(name, None)

    def _link(self, articles: Sequence[Article], graph: Graph) -> list[list[Mention]]:
        tagged = zip(articles, self.tagger.tag_all(articles), strict=True)
        return [link_article(*each, graph, self.encoder, self.ranker) for each in tagged]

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
    def predictor(self) -> Predictor:
        return Predictor.load(self.weights, self.encoder)

    @cached_property
    def _calibrations(self) -> dict[str, Calibration]:
        return load_calibrations(self.weights / "calibration.json")
