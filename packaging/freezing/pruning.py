"""Leaves out what is never loaded. The smoke test goes through everything that this could break."""

import re
import sys
from pathlib import Path

from freezing import elf
from project import PAYLOAD, UNSHIPPED

Entry = tuple[str, str, str]
"""PyInstaller's record of a file: its place in the program, where it comes from, and its kind."""

_MODULES = """
    readline curses _curses dbm tkinter _tkinter _uuid pydoc_data lib2to3 distutils test
    setuptools pkg_resources _distutils_hack hf_xet fsspec
    numpy.f2py numpy.testing numpy.distutils
    lxml.objectify lxml.isoschematron lxml.html.diff lxml.html._difflib
    PySide6.QtNetwork PySide6.QtDBus PySide6.QtOpenGL PySide6.QtTest
"""
# Compiling, exporting and training on many machines.
_TORCH_MODULES = """
    sympy mpmath torch._dynamo torch._inductor torch.onnx torch.utils.tensorboard
    torch.utils.benchmark torch.utils.cpp_extension torch.utils._sympy torch.distributed.checkpoint
    torch.distributed.elastic torch.distributed.fsdp torch.distributed.tensor torch.distributed._shard
"""
_UNUSED = re.compile(
    r"""
    PySide6/(Qt/)?translations/.* | PySide6/opengl32sw\.dll
    | [^/]+\.dist-info/(?!METADATA$|entry_points\.txt$).*
    | .*\.pyi | .*/py\.typed | lxml/isoschematron/.*
    """,
    re.VERBOSE,
)
_UNUSED_TORCH = re.compile(r"torch/(test/.*|lib/.*(_test|backend_with_compiler|aoti_custom_ops)\..*)")
_QT_PLUGIN = re.compile(r"PySide6/(?:Qt/)?plugins/(.*)")
_USED_QT_PLUGINS = re.compile(
    r"""
    platforms/(lib)?q(xcb|wayland|wayland-generic|windows|cocoa|offscreen)\..*
    | platformthemes/.* | platforminputcontexts/.*(compose|ibus).* | styles/.*
    | (iconengines|imageformats)/(lib)?qsvg.*
    | wayland-decoration-client/.* | wayland-shell-integration/libxdg-shell\.so
    """,
    re.VERBOSE,
)


def unused_modules(whole_torch: bool) -> list[str]:
    return [*UNSHIPPED, *_MODULES.split(), *([] if whole_torch else _TORCH_MODULES.split())]


def needed_scripts(scripts: list[Entry]) -> list[Entry]:
    """PyInstaller's start-up code loads Qt, but the commands must work on a server that cannot."""
    return [entry for entry in scripts if sys.platform != "linux" or entry[0] != "pyi_rth_pyside6"]


def needed_files(files: list[Entry], whole_torch: bool) -> list[Entry]:
    kept = [entry for entry in files if _is_used(Path(entry[0]).as_posix(), Path(entry[1]), whole_torch)]
    if sys.platform == "linux":
        unlinked = elf.unlinked({place: Path(source) for place, source, kind in kept if kind in elf.KINDS})
        kept = [entry for entry in kept if entry[0] not in unlinked]
    places = {Path(place) for place, _, _ in files} - {Path(place) for place, _, _ in kept}
    return [
        (place, source, kind)
        for place, source, kind in kept
        if kind != "SYMLINK" or Path(place).parent / source not in places
    ]


def _is_used(place: str, source: Path, whole_torch: bool) -> bool:
    if plugin := _QT_PLUGIN.fullmatch(place):
        return bool(_USED_QT_PLUGINS.fullmatch(plugin[1]))
    # An editable install's record has the version of the day it was made.
    if re.match(r"newspath-[^/]*\.dist-info/", place):
        return source.is_relative_to(PAYLOAD)
    return not (_UNUSED.fullmatch(place) or (not whole_torch and _UNUSED_TORCH.fullmatch(place)))
