"""Recognises what a file holds by its content, because names and media types lie."""

import re

from ..errors import NewspathError

_UNSUPPORTED = (
    (rb"\s{0,8}%PDF-", "a PDF"),
    (rb"PK\x03\x04.*word/", "a Word document"),
    (rb"PK\x03\x04.{0,80}opendocument", "an OpenDocument file"),
    (rb"PK\x03\x04|\x1f\x8b|7z\xbc\xaf|Rar!\x1a", "a compressed archive"),
    (rb"\xd0\xcf\x11\xe0", "a Microsoft Office document"),
    (rb"\{\\rtf", "an RTF document"),
    (rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\x00|MM\x00\*|\x00...ftyp(?:heic|avif)", "an image"),
    (rb"bplist00|From: <Saved by |MIME-Version:", "a web archive or an email"),
    (rb"(?:\xef\xbb\xbf)?\s{0,8}(?:<\?[^>]{0,200}>\s{0,8}){0,3}<(?:rss|feed|rdf:RDF)\b", "a news feed"),
)
_PAGE_START = re.compile(
    r"[\s\ufeff]*<(?:!doctype html|!--|\?xml|(?:html|head|body|meta|title|article|main|div|h1|p)[\s>])", re.I
)
_TAG = re.compile(r"<(?:!doctype|/?[a-z][a-z0-9]*)[\s/>]", re.I)


def refuse_unsupported(data: bytes, name: str) -> None:
    for signature, kind in _UNSUPPORTED:
        if re.match(signature, data, re.DOTALL):
            raise NewspathError(
                f"{name} is {kind}, which Newspath cannot open; paste the article's text instead."
            )


def is_page(text: str, labelled_html: bool) -> bool:
    """Whether the text is HTML. Its label counts only if there is a tag to back it up."""
    return bool(_PAGE_START.match(text) or (labelled_html and _TAG.search(text)))
