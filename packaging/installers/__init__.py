"""One module a platform, each of which turns the frozen program into what people download."""

import sys
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Protocol

from installers import linux, macos, windows
from project import BuildError


class Platform(Protocol):
    FOLDER: str
    """What PyInstaller writes in dist/."""

    def check_tools(self) -> None: ...

    def pack(self, folder: Path, into: Path, version: str, graph: Path | None) -> None:
        """The graph's pack goes along, for those who have a library already."""

    def program(self, folder: Path, installers: Path) -> AbstractContextManager[Path]:
        """The program to test, as near as can be to how a user gets it."""


def this_platform() -> Platform:
    platforms: dict[str, Platform] = {"linux": linux, "win32": windows, "darwin": macos}
    if sys.platform not in platforms:
        raise BuildError("Installers are built on Linux, Windows and macOS only.")
    return platforms[sys.platform]
