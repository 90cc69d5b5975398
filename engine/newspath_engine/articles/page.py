"""Finds the story in an HTML page. Nothing is rendered and nothing is fetched."""

import re
import warnings
from itertools import takewhile
from typing import Any

from .markup import check_elements
from .notices import PAYWALL_WARNING, is_paywall, no_article, without_notices
from .page_credits import page_credits
from .story import Story

with warnings.catch_warnings():
    # Its own downloader, which we never use, complains on standard error when PySocks is missing.
    warnings.filterwarnings("ignore", "SOCKS support")
    import trafilatura

# Whole articles carry hidden offers to subscribe too, so one outside the story counts only below this.
_TEASER_CHARACTERS = 1500
_SITE_NAME = re.compile(r"\s[|–—·»-]\s[^|–—·»]{1,40}$")
_BODY_CLASS = re.compile(r"body|content|text|story", re.I)
_VISIBLE_TEXT = "//body//text()[not(ancestor::script or ancestor::style)]"


def extract_story(html: str, name: str, address: str = "") -> Story:
    check_elements(html, name)
    # trafilatura turns down a fragment.
    tree = trafilatura.load_html(html if re.search(r"<html", html, re.I) else f"<html>{html}</html>")
    if tree is None:
        raise no_article(name)
    headline = _headline(tree)
    published, publisher, address = page_credits(tree, html, address)
    page_has_paywall = any(is_paywall(_squeeze(text)) for text in tree.xpath(_VISIBLE_TEXT))
    _join_source_lines(tree)
    _join_split_body(tree)
    extracted = trafilatura.extract(tree, include_comments=False) or ""

    lines = [line for line in map(_squeeze, extracted.split("\n")) if line and line != headline]
    lines = [line for index, line in enumerate(lines) if not index or line != lines[index - 1]]
    story, cautions = without_notices(lines, name)
    if page_has_paywall and sum(map(len, story)) < _TEASER_CHARACTERS:
        cautions = (PAYWALL_WARNING,)
    return Story("\n\n".join(story), headline, cautions, published, publisher, address)


def _headline(tree: Any) -> str:
    """The h1 that the page's titles agree with, since the first h1 is often the site's logo."""
    titles = [_squeeze(text) for text in tree.xpath("//meta[@property='og:title']/@content")]
    titles += [_squeeze(title.text_content()) for title in tree.xpath("//head/title")]
    titles = [title for title in titles if title]
    headings = [text for h1 in tree.iter("h1") if (text := _heading_text(h1))]
    agreed = [text for text in headings if any(text.casefold() in title.casefold() for title in titles)]
    for group in (agreed, headings):
        if sentences := [text for text in group if len(text.split()) > 3]:
            return max(sentences, key=len) if group is agreed else sentences[0]
    if titles and len((title := _SITE_NAME.sub("", titles[0])).split()) > 3:
        return title
    return next(iter(agreed + headings + titles), "")


def _heading_text(heading: Any) -> str:
    parts = heading.xpath(".//text()[not(ancestor::script or ancestor::style or ancestor::svg)] | .//br")
    return _squeeze("".join(part if isinstance(part, str) else " " for part in parts))


def _join_source_lines(tree: Any) -> None:
    """Line ends in the markup mean nothing, but trafilatura passes some of them on."""
    preformatted = set(tree.xpath("//pre | //pre//*"))
    for element in tree.iter():
        if element not in preformatted:
            if element.text and "\n" in element.text:
                element.text = element.text.replace("\n", " ")
            if element.tail and "\n" in element.tail:
                element.tail = element.tail.replace("\n", " ")


def _join_split_body(tree: Any) -> None:
    """trafilatura stops at the first block of body text, so like siblings are poured into that one."""
    first_of_kind: dict[tuple[Any, str, str | None], Any] = {}
    for block in tree.xpath("//section[p] | //div[p][@class]"):
        kind = block.get("class")
        if kind is None or _BODY_CLASS.search(kind):
            first = first_of_kind.setdefault((block.getparent(), block.tag, kind), block)
            if first is not block:
                _pour(first, block)


def _pour(first: Any, block: Any) -> None:
    # What stands between the two goes along, so that a subheading keeps its place.
    between = list(takewhile(lambda sibling: sibling is not block, first.itersiblings()))
    first.extend([*between, block])
    block.attrib.clear()


def _squeeze(text: str) -> str:
    return " ".join(text.split())
