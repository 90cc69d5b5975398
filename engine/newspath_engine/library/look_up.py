from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from newspath_engine.library.library import Library


class LookUp:
    def __init__(self, library: "Library") -> None:
        self._library = library
