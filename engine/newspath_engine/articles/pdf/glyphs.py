"""Gets the glyphs of each page out of PDFium."""

import math
import re
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, suppress
from ctypes import c_double
from threading import Lock
from typing import Any

import pypdfium2 as pdfium  # type: ignore[import-untyped]
import pypdfium2.raw as raw  # type: ignore[import-untyped]

from ...errors import NewspathError
from .. import limits
from ..content import too_large
from ..text import check_raw_length
from ..tidy import LOST
from .line import Page
from .runs import Glyph, lines_of

_ONE_AT_A_TIME = Lock()  # PDFium is not safe across threads
_LINE_END_HYPHEN = 2
_PACKED_STREAM = re.compile(rb"(?<!end)stream\r?\n(?=[\x08\x18(8HXhx])")
_PIECE = 4096


def read_pages(data: bytes, name: str) -> tuple[list[Page], str]:
    """The pages, and the title in the file's properties."""
    _check_unpacked_size(data, name)
    try:
        with _ONE_AT_A_TIME, pdfium.PdfDocument(data) as document:
            if len(document) > limits.MAX_PDF_PAGES:
                raise NewspathError(
                    f"{name} has {len(document):,} pages, and the limit is {limits.MAX_PDF_PAGES}."
                )
            pages, characters = [], 0
            for number in range(len(document)):
                with closing(document[number]) as page, closing(page.get_textpage()) as text:
                    characters += text.count_chars()
                    check_raw_length(characters, name)
                    pages.append(_page(page, text))
            title = ""
            with suppress(UnicodeError):
                title = document.get_metadata_value("Title")
            return pages, title
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise NewspathError(f"{name} is an encrypted PDF; save a copy without its password.") from error
        raise NewspathError(f"{name} is a damaged PDF.") from error


def _check_unpacked_size(data: bytes, name: str) -> None:
    """PDFium has no limit of its own. It leaves pictures packed, so they do not count."""
    size = position = 0
    while stream := _PACKED_STREAM.search(data, position):
        position = stream.end()
        if (
            b"/Image"
            in data[max(0, position - 500) : position].rpartition(b" obj")[2].partition(b"/ProcSet")[0]
        ):
            continue
        unpacker = zlib.decompressobj()
        with suppress(zlib.error):
            while not unpacker.eof and position < len(data) and size <= limits.MAX_BYTES:
                piece = data[position : position + _PIECE]
                size += len(unpacker.decompress(piece))
                position += len(piece) - len(unpacker.unused_data)
        if size > limits.MAX_BYTES:
            raise too_large(f"The text of {name}, once unpacked,")


def _page(page: Any, text: Any) -> Page:
    box = page.get_bbox()
    glyphs = list(_glyphs(text, box))
    # Watermarks and stamps in the margin run another way than the story.
    turns = Counter(glyph.turns for glyph in glyphs).most_common(1)[0][0] if glyphs else 0
    lines = lines_of([glyph for glyph in glyphs if glyph.turns == turns])
    height = box[2] - box[0] if turns % 2 else box[3] - box[1]
    pictures = page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])
    area = (box[2] - box[0]) * (box[3] - box[1])
    is_picture = len(glyphs) < 200 and sum(_area(picture) for picture in pictures) > area / 2
    return Page(lines, height, is_picture)


def _area(picture: Any) -> float:
    left, bottom, right, top = picture.get_bounds()
    return float((right - left) * (top - bottom))


def _glyphs(text: Any, page_box: tuple[float, float, float, float]) -> Iterator[Glyph]:
    handle, box, matrix, x, y = text.raw, raw.FS_RECTF(), raw.FS_MATRIX(), c_double(), c_double()
    left, bottom, right, top = page_box
    after_space = False
    for index in range(text.count_chars()):
        character = _character(handle, index)
        if character.isspace():
            after_space = True
            continue
        raw.FPDFText_GetLooseCharBox(handle, index, box)
        raw.FPDFText_GetCharOrigin(handle, index, x, y)
        raw.FPDFText_GetMatrix(handle, index, matrix)
        size = abs(raw.FPDFText_GetFontSize(handle, index)) * math.hypot(matrix.c, matrix.d)
        angle = math.atan2(matrix.b, matrix.a) / (math.pi / 2)
        on_page = left - 1 <= x.value <= right and bottom <= y.value <= top
        if on_page and 0.1 < size < 10_000 and abs(angle - round(angle)) < 0.1:
            turns = round(angle) % 4
            place = (
                (box.left, box.right, top - y.value),
                (box.bottom, box.top, x.value - left),
                (-box.right, -box.left, y.value - bottom),
                (-box.top, -box.bottom, right - x.value),
            )[turns]
            yield Glyph(character, *place, round(size, 1), turns, after_space)
        after_space = False


def _character(handle: Any, index: int) -> str:
    code = raw.FPDFText_GetUnicode(handle, index)
    if code == _LINE_END_HYPHEN and raw.FPDFText_IsHyphen(handle, index):
        return "-"
    if code in (9, 10, 13, 32):
        return " "
    # Without a map from glyphs to characters, PDFium hands over the glyph's number as if it were one.
    unmapped = raw.FPDFText_HasUnicodeMapError(handle, index) == 1
    return LOST if unmapped or not 32 <= code <= 0x10FFFF or code in (0xFFFE, 0xFFFF) else chr(code)
