"""Newspath's engine. `Library` is the way in; see docs/python.md.

Its names are imported when one is first asked for, so that the window can show a file before the store loads.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from newspath_engine.public import *  # noqa: F403
else:

    def __getattr__(name):
        # `from newspath_engine import store` asks here too, before it looks for a module.
        if name == "__all__" or name[0].isupper() or name in ("article_from_text", "read_article"):
            return getattr(import_module("newspath_engine.public"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__():
        return sorted({*globals(), *__getattr__("__all__")})
