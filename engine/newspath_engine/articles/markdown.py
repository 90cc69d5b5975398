"""Markdown as its reader sees it."""

import re

from markdown_it import MarkdownIt

from .addresses import web_address
from .credits import iso_date
from .markup import check_elements, paragraphs_of, without_pictures
from .story import Story
from .text import check_raw_length

_FRONT_MATTER = re.compile(
    r"\s*(---|\+\+\+)[ \t]*\n(?=\s*[\w-]+ ?[:=])(.*?)\n(?:\1|\.\.\.)[ \t]*(?:\n|\Z)", re.S
)
_FIELD = re.compile(r"^([\w-]+) ?[:=][ \t]*(?:[>|][+-]?)?(.*(?:\n[ \t]+\S.*)*)", re.M)
_FOOTNOTE_MARK = re.compile(r"\[\^[\w-]{1,30}\]:?")
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|\n]{1,200}\|)?([^\[\]|\n]{1,200})\]\](?!\()")
_FIRST_HEADING = re.compile(r"\s*<h[1-6]\b")
# People indent paragraphs far more often than they put code into news.
_PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"]).disable("code")


def read_markdown(text: str, name: str) -> Story:
    text = without_pictures(re.sub(r"\r*\n|\r", "\n", text).lstrip("\ufeff"))
    check_raw_length(len(text), name)
    fields: dict[str, str] = {}
    if front := _FRONT_MATTER.match(text):
        fields = {key.lower(): _unquoted(value) for key, value in _FIELD.findall(front[2])}
        text = text[front.end() :]
    html = _PARSER.render(_WIKI_LINK.sub(r"\1", _FOOTNOTE_MARK.sub("", text)))
    check_elements(html, name)
    paragraphs = paragraphs_of(html)
    heading = paragraphs[0] if paragraphs and _FIRST_HEADING.match(html) else ""
    return Story(
        "\n\n".join(paragraphs),
        fields.get("title") or heading,
        published=iso_date(fields.get("published", "")) or iso_date(fields.get("date", "")),
        publisher=fields.get("publisher") or fields.get("publication", ""),
        address=web_address(fields.get("url", "")) or web_address(fields.get("source", "")),
    )


def _unquoted(value: str) -> str:
    value = " ".join(value.split())
    if len(value) > 1 and value[0] == value[-1] and value[0] in "\"'":
        return value[1:-1].replace('\\"', '"').replace("''", "'")
    return value
