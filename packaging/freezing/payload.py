"""Makes the files that only a frozen program has: its models, its graph, its version and its icons."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import newspath_resources
from newspath_engine import Library
from project import ICON, ICONS, PAYLOAD, VERSION, WORK, BuildError

RESOURCES = PAYLOAD / newspath_resources.__name__
GRAPH_CREDITS = WORK / "graph-credits.txt"
ICON_SIZES = (32, 48, 64, 128, 256)
_CREDIT_FILES = ("source", "licence", "license", "copying", "credits", "notice", "readme")


def gather(graph: Path | None, graph_licence: str) -> None:
    from newspath_engine.models import pretrained

    shutil.rmtree(PAYLOAD, ignore_errors=True)
    RESOURCES.mkdir(parents=True)
    GRAPH_CREDITS.unlink(missing_ok=True)
    if graph:
        credits = prepare_library(graph, graph_licence, RESOURCES / newspath_resources.PREPARED_LIBRARY.name)
        GRAPH_CREDITS.write_text(credits, "utf-8")
    pretrained.bundle_models(RESOURCES / pretrained.BUNDLED.name)
    (record := PAYLOAD / f"newspath-{VERSION}.dist-info").mkdir()
    (record / "METADATA").write_text(f"Metadata-Version: 2.1\nName: newspath\nVersion: {VERSION}\n")
    draw_icons(ICONS)


def prepare_library(pack: Path, licence: str, target: Path) -> str:
    """Returns the graph's licence and credits."""
    if not pack.is_dir():
        raise BuildError(f"{pack} is not a pack's folder; 'newspath graph export' makes one.")
    with TemporaryDirectory(dir=target.parent) as scratch:
        with Library(Path(scratch, "library.sqlite")) as library:
            report = library.sources.add(pack.resolve(), licence=licence)
            source = library.sources.all()[-1]
        with closing(sqlite3.connect(library.path)) as connection:
            connection.execute("VACUUM INTO ?", [str(target)])
    print(f"  {report}")
    notes = [
        file.read_text("utf-8-sig", "replace")
        for file in sorted(pack.iterdir())
        if file.is_file() and file.name.lower().startswith(_CREDIT_FILES)
    ]
    if not (source.licence or notes):
        print("  The pack names no licence and no credits, so the list of licences says so.")
    terms = source.licence or ("as follows" if notes else "none is stated")
    heading = f"{source.name}: {source.entities:,} entities and {source.facts:,} facts. Licence: {terms}."
    return "\n\n".join([heading, *notes])


def draw_icons(folder: Path) -> None:
    from PySide6.QtCore import QSize
    from PySide6.QtGui import QImageReader

    folder.mkdir(parents=True, exist_ok=True)
    sizes = {f"{size}.png": size for size in ICON_SIZES} | {"newspath.ico": 256, "newspath.icns": 512}
    for name, size in sizes.items():
        reader = QImageReader(str(ICON))
        reader.setScaledSize(QSize(size, size))
        if not reader.read().save(str(folder / name)):
            raise BuildError(f"Qt could not draw the icon {name}.")
