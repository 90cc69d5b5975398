"""Files, pages and pasted text into an Article."""

from .article import Article, Span
from .sentences import split_sentences

__all__ = ["Article", "Span", "split_sentences"]
