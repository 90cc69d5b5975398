"""Reshapes a page where trafilatura would cut the story short or take in too much."""

import re
from itertools import islice, takewhile
from typing import Any

_MOST_POSTS = 100
_BODY_CLASS = re.compile(r"body|content|text|story", re.I)
_PROMOTION_LABEL = re.compile(
    r"\W*(?:(?:related|read (?:more|also|next)|(?:see )?also(?: read)?|more)\W*)?", re.I
)


def repair(tree: Any) -> None:
    _join_source_lines(tree)
    _drop_promotions(tree)
    _keep_quoted_posts(tree)
    _join_split_body(tree)
    _join_scattered_body(tree)


def _join_source_lines(tree: Any) -> None:
    """Line ends in the markup mean nothing, but trafilatura passes some of them on."""
    preformatted = set(tree.xpath("//pre | //pre//*"))
    for element in tree.iter():
        if element not in preformatted:
            if element.text and "\n" in element.text:
                element.text = element.text.replace("\n", " ")
            if element.tail and "\n" in element.tail:
                element.tail = element.tail.replace("\n", " ")


def _drop_promotions(tree: Any) -> None:
    """A line that is all link and no sentence advertises another story, whose names do not belong here."""
    for paragraph in tree.xpath("//p[.//a[@href]][preceding-sibling::p[1] or following-sibling::p[1]]"):
        text = paragraph.text_content().strip()
        unlinked = "".join(paragraph.xpath(".//text()[not(ancestor::a[@href])]"))
        if _PROMOTION_LABEL.fullmatch(unlinked) and len(text.split()) > 3 and not text.endswith("."):
            paragraph.clear()


def _keep_quoted_posts(tree: Any) -> None:
    """trafilatura takes the wrapper of an embedded post for a row of sharing buttons."""
    for post in tree.xpath("//blockquote[contains(@class, 'twitter-tweet')]")[:_MOST_POSTS]:
        for element in (post, *islice(post.iterancestors("div", "figure"), 3)):
            if element is post or len(element.xpath(".//p")) <= len(post.xpath(".//p")):
                element.attrib.clear()


def _join_split_body(tree: Any) -> None:
    """trafilatura stops at the first block of body text, so like siblings are poured into that one."""
    first_of_kind: dict[tuple[Any, str, str | None], Any] = {}
    for block in tree.xpath("//section[p] | //div[p][@class]"):
        kind = block.get("class")
        if kind is None or _BODY_CLASS.search(kind):
            first = first_of_kind.setdefault((block.getparent(), block.tag, kind), block)
            if first is not block:
                _pour(first, block)


def _join_scattered_body(tree: Any) -> None:
    """The same for blocks that each sit in a like wrapper, as in the rows of a grid."""
    first_of_kind: dict[tuple[Any, str | None, str], Any] = {}
    for block in tree.xpath("//div[@class]/div[p][contains(@class, 'body')]"):
        wrapper = block.getparent()
        kind = wrapper.getparent(), wrapper.get("class"), block.get("class")
        first = first_of_kind.setdefault(kind, block)
        if first is not block and first.find("p[2]") is not None:
            first.extend(block)


def _pour(first: Any, block: Any) -> None:
    # What stands between the two goes along, so that a subheading keeps its place.
    between = list(takewhile(lambda sibling: sibling is not block, first.itersiblings()))
    first.extend([*between, block])
    block.attrib.clear()
