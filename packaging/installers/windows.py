"""Windows: an installer for one user, which needs no administrator."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory

from installers.files import add_pack
from newspath_engine.articles import ARTICLE_SUFFIXES
from project import ICONS, BuildError, size_of

FOLDER = "newspath"
_NSIS_LIMIT = 2_000_000_000


def check_tools() -> None:
    _makensis()


def _makensis() -> str:
    usual = Path(os.environ.get("PROGRAMFILES(X86)", "/"), "NSIS")
    if found := shutil.which("makensis") or shutil.which("makensis", path=usual):
        return found
    raise BuildError("The build needs NSIS; run: winget install NSIS.NSIS")


def pack(folder: Path, into: Path, version: str, graph: Path | None) -> None:
    add_pack(graph, folder)
    name = into / f"Newspath-{version}-windows"
    if size_of(folder) > _NSIS_LIMIT:
        print("  The program is too large for NSIS, so it goes in a zip file.")
        shutil.make_archive(str(name), "zip", folder.parent, folder.name)
        return
    with TemporaryDirectory() as scratch:
        (contents := Path(scratch, "contents.nsh")).write_text(file_lists(folder), "utf-8-sig")
        values = {
            "VERSION": version,
            "NUMBER": version.partition("+")[0],
            "CONTENTS": contents,
            "ICON": ICONS / "newspath.ico",
            "KIBIBYTES": size_of(folder) // 1024,
            "OUTPUT": f"{name}-setup.exe",
        }
        defined = [f"-D{key}={value}" for key, value in values.items()]
        script = Path(__file__).with_suffix(".nsi")
        subprocess.run([_makensis(), "-V2", "-WX", *defined, script], check=True)


@contextmanager
def program(folder: Path, installers: Path) -> Iterator[Path]:
    """Running the installer would replace the builder's own Newspath; the release workflow does that."""
    yield folder / "newspath.exe"


def file_lists(folder: Path) -> str:
    """Every file by name, so that uninstalling removes what was installed and nothing else."""

    def installed(path: Path) -> str:
        return str("$INSTDIR" / PureWindowsPath(str(path.relative_to(folder)).replace("$", "$$")))

    paths = sorted(folder.rglob("*"))
    folders = [folder, *filter(Path.is_dir, paths)]
    adding = []
    for each in folders:
        adding.append(f'SetOutPath "{installed(each)}"')
        adding += [f'File "{file}"' for file in sorted(each.iterdir()) if file.is_file()]
    removing = [f'{"RMDir" if path.is_dir() else "Delete"} "{installed(path)}"' for path in reversed(paths)]
    endings = [f'!insertmacro ${{ACTION}} "{suffix}"' for suffix in ARTICLE_SUFFIXES]
    macros = {"AddFiles": adding, "RemoveFiles": removing, "ForEachEnding ACTION": endings}
    return "".join("\n".join([f"!macro {name}", *lines, "!macroend\n"]) for name, lines in macros.items())
