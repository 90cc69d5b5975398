"""What the reader of a format finds, before it is tidied and frozen."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Story:
    body: str
    headline: str = ""
    warnings: tuple[str, ...] = ()
    published: str = ""
    publisher: str = ""
    address: str = ""
    internal: bool = False
