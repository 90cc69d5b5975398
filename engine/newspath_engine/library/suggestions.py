from typing import TYPE_CHECKING

from newspath_engine.context.story import Story
from newspath_engine.paths.connection import Connection

if TYPE_CHECKING:
    from newspath_engine.library.library import Library


class Suggestions:
    def __init__(self, library: "Library") -> None:
        self._library = library

    def completed(self, story: Story, start: str, goal: str, found: Connection, top: int) -> Connection:
        return found
