"""Kills a process at random moments of its work on a library, and looks at what is left."""

import multiprocessing
import random
import shutil
import sqlite3
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from newspath_engine.errors import NewspathError
from newspath_engine.lab.evaluate.fault_jobs import Imports, Job, Migrations, Verdicts
from newspath_engine.lab.evaluate.report import Table
from newspath_engine.library.library import Library
from newspath_engine.store.copying import connect

COLUMNS = ("Kills", "Acknowledged actions", "Did not open", "Lost actions", "Half done")
_DONE = "done"


def evaluate_faults(kills: int = 200, seed: int = 0, facts: int = 25_000) -> Table:
    """`facts` is the size of the graphs. Only a kill that came before the end of the job counts."""
    if "fork" not in multiprocessing.get_all_start_methods():
        raise NewspathError("This measure forks, which this system cannot do.")
    rng, table = random.Random(seed), {}
    for number, kind in enumerate((Verdicts, Imports, Migrations)):
        with TemporaryDirectory() as folder:
            counts = kill_repeatedly(kind(Path(folder), facts), len(range(number, kills, 3)), rng)
        table[kind.__name__] = {column: f"{counts[column]:,}" for column in COLUMNS}
    return table


def kill_repeatedly(job: Job, kills: int, rng: random.Random) -> Counter[str]:
    counts: Counter[str] = Counter()
    seconds: float | None = None
    while counts["Kills"] < kills:
        with TemporaryDirectory() as folder:
            path = Path(shutil.copy(job.template, folder))
            # The first run is left alone, to learn how long the job takes.
            said, took = _run(job, path, seconds and rng.uniform(0, seconds))
            if _DONE in said:
                seconds = took
            else:
                counts.update({"Kills": 1, "Acknowledged actions": len(said)})
                counts.update(_inspect(job, path, said))
    return counts


def _run(job: Job, path: Path, seconds: float | None) -> tuple[list[str], float]:
    context = multiprocessing.get_context("fork")
    hearing, saying = context.Pipe(duplex=False)

    def work() -> None:
        job.work(path, saying.send)
        saying.send(_DONE)

    child = context.Process(target=work)
    child.start()
    began = time.monotonic()
    saying.close()
    child.join(seconds)
    child.kill()
    child.join()
    took, said = time.monotonic() - began, []
    with hearing, suppress(EOFError):
        while True:
            said.append(hearing.recv())
    if child.exitcode and child.exitcode > 0:
        raise RuntimeError("The job failed by itself.")
    return said, took


def _inspect(job: Job, path: Path, acknowledged: list[str]) -> dict[str, int]:
    try:
        with Library(path) as library, connect(path) as connection:
            if connection.execute("PRAGMA integrity_check").fetchall() != [("ok",)]:
                return {"Did not open": 1}
            lost = set(acknowledged) - job.held(library)
            orphans = connection.execute("PRAGMA foreign_key_check").fetchall()
            return {"Lost actions": len(lost), "Half done": bool(orphans) or not job.is_whole(library)}
    except (NewspathError, sqlite3.DatabaseError):
        return {"Did not open": 1}
