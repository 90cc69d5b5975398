"""Files, pages, feeds and pasted text into an Article."""

from .article import Article, Span
from .feeds import Feed, FeedEntry, read_entry, read_feed
from .formats import ARTICLE_SUFFIXES, IsAFeed
from .read import read_article
from .sentences import split_sentences
from .text import article_as_is, article_from_text

__all__ = [
    "ARTICLE_SUFFIXES",
    "Article",
    "Feed",
    "FeedEntry",
    "IsAFeed",
    "Span",
    "article_as_is",
    "article_from_text",
    "read_article",
    "read_entry",
    "read_feed",
    "split_sentences",
]
