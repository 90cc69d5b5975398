"""Notices near copies of one story, such as a wire report under several mastheads."""

import heapq
import re
import zlib

from sqlalchemy import Connection

from newspath_engine.store.sql import run, run_each

_SHINGLE = 4  # words
_SKETCH = 24
_SHARED_FROM = 0.6  # of the shorter text
_LIKELIEST = """
    SELECT story, text FROM (
        SELECT number FROM sketches WHERE hash IN :sketch GROUP BY number ORDER BY count(*) DESC LIMIT 3)
    JOIN catalogue USING (number) JOIN articles ON id = article"""


def assign_story(connection: Connection, article_id: str) -> None:
    query = "SELECT number, text FROM catalogue JOIN articles ON id = article WHERE article = :id"
    number, text = run(connection, query, id=article_id).one()
    own = _shingles(text)
    # Texts that share most shingles share many of their smallest hashes too.
    sketch = heapq.nsmallest(_SKETCH, own)
    likeliest = run(connection, _LIKELIEST, sketch=sketch).all()
    story = next((story for story, other in likeliest if _alike(own, _shingles(other))), number)
    run(connection, "UPDATE catalogue SET story = :story WHERE number = :number", story=story, number=number)
    run_each(connection, "INSERT INTO sketches VALUES (?, ?)", [(hash_, number) for hash_ in sketch])


def _shingles(text: str) -> set[int]:
    words = re.findall(r"\w+", text.casefold())
    starts = range(max(len(words) - _SHINGLE + 1, 1))
    return {zlib.crc32(" ".join(words[start : start + _SHINGLE]).encode()) for start in starts}


def _alike(one: set[int], other: set[int]) -> bool:
    # A brief that a long report quotes is not the same story as every other brief quoted there.
    shorter, longer = sorted((len(one), len(other)))
    return len(one & other) >= max(_SHARED_FROM * shorter, 0.2 * longer)
