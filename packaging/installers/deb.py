"""The Debian package. It has no scripts, so nothing in it can reach a user's library."""

import gzip
import hashlib
import os
import shutil
import subprocess
from email.utils import formatdate
from pathlib import Path
from string import Template
from tempfile import TemporaryDirectory
from textwrap import fill

from freezing import elf
from project import ICON, ICONS, SUMMARY, BuildError, size_of

TEMPLATES = Path(__file__).with_name("debian")
# Without a default of the user's, a desktop opens a file with the first entry by name that can.
MENU_ENTRY = "zz-newspath.desktop"
_MAINTAINER = "Newspath <newspath@example.org>"
# Qt does without this one where GTK is missing.
_OPTIONAL = "libqgtk3.so"
# Debian keeps no list of these two's symbols, so it would ask for the builder's own versions.
_ANY_VERSION = ("libX11-xcb 1 libx11-xcb1", "libzstd 1 libzstd1")


def write(folder: Path, into: Path, version: str) -> Path:
    with TemporaryDirectory(dir=folder.parent) as scratch:
        # dpkg-shlibdeps wants a source package around it, and takes what it finds in here for our own.
        root = Path(scratch, "debian", "newspath")
        (root / "DEBIAN").mkdir(parents=True)
        root.with_name("control").write_text("Source: newspath\n\nPackage: newspath\nArchitecture: any\n")
        shutil.copytree(folder, root / "opt" / "newspath", symlinks=True, copy_function=os.link)
        fields = {
            "version": version,
            "maintainer": os.environ.get("DEBEMAIL", _MAINTAINER),
            "summary": fill(SUMMARY, 78, subsequent_indent=" "),
        }
        _add_to_desktop(root / "usr", fields)
        fields["architecture"] = architecture = _run("dpkg", "--print-architecture").strip()
        fields |= {"depends": _libraries_needed(root), "kibibytes": str(size_of(root) // 1024)}
        (root / "DEBIAN" / "md5sums").write_text(_checksums(root), "utf-8")
        (root / "DEBIAN" / "control").write_text(_filled("control", fields), "utf-8")
        package = into / f"newspath_{version}_{architecture}.deb"
        _run("dpkg-deb", "--root-owner-group", "-Zzstd", "-z12", "--build", root, package)
    return package


def _add_to_desktop(usr: Path, fields: dict[str, str]) -> None:
    def squeezed(name: str) -> bytes:
        return gzip.compress(_filled(name, fields | {"date": formatdate(localtime=True)}).encode(), mtime=0)

    files = {
        f"applications/{MENU_ENTRY}": (TEMPLATES / "newspath.desktop").read_bytes(),
        "doc/newspath/copyright": (TEMPLATES / "copyright").read_bytes(),
        "doc/newspath/changelog.gz": squeezed("changelog"),
        "man/man1/newspath.1.gz": squeezed("newspath.1"),
        "icons/hicolor/scalable/apps/newspath.svg": ICON.read_bytes(),
    }
    for icon in ICONS.glob("*.png"):
        files[f"icons/hicolor/{icon.stem}x{icon.stem}/apps/newspath.png"] = icon.read_bytes()
    for name, content in files.items():
        (file := usr / "share" / name).parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content)
    (usr / "bin").mkdir()
    (usr / "bin" / "newspath").symlink_to("/opt/newspath/newspath")


def _libraries_needed(root: Path) -> str:
    """With the versions that have every symbol that we use. A library that nobody supplies is an error."""
    binaries = [file for file in root.rglob("*") if elf.is_elf(file) and file.name != _OPTIONAL]
    carried = [file.name.replace(".so.", " ") for file in binaries if ".so." in file.name]
    root.with_name("shlibs.local").write_text("\n".join([*carried, *_ANY_VERSION, ""]))
    own = sorted({f"-l{file.parent}" for file in binaries})
    printed = _run("dpkg-shlibdeps", "-O", "--warnings=0", *own, *binaries, cwd=root.parent.parent)
    return printed.strip().removeprefix("shlibs:Depends=")


def _checksums(root: Path) -> str:
    lines = []
    for file in sorted(root.rglob("*")):
        if file.is_file() and not file.is_symlink():
            with file.open("rb") as opened:
                digest = hashlib.file_digest(opened, lambda: hashlib.md5(usedforsecurity=False))
            lines.append(f"{digest.hexdigest()}  {file.relative_to(root)}\n")
    return "".join(lines)


def _filled(name: str, fields: dict[str, str]) -> str:
    return Template((TEMPLATES / name).read_text("utf-8")).substitute(fields)


def _run(*command: str | Path, cwd: Path | None = None) -> str:
    done = subprocess.run(command, capture_output=True, text=True, cwd=cwd)
    if done.returncode:
        raise BuildError(f"{command[0]} failed:\n{done.stderr}")
    return done.stdout
