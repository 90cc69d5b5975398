"""Sentence boundaries, as offsets into text that is left unchanged."""

import re
from collections.abc import Iterator

import sentencex  # type: ignore[import-untyped]

from .article import Span
from .paragraphs import split_paragraphs, trim

# sentencex keeps a quotation whole, but news quotes run to many sentences and evidence should be one.
# Blanking the marks one for one keeps every offset.
_BLANKED = re.compile(r"[\s\"“”„‘«»\ud800-\udfff]|(?<!\w)['’]|(?<=[.!?,])['’]")
_CLOSERS = re.compile(r"[\"”’'»]*")
# Cuts that sentencex makes inside '"Why?" he asked' and '5 p.m. Monday', and before stray stops.
_RUNS_ON = re.compile(
    r"(?<=[\"”’'])\s{1,4}[a-z]+\b|\s{0,4}[.,;]"
    r"|(?<=[ap]\.m\.)\s{1,4}(?:[A-Z]{2,4}|(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day|Eastern|Pacific)\b"
)
# Unclosed brackets cost sentencex quadratic time, so it never sees more than this at once.
_WINDOW = 4000


def split_sentences(text: str) -> tuple[Span, ...]:
    """Trimmed spans, in order, that cover everything but white space."""
    spans = []
    for lines in split_paragraphs(text):
        start, end = lines[0][0], lines[-1][1]
        for cut in (*_cuts(text, start, end), end):
            span = trim(text, start, max(start, cut))
            if span[0] < span[1]:
                spans.append(span)
                start = cut
    return tuple(spans)


def _cuts(text: str, start: int, end: int) -> Iterator[int]:
    """Where each sentence of a paragraph ends, but for the last."""
    while True:
        stop = min(start + _WINDOW, end)
        window = _BLANKED.sub(" ", text[start:stop])
        found = [b for b in sentencex.get_sentence_boundaries("en", window) if b["text"].strip()]
        cuts = [
            _after_quotes(text, start + b["start_index"] + len(b["text"].rstrip()), end) for b in found[:-1]
        ]
        cuts = [cut for cut in cuts if not _RUNS_ON.match(text, cut, end)]
        yield from cuts
        if stop == end:
            return
        if cuts and cuts[-1] > start + _WINDOW // 2:
            start = cuts[-1]
        else:
            # Nobody writes a sentence this long; cut it between words.
            space = window.rfind(" ", _WINDOW // 2)
            start = start + space if space > 0 else stop
            yield start


def _after_quotes(text: str, cut: int, end: int) -> int:
    closers = _CLOSERS.match(text, cut, end)
    return closers.end() if closers else cut
