"""Builds open-world splits of CoDEx-M in the manner of IRT2: four views of one graph."""

import random
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from newspath_engine.lab.data.files import read_rows
from newspath_engine.lab.inductive.corpus import Sentence
from newspath_engine.lab.inductive.irt2 import Benchmark, Part

Fact = tuple[str, str, str]
_CONCEPT_BELOW = 0.1
_OPEN_SHARES = {"validation": 0.1, "test": 0.3}
_FIRST_RELATIONS = ("P1412", "P27", "P30", "P106", "P19")  # those of IRT2's tiny split


@dataclass(frozen=True)
class Size:
    relations: int
    entities: int
    """In the closed world, besides the concepts."""


SIZES = {"tiny": Size(5, 400), "small": Size(12, 1000), "medium": Size(45, 3000), "large": Size(45, 9000)}


def read_codex(data: Path) -> dict[str, list[Fact]]:
    return {
        split: [(h, r, t) for h, r, t in read_rows(data / "codex-m" / f"{split}.txt.gz", header=False)]
        for split in ("train", "valid", "test")
    }


def read_codex_labels(data: Path) -> dict[str, str]:
    tables = ("entities.tsv.gz", "relations.tsv")
    return {row[0]: row[1] for table in tables for row in read_rows(data / "codex-m" / table)}


def concepts(facts: Collection[Fact]) -> set[str]:
    """The smaller side of each lopsided relation, such as languages and occupations: common knowledge."""
    heads, tails = defaultdict(set), defaultdict(set)
    for head, relation, tail in facts:
        heads[relation].add(head)
        tails[relation].add(tail)
    sides = (sorted((heads[relation], tails[relation]), key=len) for relation in heads)
    return {entity for few, many in sides if len(few) / len(many) < _CONCEPT_BELOW for entity in few}


def build_split(
    name: str,
    size: Size,
    facts: Sequence[Fact],
    sentences: Mapping[str, list[Sentence]],
    labels: Mapping[str, str],
    seed: int = 0,
) -> Benchmark:
    """Every size holds out the same entities. An entity has one mention, and stands in one part."""
    common, counts = concepts(facts), Counter(relation for _, relation, _ in facts)
    others = sorted({end for head, _, tail in facts for end in (head, tail)} - common)
    random.Random(seed).shuffle(others)
    mentioned = [entity for entity in others if entity in sentences]
    held, start = {}, 0
    for part, share in _OPEN_SHARES.items():
        held[part] = set(mentioned[start : start + round(share * len(mentioned))])
        start += len(held[part])

    relations = sorted(counts, key=lambda r: (r not in _FIRST_RELATIONS, -counts[r], r))[: size.relations]
    facts = [fact for fact in facts if fact[1] in relations]
    active = {end for head, _, tail in facts for end in (head, tail)}
    rest = [e for e in (*mentioned[start:], *(e for e in others if e not in sentences)) if e in active]
    allowed = common | set(rest[: size.entities])
    triples = [(h, r, t) for h, r, t in facts if h in allowed and t in allowed]
    closed = {end for head, _, tail in triples for end in (head, tail)}
    relations = sorted({relation for _, relation, _ in triples})
    forwards = [(h, r, t) for h, r, t in facts if t in closed and r in relations]
    backwards = [(t, r, h) for h, r, t in facts if h in closed and r in relations]
    asked = {entity for entity, _, _ in (*forwards, *backwards)}

    # A sentence can mention two entities; a later part never repeats one of an earlier part.
    texts: dict[str, dict[str, list[Sentence]]] = {}
    seen: set[str] = set()
    for part, entities in ({"train": closed} | held).items():
        fresh = {
            e: [s for s in sentences.get(e, ()) if s.text.lower() not in seen]
            for e in sorted(entities & asked)
        }
        texts[part] = {entity: listed for entity, listed in fresh.items() if listed}
        seen |= {sentence.text.lower() for listed in fresh.values() for sentence in listed}

    vertex = {e: n for n, e in enumerate((*sorted(closed), *texts["validation"], *texts["test"]))}
    named = [(entity, listed[0].name) for part in texts.values() for entity, listed in part.items()]
    mention = {entity: number for number, (entity, _) in enumerate(named)}
    parts = {}
    for part, own in texts.items():
        heads, tails = (
            [(mention[e], relations.index(r), vertex[t]) for e, r, t in side if e in own and part != "train"]
            for side in (forwards, backwards)
        )
        parts[part] = Part(
            {mention[e]: vertex[e] for e in own}, {mention[e]: own[e] for e in own}, heads, tails
        )
    return Benchmark(
        name,
        {number: _named(entity, labels) for entity, number in vertex.items()},
        {number: _named(relation, labels) for number, relation in enumerate(relations)},
        {number: words for number, (_, words) in enumerate(named)},
        [(vertex[h], relations.index(r), vertex[t]) for h, r, t in triples],
        parts,
    )


def _named(id_: str, labels: Mapping[str, str]) -> str:
    return f"{id_}:{labels.get(id_, '').replace('|', ' ')}".strip()
