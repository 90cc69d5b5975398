"""macOS: the application in a disk image. PyInstaller has signed it, so nothing in it may change."""

import platform
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from installers.files import add_pack
from newspath_engine.articles import ARTICLE_SUFFIXES
from project import WORK, BuildError

FOLDER = "Newspath.app"
IDENTIFIER = "org.newspath.Newspath"
INFO = {
    "CFBundleDocumentTypes": [
        {
            "CFBundleTypeName": "Article",
            "CFBundleTypeExtensions": [suffix.removeprefix(".") for suffix in ARTICLE_SUFFIXES],
            "CFBundleTypeRole": "Viewer",
            "LSHandlerRank": "Alternate",
        }
    ],
    "LSApplicationCategoryType": "public.app-category.news",
    "NSHighResolutionCapable": True,
}


def check_tools() -> None:
    if subprocess.run(["xcode-select", "--print-path"], capture_output=True).returncode:
        raise BuildError("The build needs Xcode's command line tools; run: xcode-select --install")


def pack(folder: Path, into: Path, version: str, graph: Path | None) -> None:
    with TemporaryDirectory(dir=WORK) as scratch:
        (disk := Path(scratch, "Newspath")).mkdir()
        subprocess.run(["ditto", folder, disk / FOLDER], check=True)
        (disk / "Applications").symlink_to("/Applications")
        add_pack(graph, disk)
        image = into / f"Newspath-{version}-macos-{platform.machine()}.dmg"
        subprocess.run(["hdiutil", "create", "-srcfolder", disk, "-format", "ULFO", image], check=True)


@contextmanager
def program(folder: Path, installers: Path) -> Iterator[Path]:
    with TemporaryDirectory(prefix="disk image ") as disk:
        image = next(installers.glob("*.dmg"))
        subprocess.run(
            ["hdiutil", "attach", "-readonly", "-nobrowse", "-mountpoint", disk, image], check=True
        )
        try:
            subprocess.run(["codesign", "--verify", "--deep", Path(disk, FOLDER)], check=True)
            yield Path(disk, FOLDER, "Contents", "MacOS", "newspath")
        finally:
            subprocess.run(["hdiutil", "detach", "-force", disk], check=True)
