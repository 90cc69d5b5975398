"""Files, pages and pasted text into an Article."""

from .article import Article, Span
from .read import read_article
from .sentences import split_sentences
from .text import article_as_is, article_from_text

__all__ = ["Article", "Span", "article_as_is", "article_from_text", "read_article", "split_sentences"]
