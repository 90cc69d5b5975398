"""The first of the sources that the analyst gave, which is shown at once. It needs no library."""

import os

from newspath_engine.articles import Article, IsAFeed, read_article


def first_article(source: str) -> Article | None:
    """None for a folder or a feed, which belong in the queue."""
    try:
        return None if os.path.isdir(source) else read_article(source)  # noqa: PTH112
    except IsAFeed:
        return None
