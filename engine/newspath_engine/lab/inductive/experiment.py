"""The tables of "Inductive Linking and Ranking", in one run that can be interrupted and resumed."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path

import torch

from newspath_engine.errors import NewspathError
from newspath_engine.inference.prediction.network import Complex
from newspath_engine.lab.checkpoints import digest, kept_json
from newspath_engine.lab.evaluate.report import Table, markdown
from newspath_engine.lab.inductive.baselines import BagOfWords, MostFrequent
from newspath_engine.lab.inductive.closed_world import ComplexSetting, closed_world_ranks, train_complex
from newspath_engine.lab.inductive.corpus import read_sentences
from newspath_engine.lab.inductive.encoded import Encoded
from newspath_engine.lab.inductive.irt2 import read_benchmark, write_benchmark
from newspath_engine.lab.inductive.neural import NeuralLinker, TextSetting, joint_loss, owe_loss, train_linker
from newspath_engine.lab.inductive.ranks import hits, mrr
from newspath_engine.lab.inductive.splits import SIZES, build_split, read_codex, read_codex_labels
from newspath_engine.lab.inductive.tasks import Model, World, measure
from newspath_engine.models.device import best_device
from newspath_engine.models.encoder import TextEncoder

log = logging.getLogger(__name__)
MODELS = ("most frequent target", "BOW", "JOINT single", "JOINT multi", "OWE single", "OWE multi")


@dataclass(frozen=True)
class Setting:
    codex: ComplexSetting
    reference: ComplexSetting
    """OWE's closed-world model. JOINT has its width."""
    joint: TextSetting
    owe: TextSetting
    contexts: int
    """The most that are kept of a mention."""


SETTINGS = {
    "small": Setting(
        ComplexSetting(256, 20, 0.025, 0.2),
        ComplexSetting(128, 12, 0.025, 0.2),
        TextSetting(6, 5e-3, 0.4, 6),
        TextSetting(8, 2e-3, 0.4, 6),
        contexts=6,
    ),
    "full": Setting(
        ComplexSetting(2000, 60, 0.025, 0.2),
        ComplexSetting(512, 40, 0.025, 0.2),
        TextSetting(30, 2e-3, 0.1, 10, encoder_rate=3e-5),
        TextSetting(30, 1e-3, 0.1, 10, encoder_rate=3e-5),
        contexts=100,
    ),
}


class Experiment:
    def __init__(self, work: Path, setting: Setting) -> None:
        self._work, self._setting, self._device = work, setting, best_device()
        torch.set_flush_denormal(True)

    def run(self, data: Path | None, folders: Sequence[Path], part: str) -> str:
        """On the splits that are built from `data`, and on those in IRT2's layout in `folders`."""
        tables = {"ComplEx on CoDEx-M": self.codex(data, part)} if data else {}
        for folder in (*(self.splits(data) if data else ()), *folders):
            benchmark = read_benchmark(folder, self._setting.contexts)
            world, content = World(benchmark), digest(benchmark)
            if not (world.known_texts and all(mentions.answers for mentions in world.open.values())):
                raise NewspathError(f"{folder} needs closed-world contexts, and validation and test facts.")
            for row, count in _counts(world, part).items():
                tables.setdefault("Splits", {}).setdefault(row, {})[benchmark.name] = f"{count:,}"
            for name in MODELS:
                log.info("%s on %s", name, benchmark.name)
                path = self._path(name, content, *self._settings_of(name)).with_suffix(".json")
                measured = kept_json(path, partial(self._measured, name, world, content))
                for title, value in measured[part].items():
                    tables.setdefault(title, {}).setdefault(name, {})[benchmark.name] = f"{100 * value:.1f}"
        text = "\n\n".join(f"## {title}\n\n{markdown(table)}" for title, table in tables.items()) + "\n"
        (self._work / f"inductive-{part}.md").write_text(text, "utf-8")
        return text

    def codex(self, data: Path, part: str) -> Table:
        facts = read_codex(data)
        every = [fact for listed in facts.values() for fact in listed]
        entity = {
            e: n for n, e in enumerate(sorted({end for head, _, tail in every for end in (head, tail)}))
        }
        relation = {r: n for n, r in enumerate(sorted({r for _, r, _ in every}))}
        triples = {
            split: [(entity[h], relation[r], entity[t]) for h, r, t in fs] for split, fs in facts.items()
        }
        setting = self._setting.codex
        path = self._path("codex", digest(facts), setting)
        model = train_complex(triples["train"], len(entity), len(relation), setting, path, self._device)
        true = [triple for listed in triples.values() for triple in listed]
        ranks = closed_world_ranks(model, triples["test" if part == "test" else "valid"], true)
        return {
            "ComplEx": {"MRR": f"{mrr(ranks):.3f}"}
            | {f"Hits@{k}": f"{hits(ranks, k):.3f}" for k in (1, 3, 10)}
        }

    def splits(self, data: Path) -> list[Path]:
        facts = [fact for listed in read_codex(data).values() for fact in listed]
        sentences, labels = read_sentences(data), read_codex_labels(data)
        for name, size in SIZES.items():
            write_benchmark(build_split(name, size, facts, sentences, labels), self._work / "splits" / name)
        return [self._work / "splits" / name for name in SIZES]

    def _trained(self, name: str, world: World, content: str) -> Model:
        if name in MODELS[:2]:
            return BagOfWords(world) if name == "BOW" else MostFrequent(world)
        method, contexts = name.split()
        reference, setting = self._settings_of(name)
        if not setting.encoder_rate:
            parts = (world.known_texts, *(mentions.texts for mentions in world.open.values()))
            self._encoded([context for texts in parts for listed in texts for context in listed])
        if method == "OWE":
            path = self._path("reference", content, reference)
            graph = train_complex(
                world.triples, world.entities, world.relations, reference, path, self._device
            )
        torch.manual_seed(0)
        if method == "JOINT":
            graph = Complex(world.entities, 2 * world.relations, reference.width, scale=0.1)
        model = NeuralLinker(graph, contexts == "multi", self._encoded, setting).to(self._device)
        train_linker(model, world, (joint_loss if method == "JOINT" else owe_loss)(world, graph))
        return model

    def _measured(self, name: str, world: World, content: str) -> dict[str, dict[str, float]]:
        model = self._trained(name, world, content)
        return {part: measure(model, mentions) for part, mentions in world.open.items()}

    def _settings_of(self, name: str) -> tuple[ComplexSetting, TextSetting]:
        return self._setting.reference, self._setting.joint if name.startswith("JOINT") else self._setting.owe

    def _path(self, name: str, *depends_on: object) -> Path:
        return self._work / "inductive" / f"{name.replace(' ', '-')}-{digest(*depends_on)}.safetensors"

    @cached_property
    def _encoded(self) -> Encoded:
        return Encoded(self._work / "contexts", TextEncoder(self._device))


def _counts(world: World, part: str) -> dict[str, int]:
    return {
        "relations": world.relations,
        "closed-world entities": world.entities,
        "training triples": len(world.triples),
        "training mentions": len(world.known_texts),
        "training contexts": sum(map(len, world.known_texts)),
        f"{part} mentions": len(world.open[part].texts),
        f"{part} facts": sum(map(len, world.open[part].answers.values())),
    }
