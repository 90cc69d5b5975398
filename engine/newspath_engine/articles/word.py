"""A Word document as its reader sees it, with every tracked change accepted."""

import re
import zlib
from collections.abc import Iterator
from io import BytesIO
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from lxml import etree  # type: ignore[import-untyped]

from ..errors import NewspathError
from . import limits
from .content import too_large
from .markup import CELL_BREAK
from .story import Story

_MAIN_PART = re.compile(r"word/document\d*\.xml")
# A drawing is stored twice, the second time as a fallback. Properties hold tab stops, which are not tabs.
_UNSEEN = {"del", "moveFrom", "Fallback", "pPr", "rPr", "rt"}
_CHARACTERS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_OFF = ("0", "false", "off")
_OPENING_PARAGRAPHS = 5
_DAMAGE = (
    BadZipFile,
    zlib.error,
    etree.LxmlError,
    EOFError,
    OSError,
    ValueError,
    RuntimeError,
    OverflowError,
)


def read_word(data: bytes, name: str) -> Story:
    try:
        with ZipFile(BytesIO(data)) as archive:
            main = min(filter(_MAIN_PART.fullmatch, archive.namelist()))
            document, styles, *notes = (
                _part(archive, part, name)
                for part in (main, "word/styles.xml", "word/footnotes.xml", "word/endnotes.xml")
            )
        reader = _Reader(styles)
        paragraphs = list(reader.paragraphs(document))
        headline = reader.headline(document)
        for kind, part in zip(("footnote", "endnote"), notes, strict=True):
            for note in part.iterfind(f"{{*}}{kind}"):
                if (kind, _value(note, "id")) in reader.cited:
                    paragraphs += reader.paragraphs(note)
    except _DAMAGE as error:
        raise NewspathError(f"{name} is a damaged Word document.") from error
    if document.find(".//{*}altChunk") is not None:
        raise NewspathError(f"{name} holds text in another format; open it in Word and save it again.")
    if not paragraphs and document.find(".//{*}drawing") is not None:
        raise NewspathError(f"{name} has pictures but no text; paste the article's text instead.")
    return Story("\n\n".join(paragraphs), headline)


def _part(archive: ZipFile, part: str, name: str) -> Any:
    if part not in archive.namelist():
        return etree.Element("missing")
    entry = archive.getinfo(part)
    if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise BadZipFile("Word uses no other compression, and no other can be unpacked within a limit.")
    if entry.file_size > limits.MAX_BYTES:
        raise too_large(f"The text of {name}, once unpacked,")
    with archive.open(entry) as file:
        xml = file.read(entry.file_size)
    if xml.count(b"<") - xml.count(b"</") > limits.MAX_WORD_ELEMENTS:
        raise NewspathError(f"{name} has more than {limits.MAX_WORD_ELEMENTS:,} elements.")
    return etree.fromstring(xml, etree.XMLParser(resolve_entities=False))


class _Reader:
    def __init__(self, styles: Any) -> None:
        by_id = {_value(style, "styleId"): style for style in styles.iterfind("{*}style")}
        # A style's id is in the author's language, but its name is always in English.
        self._names = {key: _value(style.find("{*}name")).lower() for key, style in by_id.items()}
        self._hidden = {key for key, style in by_id.items() if key and _vanishes(style)}
        self.cited: set[tuple[str, str]] = set()

    def headline(self, document: Any) -> str:
        opening = document.findall("{*}body/{*}p")
        opening = [p for p in opening if p.find(".//{*}t") is not None][:_OPENING_PARAGRAPHS]
        # Further down, a heading opens a section and not the article.
        for wanted, candidates in (("title", opening), ("heading 1", opening[:1])):
            for paragraph in candidates:
                if self._names.get(_value(paragraph.find("{*}pPr/{*}pStyle"))) == wanted:
                    return "".join(self._text(paragraph, []))
        return ""

    def paragraphs(self, parent: Any) -> Iterator[str]:
        text, boxes = "", list[Any]()
        for child in _seen(parent):
            if _tag(child) == "p":
                text += "".join(self._text(child, boxes))
                if any(
                    child.find(f"{{*}}pPr/{{*}}rPr/{{*}}{gone}") is not None for gone in ("del", "moveFrom")
                ):
                    continue  # its end was deleted, so it runs on into the next
            yield from self._finish(text, boxes)
            text, boxes = "", []
            if _tag(child) == "tr":
                yield from self._row(child)
            elif _tag(child) != "p":
                yield from self.paragraphs(child)
        yield from self._finish(text, boxes)

    def _finish(self, text: str, boxes: list[Any]) -> Iterator[str]:
        if text.strip():
            yield text.strip()
        for box in boxes:
            yield from self.paragraphs(box)

    def _row(self, row: Any) -> Iterator[str]:
        """A row of data is one line. A table that only lays out paragraphs gives those."""
        if row.find("{*}trPr/{*}del") is not None:
            return
        cells = [list(self.paragraphs(cell)) for cell in _seen(row)]
        paragraphs = [paragraph for cell in cells for paragraph in cell]
        if any(len(cell) > 1 for cell in cells):
            yield from paragraphs
        elif paragraphs:
            yield CELL_BREAK.join(paragraphs)

    def _text(self, parent: Any, boxes: list[Any]) -> Iterator[str]:
        for child in _seen(parent):
            tag = _tag(child)
            if tag == "t":
                yield child.text or ""
            elif tag in _CHARACTERS:
                yield _CHARACTERS[tag]
            elif tag == "txbxContent":
                boxes.append(child)
            elif tag in ("footnoteReference", "endnoteReference"):
                self.cited.add((tag.removesuffix("Reference"), _value(child, "id")))
            elif tag != "r" or not self._is_hidden(child, parent):
                yield from self._text(child, boxes)

    def _is_hidden(self, run: Any, parent: Any) -> bool:
        if run.find("{*}rPr/{*}vanish") is not None or not self._hidden:
            return _vanishes(run)
        styles = run.find("{*}rPr/{*}rStyle"), parent.find("{*}pPr/{*}pStyle")
        return any(_value(style) in self._hidden for style in styles)


def _seen(parent: Any) -> Iterator[Any]:
    return (child for child in parent.iterchildren(etree.Element) if _tag(child) not in _UNSEEN)


def _vanishes(element: Any) -> bool:
    vanish = element.find("{*}rPr/{*}vanish")
    return vanish is not None and _value(vanish) not in _OFF


def _tag(element: Any) -> str:
    # Strict and transitional documents differ in their namespaces only.
    return str(element.tag).rpartition("}")[2]


def _value(element: Any, attribute: str = "val") -> str:
    items = element.items() if element is not None else []
    return next((value for key, value in items if key.endswith(f"}}{attribute}")), "")
