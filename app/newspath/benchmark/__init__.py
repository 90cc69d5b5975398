"""Times the real window from outside. The other files here are the programs that it starts."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from newspath_engine import NewspathError

_STARTS = 7
_PATIENCE_SECONDS, _SECONDS_AN_ARTICLE = 600, 30


def measure_window(library: Path, articles: Sequence[Path], pack: Path) -> dict[str, float]:
    """Adds the articles and the pack to the library, which must hold none of them yet.

    `empty_window` and `text_on_screen` are median seconds from the start of a process to its paint.
    `longest_freeze` is the largest of the `freeze_…` keys, which give the seconds for each kind of work.
    `peak_memory_bytes` is left out on Windows.
    """
    with TemporaryDirectory() as settings:

        def seconds_to_paint(program: str, *arguments: str | Path) -> float:
            started = time.time()
            return _run(program, arguments, settings)["painted"] - started

        starts = [
            (seconds_to_paint("empty"), seconds_to_paint("first_text", "--library", library, articles[0]))
            for _ in range(_STARTS + 1)
        ]
        work = _run("at_work", [library, pack, *articles], settings)
    # The first round fills the disk's cache and Python's.
    empty, text = map(median, zip(*starts[1:], strict=True))
    longest = max(seconds for key, seconds in work.items() if key.startswith("freeze_"))
    return {"empty_window": empty, "text_on_screen": text, "longest_freeze": longest, **work}


def _run(program: str, arguments: Sequence[str | Path], settings: str) -> dict[str, float]:
    environment = os.environ | {"NEWSPATH_SETTINGS": settings}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed program does not compile itself anew.
    if sys.platform == "linux" and not environment.keys() & {"DISPLAY", "WAYLAND_DISPLAY"}:
        environment.setdefault("QT_QPA_PLATFORM", "offscreen")
    # Started by its path, so that this module's imports count towards neither time.
    command = [sys.executable, "-P", Path(__file__).with_name(f"{program}.py"), *arguments]
    patience = _PATIENCE_SECONDS + _SECONDS_AN_ARTICLE * len(arguments)
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=patience)
    if done.returncode or not done.stdout:
        cause = (done.stderr.strip() or "it closed early").splitlines()[-1]
        raise NewspathError(f"The window could not be measured: {cause}")
    return json.loads(done.stdout)
