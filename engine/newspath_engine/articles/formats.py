"""Recognises what a file holds by its content, because names and media types lie."""

import re

from ..errors import NewspathError
from .content import Content

PAGE_SUFFIXES = (".html", ".htm", ".xhtml", ".shtml")
_MARKDOWN_SUFFIXES = (".md", ".markdown")
ARTICLE_SUFFIXES = (".txt", ".text", *PAGE_SUFFIXES, *_MARKDOWN_SUFFIXES, ".pdf", ".docx")
"""The endings worth trying in a folder, in lower case."""

_UNSUPPORTED = (
    (rb"PK\x03\x04.{0,80}opendocument", "an OpenDocument file"),
    (rb"PK\x03\x04|\x1f\x8b|7z\xbc\xaf|Rar!\x1a|.{257}ustar[\x00 ][0 ]", "a compressed archive"),
    (
        rb"\xd0\xcf\x11\xe0.*E\x00n\x00c\x00r\x00y\x00p\x00t\x00e\x00d\x00",
        "a document locked with a password",
    ),
    (rb"\xd0\xcf\x11\xe0", "a document in an old Microsoft Office format"),
    (rb"\{\\rtf", "an RTF document"),
    (rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\x00|MM\x00\*|\x00...ftyp(?:heic|avif)", "an image"),
    (rb"bplist00|From: <Saved by |MIME-Version:", "a web archive or an email"),
)
_PDF = re.compile(rb"\s{0,8}%PDF-|.{1,1000}%PDF-\d\.\d[\r\n ]{1,3}(?:%|\d+ 0 obj)", re.DOTALL)
_PAGE_START = re.compile(
    r"[\s\ufeff]*<(?:!doctype html|!--|\?xml|(?:html|head|body|meta|title|article|main|div|h1|p)[\s>])", re.I
)
_WHOLE_PAGE = re.compile(r"[\s\ufeff]*<(?:!doctype html|html[\s>])", re.I)
_TAG = re.compile(r"<(?:!doctype|/?[a-z][a-z0-9]*)[\s/>]", re.I)
_FEED_START = re.compile(
    r"(?>[\s\ufeff]+|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^>\[]*(?:\[.*?\]\s*)?>)*+"
    r"(?P<root><(?:rss|(?:\w+:)?feed|rdf:RDF))[\s>]",
    re.DOTALL,
)


class IsAFeed(NewspathError):
    """The source lists articles, so a caller can subscribe to it instead."""


def is_pdf(data: bytes) -> bool:
    return bool(_PDF.match(data))


def is_word(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04") and b"word/document" in data


def refuse_unsupported(data: bytes, name: str) -> None:
    for signature, kind in _UNSUPPORTED:
        if re.match(signature, data, re.DOTALL):
            raise NewspathError(
                f"{name} is {kind}, which Newspath cannot open; paste the article's text instead."
            )


def feed_start(text: str) -> int | None:
    """Where the root element of an RSS or Atom feed opens."""
    found = _FEED_START.match(text)
    return found.start("root") if found else None


def is_markdown(text: str, content: Content) -> bool:
    """Markdown has no signature, and may open with a tag, so here the label decides."""
    labelled = content.suffix in _MARKDOWN_SUFFIXES or content.media_type == "text/markdown"
    return labelled and not _WHOLE_PAGE.match(text)


def is_page(text: str, content: Content) -> bool:
    """Whether the text is HTML. Its label counts only if there is a tag to back it up."""
    labelled = content.suffix in PAGE_SUFFIXES or content.media_type in (
        "text/html",
        "application/xhtml+xml",
    )
    return bool(_PAGE_START.match(text) or (labelled and _TAG.search(text)))
