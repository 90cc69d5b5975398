"""The date, publisher and address that a page states about itself."""

import json
import re
from collections.abc import Iterator
from html import unescape
from typing import Any
from urllib.parse import urlsplit

from .addresses import same_site, web_address
from .credits import iso_date

# Names are compared by their letters alone. A bare "date" is often the day of the last change.
_PUBLISHED = re.compile(
    r"(?:og|rnews|article|ogarticle|parsely|citation|cxenseparserecs|dc|dcterms)?"
    r"(?:(?:original)?pub(?:lish|lished|lication)?(?:date|time|at)|datepublished|(?:date)?issued)"
)
_ARTICLE_TYPE = re.compile(r"Article|Posting|Report|Review|WebPage")
_SAVED_FROM = re.compile(r"<!-- saved from url=\(\d+\)(\S+)|Page saved with SingleFile\s+url: (\S+)")
_MARKED_DATES = (
    "//*[not(self::meta)][@itemprop='datePublished'] | //time[@pubdate or @itemprop='published']"
    " | //*[self::time or self::abbr][contains(@class, 'publish')]"
)
_NOT_PUBLISHED = re.compile(r"updat|modif", re.I)


def page_credits(tree: Any, html: str, fetched_from: str) -> tuple[str, str, str]:
    metas = [
        (re.sub(r"[^a-z]", "", name.lower()), meta.get("content", "").strip())
        for meta in tree.iter("meta")
        for attribute in ("property", "name", "itemprop")
        if (name := meta.get(attribute))
    ]
    records = sorted(_records(tree), key=lambda record: "WebPage" in str(record["@type"]))
    return _published(tree, metas, records), _publisher(metas, records), _address(tree, html, fetched_from)


def _published(tree: Any, metas: list[tuple[str, str]], records: list[dict[str, Any]]) -> str:
    """The first kind of statement that names one day. Teasers of other stories bring several."""
    kinds = (
        [str(record.get("datePublished", "")) for record in records],
        [value for name, value in metas if name == "articlepublishedtime"],
        [value for name, value in metas if _PUBLISHED.fullmatch(name)],
        [_moment(element) for element in tree.xpath(_MARKED_DATES)],
        [_moment(time) for time in _times_by_the_headline(tree)],
    )
    for statements in kinds:
        if len(days := set(map(iso_date, statements)) - {""}) == 1:
            return days.pop()
    return ""


def _times_by_the_headline(tree: Any) -> list[Any]:
    times = tree.xpath("(//article//header[.//h1])[1]//time")[:10]
    return [
        time
        for time in times
        if not _NOT_PUBLISHED.search(f"{time.values()} {time.getparent().text_content()}")
    ]


def _moment(element: Any) -> str:
    return element.get("datetime") or element.get("content") or element.get("title") or element.text or ""


def _publisher(metas: list[tuple[str, str]], records: list[dict[str, Any]]) -> str:
    names = [value for name, value in metas if name == "ogsitename"]
    for record in records:
        publisher = record.get("publisher")
        names.append(publisher.get("name", "") if isinstance(publisher, dict) else publisher or "")
    return next(
        (unescape(name) for name in names if isinstance(name, str) and name and "://" not in name), ""
    )


def _address(tree: Any, html: str, fetched_from: str) -> str:
    stated = tree.xpath("//link[@rel='canonical']/@href") + tree.xpath("//meta[@property='og:url']/@content")
    if saved := _SAVED_FROM.search(html, 0, 2000):
        stated.append(saved[1] or saved[2])
    for link in stated:
        address = web_address(link, fetched_from)
        # Some sites name their front page on every page, and no page may pass itself off as another site's.
        parts = urlsplit(address)
        if (parts.path.strip("/") or parts.query) and (not fetched_from or same_site(address, fetched_from)):
            return address
    return fetched_from


def _records(tree: Any) -> Iterator[dict[str, Any]]:
    """The page's own schema.org records. Nested ones describe other things."""
    for script in tree.xpath("//script[@type='application/ld+json']"):
        try:
            data = json.loads(script.text or "", strict=False)
        except (ValueError, RecursionError):
            continue
        data = data.get("@graph", data) if isinstance(data, dict) else data
        for record in data if isinstance(data, list) else [data]:
            if isinstance(record, dict) and _ARTICLE_TYPE.search(str(record.get("@type"))):
                yield record
