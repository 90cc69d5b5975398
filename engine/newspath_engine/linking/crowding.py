"""Limits on an article's names. The reader weighs every pair of nearby mentions, so they bound its memory."""

from collections.abc import Iterable

from newspath_engine.errors import NewspathError

MAX_ENTITIES = 3_000
MAX_MENTIONS = 20_000
MAX_CLOSE_MENTIONS = 250
CLOSE_CHARACTERS = 2_000


class Crowded(NewspathError):
    """The fault is this text's alone, so a queue goes on to the next."""


def check_entities(count: int) -> None:
    if count > MAX_ENTITIES:
        raise Crowded(f"This text names more than {MAX_ENTITIES:,} entities; open it in parts.")


def check_mentions(offsets: Iterable[int]) -> None:
    starts = sorted(offsets)
    if len(starts) > MAX_MENTIONS:
        raise Crowded(f"This text has more than {MAX_MENTIONS:,} mentions; open it in parts.")
    spreads = (last - first for first, last in zip(starts, starts[MAX_CLOSE_MENTIONS:], strict=False))
    if min(spreads, default=CLOSE_CHARACTERS) < CLOSE_CHARACTERS:
        raise Crowded(
            f"This text has more than {MAX_CLOSE_MENTIONS} mentions within {CLOSE_CHARACTERS:,} characters, "
            "so it is a list and not an article."
        )
