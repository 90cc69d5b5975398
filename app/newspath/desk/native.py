"""Loads torch's compiled libraries ahead of `import torch`. Where that fails, the import will say why."""

import ctypes
import os
import sys
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path


def load_before_qt() -> None:
    """On Windows, this one fails to start once Qt has brought in its own C++ runtime."""
    if sys.platform == "win32":
        with suppress(OSError):
            ctypes.CDLL(_in_torch("c10.dll"))


def load_in_background() -> None:
    """An import holds every other thread up while they load; a call through ctypes does not.

    On Windows torch does this itself.
    """
    if sys.platform != "win32":
        ending, dlopen = ".dylib" if sys.platform == "darwin" else ".so", ctypes.CDLL(None).dlopen
        for name, scope in (("libtorch_global_deps", os.RTLD_GLOBAL), ("libtorch", os.RTLD_LOCAL)):
            dlopen(os.fsencode(_in_torch(name + ending)), os.RTLD_LAZY | scope)


def _in_torch(name: str) -> str:
    found = find_spec("torch")
    folder, *_ = (found and found.submodule_search_locations) or [sys.prefix]
    return str(Path(folder, "lib", name))
