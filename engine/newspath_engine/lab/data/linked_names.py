"""Texts whose names are labelled with the graph's ids: GUM, Wiki-Fair and our table for `news-hops/dev`."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import select

from newspath_engine.articles.article import Span
from newspath_engine.graph.graph import Graph
from newspath_engine.graph.names import name_key
from newspath_engine.lab.data.files import read_records
from newspath_engine.lab.data.links import read_links
from newspath_engine.library.requests import Json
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


Labelled = tuple[str, list[Name]]


class Titles:
    """Matches GUM's Wikipedia titles to the graph: to its titles, or else to a unique label."""

    def __init__(self, store: Store) -> None:
        entities = schema.entities.c
        with store.reading() as connection:
            rows = connection.execute(select(entities.id, entities.label, entities.wikipedia_title)).all()
        labels = Counter(row.label for row in rows)
        self._exact = {
            row.label: row.id for row in rows if labels[row.label] == 1 and not row.wikipedia_title
        }
        self._exact |= {row.wikipedia_title: row.id for row in rows if row.wikipedia_title}
        self._graph = Graph(store)

    def exactly(self, span: Span, title: str) -> Name:
        return Name(span, self._exact.get(title))

    def loosely(self, span: Span, title: str) -> Name:
        """Also a title that is respelt or renamed. One that may or may not be in the graph is not scored."""
        if not title or title in self._exact:
            return self.exactly(span, title)
        whole, bare = name_key(title), name_key(re.split(r" \(|, ", title)[0])
        known = self._graph.named({whole, bare})
        same = {m.entity for m in known.get(whole, []) if m.role == "label"}
        # A title with a bracket is another article: "Stardust (spacecraft)" is not "Stardust".
        same = {entity for entity in same if "(" not in entity.wikipedia_title or "(" in title}
        if len(same) == 1:
            return Name(span, same.pop().id)
        untitled = any(m.role == "label" and not m.entity.wikipedia_title for m in known.get(bare, []))
        return Name(span, None, optional=untitled)


def gum_names(data: Path, titles: Titles, genres: set[str], strict: bool) -> Iterator[Labelled]:
    """The strict measure matches titles exactly, and knows fewer kinds of name within a name."""
    match = titles.exactly if strict else titles.loosely
    for record in read_records(data / "gum" / "gum.jsonl.gz"):
        if record["genre"] in genres:
            named = [m for m in record["mentions"] if m["proper"] and m["type"] != "time"]
            heads = {
                tuple(mention["head"]): _title(mention)
                for mention in named
                if not any(_is_inside_name(record["text"], mention, outer, strict) for outer in named)
            }
            yield record["text"], [match(span, title) for span, title in heads.items()]


def _title(mention: Json) -> str:
    return str(mention["wikipedia"] or "").replace("_", " ")


def _is_inside_name(text: str, inner: Json, outer: Json, strict: bool) -> bool:
    """GUM also labels "Boston" within "Boston Red Sox"; only the outer name can be highlighted."""
    if inner["head"] == outer["head"] or not outer["start"] <= inner["start"] < inner["end"] <= outer["end"]:
        return False
    ends = (*inner["head"], *outer["head"])
    between = text[min(ends) : max(ends)]
    if all(word == "of" or (word[0].isupper() and word.isalpha()) for word in between.split()):
        return True
    # "Gallows" in "Elevator to the Gallows"; but "Texas" in "Paris, Texas" is a name of its own.
    in_title = f" {name_key(between)} " in f" {name_key(_title(outer).partition(' (')[0])} "
    return not strict and in_title and outer["type"] != "place"


def wiki_fair_names(data: Path, graph: Graph) -> Iterator[Labelled]:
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


def news_hops_names(data: Path, training: Path) -> Iterator[Labelled]:
    for linked in read_links(data, training, "news-hops", "dev"):
        names = [
            Name((mention.start, mention.end), ids[0] if ids else None, ids[1:])
            for mention in linked.document.mentions
            if (ids := linked.answers.get(mention.entity)) is not None
        ]
        yield linked.document.article.text, names
