"""The text of HTML that is all story, as a feed or a Markdown file gives it."""

import re

from ..errors import NewspathError
from .credits import is_credit_line
from .limits import MAX_PAGE_ELEMENTS
from .unwrap import unwrap

CELL_BREAK = " | "
_BLOCK = re.compile(
    r"p|div|br|hr|h[1-6]|[uod]l|li|d[dt]|table|tr|caption|blockquote|pre|section|article|aside|header|footer"
    r"|figure|figcaption|address|details|summary|center"
)
_EMBEDDED_DATA = re.compile(r"data:[\w/+.-]{1,40};base64,[\w+/=]*", re.ASCII)
_UNSEEN = {"script", "style", "template", "noscript", "iframe", "svg", "del", "s", "strike", "title"}


def without_pictures(markup: str) -> str:
    """A page saved as one file carries its pictures, and libxml2 stops reading at a very large one."""
    return _EMBEDDED_DATA.sub("", markup)


def check_elements(html: str, name: str) -> None:
    if re.subn(r"<[A-Za-z]", "", html, count=MAX_PAGE_ELEMENTS + 1)[1] > MAX_PAGE_ELEMENTS:
        raise NewspathError(
            f"{name} has more than {MAX_PAGE_ELEMENTS:,} HTML elements; paste its text instead."
        )


def paragraphs_of(html: str) -> list[str]:
    from lxml import etree  # type: ignore[import-untyped]

    parser = etree.HTMLParser(target=_Blocks(), encoding="utf-8", huge_tree=True)
    paragraphs: list[list[str]] = []
    for block in etree.fromstring(f"<body>{html}".encode(errors="replace"), parser):
        lines = [line for line in map(str.strip, block.splitlines()) if line]
        while lines and is_credit_line(lines[0]) and (len(lines) == 1 or not lines[1][0].islower()):
            paragraphs.append([lines.pop(0)])
        if lines:
            paragraphs.append(lines)
    return unwrap(paragraphs, words_are_whole=True)


class _Blocks:
    """Collects the parser's events, so that no tree is built and no depth is too great."""

    def __init__(self) -> None:
        self._blocks: list[list[str]] = [[]]
        self._unseen = 0
        self._new_cell = False

    def start(self, tag: str, attributes: object) -> None:
        self._unseen += tag in _UNSEEN
        self._new_cell |= tag in ("td", "th")
        self._break_at(tag)

    def end(self, tag: str) -> None:
        self._unseen -= tag in _UNSEEN
        self._break_at(tag)

    def data(self, text: str) -> None:
        block = self._blocks[-1]
        if self._unseen or (text.isspace() and (self._new_cell or not block)):
            return
        if self._new_cell and block:
            block[-1] = block[-1].rstrip()
            block.append(CELL_BREAK)
        self._new_cell = False
        block.append(text)

    def close(self) -> list[str]:
        return ["".join(block) for block in self._blocks]

    def _break_at(self, tag: str) -> None:
        if _BLOCK.fullmatch(tag):
            self._blocks.append([])
