"""The engine counts code points and Qt counts UTF-16 units, of which an emoji has two."""

from bisect import bisect_left


class Offsets:
    def __init__(self, text: str) -> None:
        self._wide = [offset for offset, character in enumerate(text) if character > "\uffff"]
        self._wide_in_qt = [offset + number for number, offset in enumerate(self._wide)]

    def to_qt(self, offset: int) -> int:
        return offset + bisect_left(self._wide, offset)

    def from_qt(self, position: int) -> int:
        return position - bisect_left(self._wide_in_qt, position)
