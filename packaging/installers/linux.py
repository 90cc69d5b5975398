"""Linux: a .deb, and an archive for those without root."""

import platform
import re
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import PySide6

from freezing import elf
from installers import deb
from installers.files import add_pack
from project import WORK, BuildError

FOLDER = "newspath"


def check_tools() -> None:
    if not all(map(shutil.which, ("dpkg-shlibdeps", "objdump", "strip"))):
        raise BuildError(
            "The build needs Debian's or Ubuntu's tools; run: sudo apt install dpkg-dev binutils"
        )
    plugins = Path(PySide6.__file__).with_name("Qt") / "plugins" / "platforms"
    used = [*plugins.glob("libqxcb.so"), *plugins.glob("libqwayland*.so")]
    linked = subprocess.run(["ldd", *used], capture_output=True, text=True).stdout
    if missing := sorted(set(re.findall(r"(\S+) => not found", linked))):
        raise BuildError(f"Qt needs {', '.join(missing)} from the system; run ./start setup.")


def pack(folder: Path, into: Path, version: str, graph: Path | None) -> None:
    add_pack(graph, folder)
    elf.strip(folder)
    open_to_all(folder)
    deb.write(folder, into, version)
    archive = into / f"newspath-{version}-linux-{platform.machine()}.tar.gz"
    nobodys = ["--owner=0", "--group=0", "--numeric-owner", "--sort=name"]
    subprocess.run(["tar", "-czf", archive, *nobodys, "-C", folder.parent, folder.name], check=True)


@contextmanager
def program(folder: Path, installers: Path) -> Iterator[Path]:
    with TemporaryDirectory(prefix="somewhere élse 100% ", dir=WORK) as place:
        subprocess.run(["tar", "-xf", next(installers.glob("*.tar.gz")), "-C", place], check=True)
        yield Path(place, FOLDER, "newspath")


def open_to_all(folder: Path) -> None:
    for path in [folder, *folder.rglob("*")]:
        if not path.is_symlink():
            path.chmod(0o755 if path.is_dir() or (".so" not in path.name and elf.is_elf(path)) else 0o644)
