"""A name in an article, and the entity it stands for."""

import hashlib
from dataclasses import dataclass

from newspath_engine.articles.article import Article
from newspath_engine.graph.names import name_key


@dataclass(frozen=True)
class Mention:
    start: int
    end: int
    entity: str
    label: str
    type: str
    confidence: float = 1.0


@dataclass(frozen=True)
class GivenMention:
    """A mention that the caller found; an id that the graph lacks is a local entity."""

    start: int
    end: int
    entity: str
    type: str = ""


def unknown_prefix(article_id: str) -> str:
    return f"local:{article_id[:12]}:"


def unknown_id(article_id: str, name: str) -> str:
    """The id that an entity of this name has in this article, if no graph knows it."""
    return unknown_prefix(article_id) + "-".join(name_key(name).split())


def article_id(article: Article) -> str:
    """The same text is the same article, which keeps the ids of its local entities stable."""
    return hashlib.sha256(article.text.encode()).hexdigest()[:24]
