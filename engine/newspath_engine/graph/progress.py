"""How long jobs tell how far they are, and how they are cancelled."""

from collections.abc import Callable

Progress = Callable[[float], None]
"""Called with the share done, from 0 to 1. It may raise to cancel."""


def unwatched(share: float) -> None:
    pass


def part(progress: Progress, start: float, end: float) -> Progress:
    return lambda share: progress(start + (end - start) * min(share, 1.0))
