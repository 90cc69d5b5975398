"""The words of an article that show why it is a hit, or the evidence for an edge."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from newspath_engine.articles.article import Span, occurrences, sentence_at
from newspath_engine.inference.analysis import Analysis
from newspath_engine.library.searching.search import Hit, Query

if TYPE_CHECKING:
    from newspath_engine.library.library import Library


@dataclass(frozen=True)
class Excerpt:
    span: Span
    text: str
    words: tuple[str, ...]
    """Those in it that matched, as the article spells them."""


def spellings(analysis: Analysis, entities: Iterable[str]) -> set[str]:
    """Every way in which the article names these, such as "U.S." and "American"."""
    mentions = (mention for entity in entities for mention in analysis.entities.get(entity, ()))
    return {analysis.article.text[mention.start : mention.end] for mention in mentions}


def excerpts(library: "Library", query: Query, hit: Hit, most: int = 4) -> list[Excerpt]:
    """In reading order, and without the headline. Where no sentence matched, the article's opening."""
    analysis = library.open(hit.article.id)
    text, sentences = analysis.article.text, analysis.article.sentences
    entities = {library.entities.find(name).id for name in query.entities}
    entities |= {route.entities[0] for route in hit.routes}
    matched: dict[int, list[str]] = defaultdict(list)
    for mention in analysis.mentions:
        if mention.entity in entities:
            matched[sentence_at(sentences, mention.start)].append(text[mention.start : mention.end])
    for word in {hit.snippet[start:end] for start, end in hit.marks}:
        for start, end in occurrences(word, text, re.IGNORECASE):
            matched[sentence_at(sentences, start)].append(text[start:end])
    listed = [
        Excerpt(span, text[slice(*span)], tuple(matched[number]))
        for number, span in enumerate(sentences)
        if text[slice(*span)] != hit.article.title
    ]
    return ([excerpt for excerpt in listed if excerpt.words] or listed)[:most]
