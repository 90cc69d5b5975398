"""An open-world benchmark, in the file layout of IRT2 (github.com/lavis-nlp/irt2)."""

import gzip
import random
from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

import yaml

from newspath_engine.errors import NewspathError
from newspath_engine.lab.data.files import opened
from newspath_engine.lab.inductive.closed_world import Triple
from newspath_engine.lab.inductive.corpus import Sentence

PARTS = {"train": "closed.train", "validation": "open.validation", "test": "open.test"}
_SEPARATOR = "|"
Sample = tuple[int, int, int]
"""An open-world mention, a relation and a closed-world vertex."""


@dataclass(frozen=True)
class Part:
    vertex_of: dict[int, int]
    """By mention."""
    sentences: dict[int, list[Sentence]]
    heads: list[Sample]
    """The facts whose head is the mention."""
    tails: list[Sample]


@dataclass(frozen=True)
class Benchmark:
    name: str
    vertices: dict[int, str]
    relations: dict[int, str]
    mentions: dict[int, str]
    triples: list[Triple]
    parts: dict[str, Part]


def write_benchmark(benchmark: Benchmark, folder: Path) -> None:
    def write(name: str, columns: str, rows: Iterable[Iterable[object]]) -> None:
        opener = gzip.open if name.endswith(".gz") else open
        with opener(folder / name, "wt", encoding="utf-8", newline="\n") as file:
            file.write(f"# {columns}\n")
            file.writelines(_SEPARATOR.join(map(str, row)) + "\n" for row in rows)

    folder.mkdir(parents=True, exist_ok=True)
    write("vertices.txt", "vertex | name", benchmark.vertices.items())
    write("relations.txt", "relation | name", benchmark.relations.items())
    write("mentions.txt", "mention | name", benchmark.mentions.items())
    write("closed.train-triples.txt", "head | tail | relation", ((h, t, r) for h, r, t in benchmark.triples))
    for name, prefix in PARTS.items():
        part = benchmark.parts[name]
        write(f"{prefix}-mentions.txt", "vertex | mention", ((v, m) for m, v in part.vertex_of.items()))
        contexts = ((m, s.name, s.source, s.text) for m, listed in part.sentences.items() for s in listed)
        write(f"{prefix}-contexts.txt.gz", "mention | its words | origin | sentence", contexts)
        if name != "train":
            write(f"{prefix}-head.txt", "head mention | relation | tail vertex", part.heads)
            write(f"{prefix}-tail.txt", "tail mention | relation | head vertex", part.tails)
    # Written last, so that a folder that has it is whole.
    config = {
        "create": {"name": benchmark.name, "separator": _SEPARATOR},
        "created": datetime.now().isoformat(),
    }
    (folder / "config.yaml").write_text(yaml.safe_dump(config), "utf-8")


def read_benchmark(folder: Path, most_contexts: int) -> Benchmark:
    """IRT2 has millions of contexts, so a seeded sample of each mention's is kept."""
    try:
        config = yaml.safe_load((folder / "config.yaml").read_bytes())["create"]
        name, separator = str(config["name"]), str(config["separator"])
    except (OSError, yaml.YAMLError, KeyError, TypeError) as error:
        raise NewspathError(
            f"{folder} is not an IRT2 data set: it needs a config.yaml that gives a name and a separator."
        ) from error

    def rows(file: str, *columns: Callable[[str], Any]) -> Iterator[tuple[Any, ...]]:
        return _rows(folder / file, separator, columns)

    vertices, relations, mentions = (
        dict(rows(f"{n}.txt", int, str)) for n in ("vertices", "relations", "mentions")
    )
    vertex, relation, mention = map(_one_of, (vertices, relations, mentions))
    triples = [(h, r, t) for h, t, r in rows("closed.train-triples.txt", vertex, vertex, relation)]
    parts = {}
    for part, prefix in PARTS.items():
        vertex_of = {m: v for v, m in rows(f"{prefix}-mentions.txt", vertex, mention)}
        contexts = rows(f"{prefix}-contexts.txt.gz", mention, str, str, str)
        heads, tails = (
            [] if part == "train" else list(rows(f"{prefix}-{end}.txt", _one_of(vertex_of), relation, vertex))
            for end in ("head", "tail")
        )
        parts[part] = Part(vertex_of, _sampled(contexts, most_contexts), heads, tails)
    return Benchmark(name, vertices, relations, mentions, triples, parts)


def _one_of(ids: Container[int]) -> Callable[[str], int]:
    def checked(field: str) -> int:
        if int(field) not in ids:
            raise ValueError(field)
        return int(field)

    return checked


def _rows(path: Path, separator: str, columns: tuple[Callable[[str], Any], ...]) -> Iterator[tuple[Any, ...]]:
    with opened(path) as lines:
        for number, line in enumerate(lines, 1):
            if line.strip() and not line.startswith("#"):
                try:
                    fields = line.split(separator, len(columns) - 1)
                    yield tuple(read(field.strip()) for read, field in zip(columns, fields, strict=True))
                except ValueError as error:
                    problem = f"Line {number} of {path} needs {len(columns)} fields and listed ids."
                    raise NewspathError(problem) from error


def _sampled(contexts: Iterable[tuple[Any, ...]], most: int) -> dict[int, list[Sentence]]:
    rng, seen = random.Random(0), Counter[int]()
    kept: dict[int, list[Sentence]] = defaultdict(list)
    for mention, *fields in contexts:
        seen[mention] += 1
        if len(kept[mention]) < most:
            kept[mention].append(Sentence(*fields))
        elif (place := rng.randrange(seen[mention])) < most:
            kept[mention][place] = Sentence(*fields)
    return dict(kept)
