"""Finds the story in an HTML page. Nothing is rendered and nothing is fetched."""

import re
import warnings
from typing import Any

from .credits import split_title
from .markup import CELL_BREAK, check_elements, without_pictures
from .notices import PAYWALL_WARNING, is_paywall, no_article, without_notices
from .page_credits import page_credits
from .page_repairs import repair
from .story import Story

with warnings.catch_warnings():
    # Its own downloader, which we never use, complains on standard error when PySocks is missing.
    warnings.filterwarnings("ignore", "SOCKS support")
    import trafilatura

# Whole articles carry hidden offers to subscribe too, so one outside the story counts only below this.
_TEASER_CHARACTERS = 1500
_VISIBLE_TEXT = "//body//text()[not(ancestor::script or ancestor::style)]"


def extract_story(html: str, name: str, address: str = "") -> Story:
    html = without_pictures(html)
    check_elements(html, name)
    # trafilatura turns down a fragment.
    tree = trafilatura.load_html(html if re.search(r"<html", html, re.I) else f"<html>{html}</html>")
    if tree is None:
        raise no_article(name)
    published, publisher, address = page_credits(tree, html, address)
    headline = _headline(tree, publisher)
    page_has_paywall = any(is_paywall(_squeeze(text)) for text in tree.xpath(_VISIBLE_TEXT))
    repair(tree)
    extracted = trafilatura.extract(tree, include_comments=False) or ""

    lines = [line for line in map(_plain_line, extracted.split("\n")) if line and line != headline]
    lines = [line for index, line in enumerate(lines) if not index or line != lines[index - 1]]
    story, cautions = without_notices(lines, name)
    if page_has_paywall and sum(map(len, story)) < _TEASER_CHARACTERS:
        cautions = (PAYWALL_WARNING,)
    return Story("\n\n".join(story), headline, cautions, published, publisher, address)


def _headline(tree: Any, publisher: str) -> str:
    """The h1 that the page's titles agree with, since the first h1 is often the site's logo."""
    titles = [_squeeze(text) for text in tree.xpath("//meta[@property='og:title']/@content")]
    titles += [_squeeze(title.text_content()) for title in tree.xpath("//head/title")]
    titles = [title for title in titles if title]
    headings = [text for h1 in tree.iter("h1") if (text := _heading_text(h1)) and text != publisher]
    agreed = [text for text in headings if any(text.casefold() in title.casefold() for title in titles)]
    if titles and len(titles[0].split()) > 8:
        # A headline may be worded for readers and the title for search engines, but they share a subject.
        headings = [text for text in headings if _long_words(text) & _long_words(" ".join(titles))]
    for group in (agreed, headings):
        if sentences := [text for text in group if len(text.split()) > 3]:
            return max(sentences, key=len) if group is agreed else sentences[0]
    if titles and len((title := split_title(titles[0])[0]).split()) > 3:
        return title
    return next(iter(agreed + headings + titles), "")


def _long_words(text: str) -> set[str]:
    return set(re.findall(r"\w{4,}", text.casefold()))


def _heading_text(heading: Any) -> str:
    parts = heading.xpath(".//text()[not(ancestor::script or ancestor::style or ancestor::svg)] | .//br")
    return _squeeze("".join(part if isinstance(part, str) else " " for part in parts))


def _plain_line(line: str) -> str:
    """trafilatura draws tables in Markdown."""
    line = _squeeze(line)
    if not (line.startswith("|") and line.endswith("|")):
        return line
    return CELL_BREAK.join(cell.strip() for cell in line.split("|") if cell.strip(" -"))


def _squeeze(text: str) -> str:
    return " ".join(text.split())
