"""Texts with their mentions and hops: the `paths` and `news-hops` data sets."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from newspath_engine.articles.article import Article, Span
from newspath_engine.errors import NewspathError
from newspath_engine.graph.hop import STATED
from newspath_engine.lab.data.files import read_records
from newspath_engine.linking.mention import Mention

Route = tuple[str, ...]


@dataclass(frozen=True)
class LabelledHop:
    head: str
    relation: str
    tail: str
    status: str = "asserted"
    evidence: tuple[int, ...] = ()
    words: Span | None = None


@dataclass(frozen=True)
class Query:
    pair: tuple[str, str]
    routes: tuple[Route, ...]
    """The right answers; none when the pair has no meaningful connection."""


@dataclass(frozen=True)
class Document:
    id: str
    article: Article
    mentions: tuple[Mention, ...]
    hops: tuple[LabelledHop, ...]
    queries: tuple[Query, ...] = ()
    sparse: bool = False
    """Many true hops are unlabelled."""


def read_paths(data: Path, split: str) -> list[Document]:
    return _read(data / "paths" / f"{split}.jsonl.gz", partial(_with_facts, sparse=split.endswith("sparse")))


def read_news_hops(data: Path, split: str) -> list[Document]:
    return _read(data / "news-hops" / f"{split}.jsonl.gz", _with_hops)


def _read(path: Path, convert: Callable[[dict[str, Any]], Document]) -> list[Document]:
    documents = []
    for line, record in enumerate(read_records(path), 1):
        try:
            documents.append(convert(record))
        except (KeyError, TypeError, ValueError) as error:
            raise NewspathError(
                f"Line {line} of {path} lacks a field, or has one of the wrong shape."
            ) from error
    return documents


def _with_facts(record: dict[str, Any], sparse: bool) -> Document:
    hops = [
        LabelledHop(head, relation, tail, evidence=tuple(evidence))
        for (head, relation, tail), evidence in zip(record["facts"], record["evidence"], strict=True)
    ]
    queries = [Query(tuple(q["pair"]), tuple(map(tuple, q["routes"]))) for q in record["queries"]]
    return _document(record, hops, queries, sparse)


def _with_hops(record: dict[str, Any]) -> Document:
    hops = [
        LabelledHop(
            hop["head"],
            hop["relation"] or STATED,
            hop["tail"],
            hop["status"],
            tuple(hop["evidence"]),
            hop["words"] and tuple(hop["words"]),
        )
        for hop in record["hops"]
    ]
    return _document(record, hops, [], sparse=False)


def _document(
    record: dict[str, Any], hops: list[LabelledHop], queries: list[Query], sparse: bool
) -> Document:
    entities = {entity["id"]: (entity["label"], entity["type"]) for entity in record["entities"]}
    mentions = [
        Mention(m["start"], m["end"], m["entity"], *entities[m["entity"]]) for m in record["mentions"]
    ]
    mentions.sort(key=lambda mention: mention.start)
    article = Article(record["text"], record["title"], tuple(map(tuple, record["sentences"])))
    return Document(str(record["id"]), article, tuple(mentions), tuple(hops), tuple(queries), sparse)
