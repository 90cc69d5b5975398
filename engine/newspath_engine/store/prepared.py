"""Starts a new library as a copy of one that an installer carries, so that its graph needs no import."""

import os
import shutil
from pathlib import Path

from newspath_engine.store.backups import Backups
from newspath_engine.store.copying import LOGS, make_folder_for, sync_names
from newspath_engine.store.troubles import explaining_files


def start_from(prepared: Path, library: Path) -> None:
    """The copy appears whole or not at all. A file that is there already stays as it is."""
    with explaining_files(library):
        if not prepared.is_file() or library.exists():
            return
    library = library.resolve()
    make_folder_for(library)
    with Backups(library).alone() as unfinished:
        with prepared.open("rb") as original, unfinished.open("wb") as copy:
            shutil.copyfileobj(original, copy)
            copy.flush()
            os.fsync(copy.fileno())
        if not library.exists():
            # The log of a library that was deleted would be played into the copy.
            for ending in LOGS:
                Path(f"{library}{ending}").unlink(missing_ok=True)
            unfinished.rename(library)
            sync_names(library.parent)
