"""Any bytes give an Article or a NewspathError."""

import gzip
import json
import random
import re
from contextlib import suppress
from dataclasses import asdict
from html import escape

import pytest

from article_files import (
    HEADLINE,
    PARAGRAPHS,
    TEXT,
    column,
    docx,
    lines_of,
    page,
    paragraph,
    pdf,
    put,
    rss,
    saved,
)
from newspath_engine.articles import read_article, read_entry, read_feed
from newspath_engine.errors import NewspathError

ROUNDS = 120
HEAD = (
    '<link rel="canonical" href="https://courier.example/a"><meta name="pubdate" content="7 May 2015">'
    '<script type="application/ld+json">{"@type": "Article", "publisher": {"name": "A"}}</script>'
)
MARKDOWN = (
    f"---\ntitle: '{HEADLINE}'\ndate: 2015-05-07\nurl: https://a.example/b\n---\n# *{TEXT}*\n\n|a|b|\n|-|-|"
)
FEED = rss(
    f"<title>{HEADLINE}</title><guid>1</guid><link>https://courier.example/a</link><source>A</source>"
    f"<pubDate>7 May 2015</pubDate><content:encoded>{escape(page())}</content:encoded>",
    "<description>Roe won.</description>",
)
WORD = paragraph(HEADLINE) + f"<w:tbl><w:tr><w:tc>{paragraph(PARAGRAPHS[0])}</w:tc></w:tr></w:tbl>"
LINES = lines_of(PARAGRAPHS, 36)
DRAWING = "".join(
    [put(HEADLINE, 72, 100, 20), *column(LINES[:9]), *column(LINES[9:], 320), put("1", 300, 760)]
)
PIECES = [
    *"<>&\"'[]{}#-/:\n\r\x00²İſ\u0663\ufeff",
    "&#xD800;",
    "&#99999999999;",
    "\\ud800",
    "<![",
    "<!--",
    "//[",
    "0",
    "9" * 12,
]


def mutated(sample, rng):
    """Bytes are flipped. Text is cut between its tokens, so that more of it still parses."""
    is_text = isinstance(sample, str)
    parts = re.findall(r"<[^<>]*>|\w+|.", sample, re.S) if is_text else [bytes([byte]) for byte in sample]
    if is_text and rng.random() < 0.5:
        parts = list(sample)
    for _ in range(rng.choice([1, 2, 8])):
        at = rng.randrange(len(parts))
        other = rng.choice(PIECES) if is_text else rng.randbytes(1)
        parts[at] = rng.choice([other, other + parts[at], rng.choice(parts), sample[:0]])
    return sample[:0].join(parts)


def scattered(rng):
    words = [*TEXT.split()[:20], "T", "1", "2", "•", "-", " ", "May 7, 2015", LINES[0], LINES[1]]
    places = range(0, 800, rng.choice([1, 12, 150]))
    return [
        put(rng.choice(words), rng.choice(places), rng.choice(places), rng.choice([0, 6, 10, 10, 10, 40]))
        for _ in range(rng.choice([1, 5, 60]))
    ]


MAKERS = {
    "noise.txt": lambda rng: rng.randbytes(rng.randrange(60)),
    "story.txt": lambda rng: mutated(f"By Eva Lund | April 7, 2015\n{TEXT}", rng),
    "story.txt.gz": lambda rng: mutated(gzip.compress(TEXT.encode(), mtime=0), rng),
    "story.html": lambda rng: mutated(page(HEAD), rng),
    "story.md": lambda rng: mutated(MARKDOWN, rng),
    "zip.docx": lambda rng: mutated(docx(WORD), rng),
    "xml.docx": lambda rng: docx(mutated(WORD, rng)),
    "file.pdf": lambda rng: mutated(pdf([DRAWING], title=HEADLINE), rng),
    "drawing.pdf": lambda rng: pdf([mutated(DRAWING, rng)]),
    "layout.pdf": lambda rng: pdf(scattered(rng), scattered(rng)),
}


def check(article):
    json.dumps(asdict(article), ensure_ascii=False).encode()
    assert article.title
    assert article.sentences
    assert re.fullmatch(r"([0-9]{4}-[0-9]{2}-[0-9]{2})?", article.published)
    assert re.fullmatch(r"(https?://.+)?", article.address)


@pytest.mark.parametrize("name", MAKERS)
def test_articles(tmp_path, name):
    opened = 0
    for seed in range(ROUNDS):
        with suppress(NewspathError):
            check(read_article(saved(tmp_path, MAKERS[name](random.Random(seed)), name)))
            opened += 1
    assert opened


def test_feeds(tmp_path):
    opened = 0
    for seed in range(ROUNDS):
        with suppress(NewspathError):
            for entry in read_feed(saved(tmp_path, mutated(FEED, random.Random(seed)))).entries:
                json.dumps(asdict(entry), ensure_ascii=False).encode()
                if entry.text:  # any other would be fetched
                    check(read_entry(entry))
                    opened += 1
    assert opened
