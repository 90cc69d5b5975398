"""Finds the story in a PDF."""

import re

from ...errors import NewspathError
from ..addresses import web_address
from ..credits import split_title
from ..notices import without_notices
from ..story import Story
from ..text import letters_of
from ..tidy import LOST
from ..unwrap import unwrap
from .columns import columns, with_drop_caps
from .flow import Paragraph, flow
from .furniture import strip_furniture
from .glyphs import read_pages
from .line import Page, usual_size

_BUTTONS = re.compile(
    r"(?:(?:advertisement|ad|sponsored|skip (?:to (?:main )?content|advertisement)|story continues below"
    r"|share(?: this(?: article| story)?)?|save|print|e-?mail|tweet|facebook|twitter|whatsapp"
    r"|linkedin|copy link|menu|search|subscribe|sign in|log in|comments?|•)\b[ |·•]*)+",
    re.I,
)
_LONGEST_HEADLINE = 250
_LONGEST_MENU = 150
_MOST_HEADINGS = 50


def read_pdf(data: bytes, name: str) -> Story:
    pages, stated_title = read_pages(data, name)
    scanned = sum(page.has_picture for page in pages)
    furniture: list[str] = []
    if any(page.lines for page in pages):
        pages, furniture = strip_furniture(pages)
    _check_has_text(pages, name)
    paragraphs = flow(
        [
            (number, column)
            for number, page in enumerate(pages)
            for column in columns(with_drop_caps(page.lines))
        ]
    )
    texts = unwrap([[line.text for line in paragraph.lines] for paragraph in paragraphs])
    stated_title = " ".join(stated_title[:500].split())
    at = _headline(paragraphs, texts, stated_title)
    headline = "" if at is None else texts[at]
    address = _printed_from(furniture)
    title, site = split_title(stated_title)
    if letters_of(title) != letters_of(headline):
        site = ""
    if at is not None and (address or site):
        # Above the headline of a printed page stand the site's menus, and often the day it was printed.
        above = [text for text in texts[:at] if len(text) > _LONGEST_MENU or text.startswith("Published")]
        texts = above + texts[at:]
    texts, warnings = without_notices([text for text in texts if not _BUTTONS.fullmatch(text[:200])], name)
    if scanned:
        warnings += (f"{scanned} of the {len(pages)} pages are pictures, and any text in them was not read.",)
    return Story("\n\n".join(texts), headline, warnings, publisher=site, address=address)


def _check_has_text(pages: list[Page], name: str) -> None:
    text = "".join(line.text for page in pages for line in page.lines)
    if not text or all(page.has_picture or not page.lines for page in pages):
        raise NewspathError(
            f"{name} is a scanned or blank PDF with no text; run it through text recognition (OCR) first."
        )
    if text.count(LOST) > len(text) / 4:
        raise NewspathError(
            f"The fonts of {name} do not say which letters they draw; run it through text recognition (OCR)."
        )


def _headline(paragraphs: list[Paragraph], texts: list[str], stated_title: str) -> int | None:
    """The large type that the stated title agrees with, since the largest may be the paper's name."""
    body = usual_size(line for paragraph in paragraphs for line in paragraph.lines)
    large = [
        index
        for index, paragraph in enumerate(paragraphs)
        if paragraph.page == paragraphs[0].page
        and paragraph.size > 1.15 * body
        and len(texts[index]) < _LONGEST_HEADLINE
        and len(texts[index].split()) > 1
    ]

    def merit(index: int) -> tuple[bool, bool, float]:
        agrees = letters_of(stated_title).startswith(letters_of(texts[index]))
        return agrees, len(texts[index].split()) > 3, paragraphs[index].size

    # Far into the story, large type is a subheading or a quotation.
    opening = [
        index
        for index in large[:_MOST_HEADINGS]
        if merit(index)[0] or _body_before(paragraphs[:index], body) < 600
    ]
    return max(opening, key=merit, default=None)


def _body_before(paragraphs: list[Paragraph], body: float) -> int:
    return sum(len(line.text) for p in paragraphs if p.size == body and len(p.lines) > 1 for line in p.lines)


def _printed_from(furniture: list[str]) -> str:
    """Browsers shorten a long address with an ellipsis, and then it leads nowhere."""
    links = (text.split()[0] for text in furniture if "…" not in text and "..." not in text)
    return next(filter(None, map(web_address, links)), "")
