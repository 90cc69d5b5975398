"""RSS and Atom feeds, and the article behind each entry."""

import re
from dataclasses import dataclass, replace
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from typing import Any

from ..errors import NewspathError
from . import limits
from .addresses import same_site, site_of, web_address
from .article import Article
from .content import Content
from .credits import iso_date
from .formats import IsAFeed, feed_start, is_pdf, is_word
from .load import load
from .markup import paragraphs_of
from .notices import PAYWALL_WARNING, is_paywall
from .read import read_story
from .story import Story
from .text import freeze, one_line

_ENTRY = re.compile(r"<(?:\w+:)?(?:item|entry)[\s>/]")
_TRAILS_OFF = re.compile(
    r"(?:…|\.\.\.)\]?$|\b(?:read|continue) (?:more|reading|on|the (?:full|rest))\b", re.I
)
# feedparser takes quadratic time over an entry's topics, which we have no use for.
_TOPIC = re.compile(r"<(/?)(?:\w+:)?(?:category|subject|keywords|tags)\b", re.I)
_SHORTEST_STORY = 500
_LONGEST_TITLE = 1000


@dataclass(frozen=True)
class FeedEntry:
    id: str
    """The same at every refresh, and unique in its feed."""
    title: str
    address: str
    published: str = ""
    publisher: str = ""
    text: str = ""
    """The whole story, if the feed has it or gives no page to fetch."""
    home: str = ""
    """The private server that the feed came from: the only private one that the entry may lead to."""
    internal: bool = False
    """The feed is a file, or was not on the open web, so its own words are private."""


@dataclass(frozen=True)
class Feed:
    title: str
    entries: tuple[FeedEntry, ...]


def read_feed(source: str | Path) -> Feed:
    """Lists the entries of a feed in a file or at an address, and fetches none of them."""
    content = load(source)
    parsed = _parse(content)
    title = _plain(parsed.feed.get("title_detail"))
    site = web_address(parsed.feed.get("link", ""), content.address)
    entries: dict[str, FeedEntry] = {}
    for item in parsed.entries:
        entry = _entry(item, content, site, title, is_rss=parsed.version.startswith("rss"))
        if entry.id in entries and entry.address != entries[entry.id].address:
            entry = replace(entry, id=f"{entry.id} {entry.address}")
        if entry.address or entry.text:
            entries.setdefault(entry.id, entry)
    if parsed.bozo and not entries and not title:
        raise NewspathError(f"{content.name} is a damaged feed.")
    return Feed(title or site_of(content.address) or Path(content.source).name, tuple(entries.values()))


def read_entry(entry: FeedEntry) -> Article:
    """The feed's own full text, or else the page that the entry links to."""
    address = web_address(entry.address)
    name = address or f"The entry “{entry.title}”"
    if entry.text or not address:
        teased = any(map(is_paywall, entry.text.split("\n\n")))
        warnings = (PAYWALL_WARNING,) if teased else ()
        story = Story(entry.text, warnings=warnings, address=address, internal=entry.internal)
    else:
        story = _fetch(address, entry.home)
    story = replace(
        story,
        headline=story.headline or entry.title,
        published=story.published or entry.published,
        publisher=story.publisher or entry.publisher,
        internal=story.internal or (entry.internal and not story.headline),
    )
    return freeze(story, name, address)


def _fetch(address: str, home: str) -> Story:
    from .download import download  # httpx is slow to import

    try:
        return read_story(download(address, chosen_by_user=False, home=home))
    except IsAFeed as error:
        # A caller would subscribe to it, and only the user may choose a feed.
        raise NewspathError(f"{address} is another feed, not an article.") from error


def _parse(content: Content) -> Any:
    import feedparser  # type: ignore[import-untyped]

    text = "" if is_pdf(content.data) or is_word(content.data) else content.text()
    if (start := feed_start(text)) is None:
        raise NewspathError(f"{content.name} is not an RSS or Atom feed.")
    if text.count("<") > limits.MAX_FEED_TAGS:
        raise NewspathError(f"{content.name} has more than {limits.MAX_FEED_TAGS:,} tags.")
    if len(_ENTRY.findall(text)) > limits.MAX_FEED_ENTRIES:
        raise NewspathError(f"{content.name} has more than {limits.MAX_FEED_ENTRIES:,} entries.")
    # The prolog is left behind with any entities it declares. Given bytes, feedparser tries them as a path.
    stream = BytesIO(_TOPIC.sub(r"<\1unread", text[start:]).encode())
    headers = {"content-type": "application/xml; charset=utf-8"}
    try:
        return feedparser.parse(
            stream, response_headers=headers, sanitize_html=False, resolve_relative_uris=False
        )
    except Exception as error:  # its lenient parser fails in many ways on broken markup
        raise NewspathError(f"{content.name} is a damaged feed.") from error


def _entry(item: Any, content: Content, site: str, feed_title: str, is_rss: bool) -> FeedEntry:
    link = item.get("feedburner_origlink") or item.get("link") or ""
    if item.get("guidislink") and link == item.get("id") and "://" not in link:
        link = ""
    address = web_address(link, content.address or site)
    title = _plain(item.get("title_detail"))
    text = max(map(_text, item.get("content", [])), key=len, default="")
    if not address:
        text = text or _text(item.get("summary_detail"))
    elif len(text) < _SHORTEST_STORY or any(_TRAILS_OFF.search(p[-80:]) for p in text.split("\n\n")[-2:]):
        text = ""
    # RSS 1.0 dates items with dc:date, which feedparser calls "updated". In Atom that is a later change.
    stated = item.get("published") or (dict.get(item, "updated") if is_rss else "")
    # A feed of links to other sites is not their publisher.
    own = not address or not site or same_site(address, site) or same_site(address, content.address)
    publisher = _plain(item.get("source", {}).get("title_detail")) or (feed_title if own else "")
    identity = one_line(item.get("id", "")[:_LONGEST_TITLE]) or address
    identity = identity or sha256(f"{title}\n{text}".encode(errors="replace")).hexdigest()
    published = iso_date(stated or "")
    return FeedEntry(identity, title, address, published, publisher, text, content.home, content.internal)


def _text(detail: Any) -> str:
    if not detail:
        return ""
    value = detail.get("value", "")
    return "\n\n".join(paragraphs_of(value)) if "html" in detail.get("type", "") else value.strip()


def _plain(detail: Any) -> str:
    return one_line(_text(detail)[:_LONGEST_TITLE])
