"""Linux libraries: which we carry, which the system supplies, and stripping them."""

import re
import subprocess
from pathlib import Path

KINDS = ("BINARY", "EXTENSION")
# Every desktop has these, and its own drivers, themes and font settings need its own versions of them.
_FROM_THE_SYSTEM = re.compile(
    r"""lib(
        stdc\+\+ | gcc_s | z | zstd | X11 | X11-xcb | xcb-(randr|render|shm|sync|xfixes) | dbus-1
        | fontconfig | freetype | (glib|gio|gobject|gthread|gdk_pixbuf)-2\.0
        | g[td]k-3 | (atk|pango|pangocairo)-1\.0 | cairo | cairo-gobject | harfbuzz
    )\.so\..*""",
    re.VERBOSE,
)
_WORTH_STRIPPING = 1_000_000


def is_elf(file: Path) -> bool:
    if file.is_symlink() or not file.is_file():
        return False
    with file.open("rb") as opened:
        return opened.read(4) == b"\x7fELF"


def unlinked(binaries: dict[str, Path]) -> set[str]:
    """The places of the system's and Qt's libraries that nothing else here leads to."""
    optional = {
        Path(place).name: place
        for place in binaries
        if re.fullmatch(r"(PySide6/Qt/lib/)?lib(?!python)[^/]*\.so[.\d]*", place)
    }
    waiting = [place for place in binaries if place not in optional.values()]
    while waiting:
        for name in re.findall(r"NEEDED +(\S+)", _headers(binaries[waiting.pop()])):
            if name in optional and not _FROM_THE_SYSTEM.fullmatch(name):
                waiting.append(optional.pop(name))
    return set(optional.values())


def strip(folder: Path) -> None:
    for file in folder.rglob("*.so*"):
        if is_elf(file) and file.stat().st_size > _WORTH_STRIPPING:
            stripped = file.with_name("stripped")
            done = subprocess.run(["strip", "--strip-unneeded", "-o", stripped, file], capture_output=True)
            # strip can spoil a library that patchelf has rearranged, as it has in many wheels.
            if not done.returncode and _headers(stripped) == _headers(file):
                stripped.replace(file)
            stripped.unlink(missing_ok=True)


def _headers(file: Path) -> str:
    """All that the loader goes by."""
    printed = subprocess.run(["objdump", "-p", file], capture_output=True, text=True, check=True).stdout
    # Linkers differ in whether they round up the size of thread-local storage, which the loader does anyway.
    return re.sub(r"(TLS off.*\n.*memsz) \w+", r"\1", printed.replace(str(file), ""))
