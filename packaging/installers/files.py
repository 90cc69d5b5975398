"""What the platforms do alike with the files that they pack."""

import shutil
from pathlib import Path


def add_pack(pack: Path | None, folder: Path) -> None:
    """Without its permissions, which may keep other users out."""
    if pack:
        (folder / "graph").mkdir()
        for file in pack.iterdir():
            if file.is_file() and not file.name.startswith("."):
                shutil.copyfile(file, folder / "graph" / file.name)
