"""The frozen program, on every platform. build.py gathers the payload and then runs this."""

import sys

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.osx import BUNDLE
from PyInstaller.utils.hooks import collect_data_files

from freezing import contents, dependencies, licences, pruning
from installers import macos
from project import ICONS, PACKAGING, SOURCES, VERSION

FREEZING = PACKAGING / "freezing"
WINDOWS, MACOS = sys.platform == "win32", sys.platform == "darwin"
# A CUDA build loads parts of torch that no test without a card can see, so it keeps all of them.
WHOLE_TORCH = "--cuda" in sys.argv

found = Analysis(
    [str(FREEZING / "entry.py")],
    pathex=SOURCES,
    datas=[*contents.data_files(), *collect_data_files("trafilatura", includes=["*.cfg"])],
    hiddenimports=contents.modules(),
    excludes=[*dependencies.undeclared_modules(), *pruning.unused_modules(WHOLE_TORCH)],
    hookspath=[] if WHOLE_TORCH else [str(FREEZING / "hooks")],
    runtime_hooks=[str(FREEZING / "torch_first.py")] if WINDOWS else [],
)
scripts = pruning.needed_scripts(found.scripts)
files = pruning.needed_files(found.binaries + found.datas, WHOLE_TORCH)
files.append(licences.listed([*found.pure, *files]))

archive = PYZ(found.pure)
# Windows has a kind of program for commands, and another that opens no console.
programs = [
    EXE(
        archive,
        scripts,
        exclude_binaries=True,
        name=name,
        console=console,
        icon=str(ICONS / "newspath.ico") if WINDOWS else None,
    )
    for name, console in [("newspath", not MACOS), *([("newspathw", False)] if WINDOWS else [])]
]
folder = COLLECT(*programs, files, name="newspath")
if MACOS:
    BUNDLE(
        folder,
        name=macos.FOLDER,
        icon=str(ICONS / "newspath.icns"),
        bundle_identifier=macos.IDENTIFIER,
        version=VERSION,
        info_plist=macos.INFO,
    )
