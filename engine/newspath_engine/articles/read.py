"""Opens a file or a web address as an Article."""

from dataclasses import replace
from pathlib import Path

from . import formats
from .article import Article
from .content import Content
from .load import load
from .story import Story
from .text import freeze


def read_article(source: str | Path) -> Article:
    """Reads text, HTML, Markdown, PDF or DOCX, from a file or an http(s) address."""
    content = load(source)
    return freeze(read_story(content), content.name, content.source)


def read_story(content: Content) -> Story:
    story = _read_format(content)
    return replace(story, address=story.address or content.address, internal=content.internal)


def _read_format(content: Content) -> Story:
    # Each reader brings a slow library, so it is imported when its format turns up.
    if formats.is_word(content.data):
        from .word import read_word

        return read_word(content.data, content.name)
    if formats.is_pdf(content.data):
        from .pdf import read_pdf

        return read_pdf(content.data, content.name)
    formats.refuse_unsupported(content.data, content.name)
    text = content.text()
    if formats.feed_start(text) is not None:
        raise formats.IsAFeed(f"{content.name} is a news feed, not an article; add it as a feed.")
    if formats.is_markdown(text, content):
        from .markdown import read_markdown

        return read_markdown(text, content.name)
    if formats.is_page(text, content):
        from .page import extract_story

        return extract_story(text, content.name, content.address)
    return Story(text)
