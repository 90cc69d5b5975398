"""Keeps an error in a method that Qt calls, such as paintEvent, from ending the process.

Before Python 3.12 an error from C has no exception object until something catches it. PySide 6.12 takes
the message for that object and crashes. Catching the error and raising it again makes one.
"""

import sys
from collections.abc import Callable, Iterator
from functools import wraps
from types import FunctionType

from shiboken6 import Shiboken


def guard_overrides() -> None:
    if sys.version_info >= (3, 12):
        return
    for kind in {kind for kind in _descendants(Shiboken.Object) if kind.__module__.startswith("newspath.")}:
        qt_base = next(base for base in kind.__mro__ if base.__module__.startswith("PySide6."))
        for name, method in list(vars(kind).items()):
            is_override = isinstance(method, FunctionType) and name[0] != "_" and hasattr(qt_base, name)
            if is_override and not hasattr(method, "__wrapped__"):
                setattr(kind, name, _guarded(method))


def _descendants(kind: type) -> Iterator[type]:
    children: list[type] = kind.__subclasses__()
    for child in children:
        yield child
        yield from _descendants(child)


def _guarded(method: Callable[..., object]) -> Callable[..., object]:
    @wraps(method)
    def guarded(*arguments: object, **named: object) -> object:
        try:
            return method(*arguments, **named)
        except Exception:
            raise

    return guarded
