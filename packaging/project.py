"""What the build knows of the project, and where it puts things. It needs only the standard library."""

import tomllib
from pathlib import Path

PACKAGING = Path(__file__).resolve().parent
ROOT = PACKAGING.parent
DIST = ROOT / "dist"
WORK = ROOT / "build"
PAYLOAD = WORK / "payload"
"""Files that are made for the build, laid out as in the frozen program."""
ICONS = WORK / "icons"

_SETTINGS = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
VERSION: str = _SETTINGS["project"]["version"]
SUMMARY: str = _SETTINGS["project"]["description"]
REQUIREMENTS: list[str] = _SETTINGS["project"]["dependencies"]
PACKAGES = [ROOT / path for path in _SETTINGS["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]]
SOURCES = [str(package.parent) for package in PACKAGES]
UNSHIPPED = ("newspath_engine.lab", "newspath.benchmark")
ICON = ROOT / "resources" / "newspath_resources" / "icons" / "newspath.svg"


class BuildError(Exception):
    """One sentence that the person building can act on."""


def size_of(path: Path) -> int:
    return sum(file.lstat().st_size for file in [path, *path.rglob("*")] if not file.is_dir())
