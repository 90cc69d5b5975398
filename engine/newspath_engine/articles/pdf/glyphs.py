"""Gets the lines of each page out of PDFium."""

import math
import re
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, suppress
from ctypes import c_double
from threading import Lock
from typing import Any, NamedTuple

import pypdfium2 as pdfium  # type: ignore[import-untyped]
import pypdfium2.raw as raw  # type: ignore[import-untyped]

from ...errors import NewspathError
from .. import limits
from ..content import too_large
from ..text import check_raw_length
from ..tidy import LOST
from .line import Line, Page

_ONE_AT_A_TIME = Lock()  # PDFium is not safe across threads
_LINE_END_HYPHEN = 2
_WIDE_GAP = 0.9  # of the type size: wider than a space, and no wider than the gap between columns
_PACKED_STREAM = re.compile(rb"(?<!end)stream\r?\n(?=[\x08\x18(8HXhx])")
_PIECE = 4096
_UNIT = re.compile(r"(?:\b(?:[kcm]?m|ft)|\b10)$")
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


class _Glyph(NamedTuple):
    text: str
    left: float
    right: float
    baseline: float
    size: float
    turns: int
    after_space: bool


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
                size += len(unpacker.decompress(data[position : position + _PIECE]))
                position += _PIECE - len(unpacker.unused_data)
        if size > limits.MAX_BYTES:
            raise too_large(f"The text of {name}, once unpacked,")


def _page(page: Any, text: Any) -> Page:
    box = page.get_bbox()
    glyphs = list(_glyphs(text, box))
    # Watermarks and stamps in the margin run another way than the story.
    turns = Counter(glyph.turns for glyph in glyphs).most_common(1)[0][0] if glyphs else 0
    lines = [_line(run) for run in _runs([glyph for glyph in glyphs if glyph.turns == turns])]
    height = box[2] - box[0] if turns % 2 else box[3] - box[1]
    pictures = page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])
    area = (box[2] - box[0]) * (box[3] - box[1])
    is_picture = len(glyphs) < 200 and sum(_area(picture) for picture in pictures) > area / 2
    return Page([line for line in lines if line.text], height, is_picture)


def _area(picture: Any) -> float:
    left, bottom, right, top = picture.get_bounds()
    return float((right - left) * (top - bottom))


def _glyphs(text: Any, page_box: tuple[float, float, float, float]) -> Iterator[_Glyph]:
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
            yield _Glyph(character, *place, round(size, 1), turns, after_space)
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


def _runs(glyphs: list[_Glyph]) -> Iterator[list[_Glyph]]:
    run: list[_Glyph] = []
    for glyph in glyphs:
        if run:
            last, size = run[-1], min(run[-1].size, glyph.size)
            level = abs(glyph.baseline - last.baseline) < 0.5 * max(last.size, glyph.size)
            if not level or not last.left - size <= glyph.left <= last.right + _WIDE_GAP * size:
                yield run
                run = []
        run.append(glyph)
    if run:
        yield run


def _line(run: list[_Glyph]) -> Line:
    usual = sorted(run, key=lambda glyph: glyph.size)[len(run) // 2]
    text = ""
    for glyph in run:
        text += " " * glyph.after_space
        raised = glyph.size < 0.85 * usual.size and usual.baseline - glyph.baseline > 0.15 * usual.size
        if not raised or not glyph.text.isdigit():
            text += glyph.text
        elif _UNIT.search(text[-6:].rstrip("⁰¹²³⁴⁵⁶⁷⁸⁹")):
            text += glyph.text.translate(_RAISED)  # any other raised number points to a footnote
    # PDFium gives a character beyond the first plane as two halves.
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    text = re.sub(r"[\ue000-\uf8ff]+", _private_use, text)
    return Line(" ".join(text.split()), run[0].left, run[-1].right, usual.baseline, usual.size)


def _private_use(found: re.Match[str]) -> str:
    """Inside a word it stood for a ligature, and elsewhere for a bullet or an icon."""
    beside = found.string[max(0, found.start() - 1) : found.start()] + found.string[found.end() :][:1]
    return LOST * len(found[0]) if any(map(str.islower, beside)) or len(found[0]) > 3 else "•"
