"""Linking F1 on names whose entity the graph holds. A link on any other labelled name is an error."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import select
from tqdm import tqdm

from newspath_engine.articles import article_as_is
from newspath_engine.articles.article import Span
from newspath_engine.graph.graph import Graph
from newspath_engine.graph.names import name_key
from newspath_engine.lab.data.documents import read_records
from newspath_engine.lab.data.graphs import library_with_pack
from newspath_engine.lab.evaluate.report import Table
from newspath_engine.library.models import Models
from newspath_engine.library.requests import Json
from newspath_engine.linking.linker import link_article
from newspath_engine.linking.mention import Mention
from newspath_engine.store import schema
from newspath_engine.store.database import Store

_CONTEXT = 1500  # characters read on each side of a labelled stretch


@dataclass(frozen=True)
class Name:
    span: Span
    entity: str | None
    """None when the graph lacks it."""
    alternatives: tuple[str, ...] = ()
    optional: bool = False


def evaluate_linking(data: Path, work: Path, models: Models, split: str) -> Table:
    """The dev split is GUM's interviews and biographies; the test split is its news, and Wiki-Fair."""
    store = Store(library_with_pack(data, work))
    graph = Graph(store)
    corpora = {"gum interviews and biographies": _gum(data, store, {"interview", "bio"})}
    if split == "test":
        corpora = {"gum news": _gum(data, store, {"news"}), "wiki-fair": _wiki_fair(data, graph)}
    table: Table = {"linker": {}, "most popular entity of each name": {}}
    for corpus, texts in corpora.items():
        ours, baseline = Counter[str](), Counter[str]()
        for text, names in tqdm(list(texts), corpus, leave=False, disable=None):
            mentions = link_article(article_as_is(text), graph, models.tagger, models.encoder)
            known = graph.entities({mention.entity for mention in mentions})
            ours += _tally(names, {(m.start, m.end): m.entity for m in mentions if m.entity in known})
            baseline += _tally(names, _most_popular(text, mentions, graph))
        for row, tally in zip(table.values(), (ours, baseline), strict=True):
            precision, recall = tally["right"] / tally["linked"], tally["right"] / tally["wanted"]
            f1 = 2 * precision * recall / (precision + recall)
            row[corpus] = f"{100 * f1:.1f} (P {100 * precision:.1f}, R {100 * recall:.1f})"
    store.close()
    return table


def _most_popular(text: str, mentions: list[Mention], graph: Graph) -> dict[Span, str]:
    keys = {(mention.start, mention.end): name_key(text[mention.start : mention.end]) for mention in mentions}
    known = graph.named(set(keys.values()))
    return {
        span: max(
            known[key], key=lambda m: (m.role == "demonym", m.entity.popularity, m.entity.degree)
        ).entity.id
        for span, key in keys.items()
        if key in known
    }


def _tally(names: list[Name], links: dict[Span, str]) -> Counter[str]:
    tally = Counter[str]()
    for name in names:
        found = {
            entity for (start, end), entity in links.items() if start < name.span[1] and name.span[0] < end
        }
        right = name.entity is not None and not found.isdisjoint((name.entity, *name.alternatives))
        excused = name.optional or (name.entity is None and found and found <= set(name.alternatives))
        if not excused:
            tally.update(right=right, linked=bool(found), wanted=name.entity is not None)
    return tally


def _gum(data: Path, store: Store, genres: set[str]) -> Iterator[tuple[str, list[Name]]]:
    """GUM links to Wikipedia titles, which are matched to the graph's titles, or else to a unique label."""
    entities = schema.entities.c
    with store.reading() as connection:
        rows = connection.execute(select(entities.id, entities.label, entities.wikipedia_title)).all()
    labels = Counter(row.label for row in rows)
    ids = {row.label: row.id for row in rows if labels[row.label] == 1 and not row.wikipedia_title}
    ids |= {row.wikipedia_title: row.id for row in rows if row.wikipedia_title}
    for record in read_records(data / "gum" / "gum.jsonl.gz"):
        if record["genre"] in genres:
            named = [m for m in record["mentions"] if m["proper"] and m["type"] != "time"]
            heads = {
                tuple(mention["head"]): ids.get((mention["wikipedia"] or "").replace("_", " "))
                for mention in named
                if not any(_is_inside_name(record["text"], mention, outer) for outer in named)
            }
            yield record["text"], [Name(span, entity) for span, entity in heads.items()]


def _is_inside_name(text: str, inner: Json, outer: Json) -> bool:
    """GUM also labels "Boston" within "Boston Red Sox"; only the outer name can be highlighted."""
    if inner["head"] == outer["head"] or not outer["start"] <= inner["start"] < inner["end"] <= outer["end"]:
        return False
    ends = (*inner["head"], *outer["head"])
    return all(
        word == "of" or (word[0].isupper() and word.isalpha()) for word in text[min(ends) : max(ends)].split()
    )


def _wiki_fair(data: Path, graph: Graph) -> Iterator[tuple[str, list[Name]]]:
    for record in read_records(data / "wiki-fair" / "wiki-fair-v2.benchmark.jsonl.gz"):
        opening = max(record["evaluation_span"][0] - _CONTEXT, 0)
        text, labels = record["text"], record["labels"]
        known = graph.entities({label["entity_id"] for label in labels})
        names = [
            Name(
                (label["span"][0] - opening, label["span"][1] - opening),
                label["entity_id"] if label["entity_id"] in known else None,
                tuple(
                    other["entity_id"]
                    for other in labels
                    if "parent" in other and label["span"][0] <= other["span"][0] < label["span"][1]
                ),
                label.get("optional", False),
            )
            for label in labels
            if "parent" not in label
            and not label["coref"]
            and label["entity_id"] not in ("QUANTITY", "DATETIME")
            and not text[slice(*label["span"])].islower()
        ]
        yield text[opening : record["evaluation_span"][1] + _CONTEXT], names
