"""Newspath's engine. `Library` is the way in; see docs/commands.md."""

from newspath_engine.articles import Article, article_from_text, read_article
from newspath_engine.errors import NewspathError
from newspath_engine.graph.hop import Hop
from newspath_engine.inference.analysis import Analysis
from newspath_engine.library.library import Library
from newspath_engine.linking.mention import GivenMention, Mention
from newspath_engine.paths.connection import Connection, Path

__all__ = [
    "Analysis",
    "Article",
    "Connection",
    "GivenMention",
    "Hop",
    "Library",
    "Mention",
    "NewspathError",
    "Path",
    "article_from_text",
    "read_article",
]
