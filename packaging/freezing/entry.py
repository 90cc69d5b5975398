"""Where the frozen program starts."""

import multiprocessing
import os
import sys
from collections.abc import MutableMapping


def restore(environment: MutableMapping[str, str]) -> None:
    """A browser or file manager that we start must load the system's libraries, and not ours."""
    if sys.platform == "linux":
        environment.pop("LD_LIBRARY_PATH", None)
        if original := environment.pop("LD_LIBRARY_PATH_ORIG", None):
            environment["LD_LIBRARY_PATH"] = original
    # Another Newspath would take itself for our worker, and count on the path that has just gone.
    for name in [name for name in environment if name.startswith("_PYI_")]:
        del environment[name]


if __name__ == "__main__":
    multiprocessing.freeze_support()  # A progress bar's lock starts a second process on macOS.
    restore(os.environ)
    # Without a console, Windows gives a program no streams at all.
    for stream, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, stream) is None:
            setattr(sys, stream, open(os.devnull, mode, encoding="utf-8"))  # noqa: PTH123, SIM115

    from newspath.cli import main

    sys.exit(main())
