"""Import time, memory and the time of a click, for the shared graph and for one ten times its size."""

import multiprocessing
import re
import shutil
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path
from statistics import median
from typing import TYPE_CHECKING

from newspath_engine import Library, NewspathError
from newspath_engine.articles import article_as_is
from newspath_engine.graph.graph import HUB_DEGREE
from newspath_engine.graph.pack import COLUMNS, Pack
from newspath_engine.graph.progress import unwatched
from newspath_engine.lab.data.files import read_records
from newspath_engine.lab.evaluate.report import Table

if TYPE_CHECKING:  # It brings in torch, which would count in an import's peak memory.
    from newspath_engine.library.models import Models

_ARTICLES = 10
_ID_STEP = 200_000_000


def evaluate_graph_scale(data: Path, work: Path, models: "Models", times: int = 10) -> Table:
    folder = work / "graph-scale"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    packs = [data / "graph", _multiplied(data / "graph", folder / "larger", times)]
    paths = [folder / f"{number}.sqlite" for number in range(len(packs))]
    # A process to each import, so that its peak memory is its own.
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), max_tasks_per_child=1) as pool:
        rows = list(pool.map(_timed_import, packs, paths))
    clicks = _clicks(data, paths, models)
    shutil.rmtree(folder)
    return {name: row | {"click, CPU ms": click} for (name, row), click in zip(rows, clicks, strict=True)}


def _multiplied(source: Path, folder: Path, times: int) -> Path:
    """Renamed copies of the pack. Their facts lead to the first copy's hubs, which so grow with the graph."""
    pack = Pack(source, unwatched)
    inbound = Counter(row[2] for row in pack.rows("facts"))
    hubs = {entity for entity, count in inbound.items() if count > HUB_DEGREE}

    def moved(id_: str, copy: int) -> str:
        return f"Q{int(id_[1:]) + copy * _ID_STEP}"

    def renamed(names: str, copy: int) -> str:
        return "|".join(f"{name} x{copy}" for name in names.split("|") if name) if copy else names

    folder.mkdir()
    for table in pack.files:
        rows = list(pack.rows(table))
        with (folder / f"{table}.tsv").open("w", encoding="utf-8") as file:
            file.write("\t".join(sum(COLUMNS[table], ())) + "\n")
            for copy in range(times if table in ("entities", "facts", "names") else 1):
                for row in map(list, rows):
                    if table == "facts":
                        row[0], row[2] = (
                            moved(row[0], copy),
                            row[2] if row[2] in hubs else moved(row[2], copy),
                        )
                    elif table == "entities":
                        row[0], row[1], row[3] = (
                            moved(row[0], copy),
                            renamed(row[1], copy),
                            renamed(row[3], copy),
                        )
                        row[5] = renamed(row[5], copy)
                    elif table == "names":
                        row[0], row[1] = renamed(row[0], copy), moved(row[1], copy)
                    file.write("\t".join(row) + "\n")
    return folder


def _timed_import(pack: Path, path: Path) -> tuple[str, dict[str, str]]:
    waits = []
    with Library(path) as library, ThreadPoolExecutor(1) as pool:
        wall, cpu = time.perf_counter(), time.process_time()
        importing = pool.submit(library.sources.add, pack)
        while not importing.done():
            began = time.perf_counter()
            with library.store.writing():
                waits.append(time.perf_counter() - began)
            time.sleep(0.25)
        wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    peak = "-"
    with suppress(OSError):
        peak = (
            f"{int(re.findall(r'VmHWM:[^0-9]*([0-9]+)', Path('/proc/self/status').read_text())[0]) // 1024}"
        )
    return f"{importing.result().facts:,} facts", {
        "import, CPU s": f"{cpu:.1f}",
        "import, wall s": f"{wall:.1f}",
        "peak MB": peak,
        "file MB": f"{path.stat().st_size >> 20}",
        "longest wait to write, s": f"{max(waits):.2f}",
    }


def _clicks(data: Path, paths: list[Path], models: "Models") -> list[str]:
    """The median over the same pairs of the same analyses, the libraries taking turns."""
    spent: list[list[float]] = [[] for _ in paths]
    with ExitStack() as stack:
        libraries = [stack.enter_context(Library(path, models)) for path in paths]
        for record in read_records(data / "news-paths" / "dev.jsonl")[:_ARTICLES]:
            analysis = libraries[0].analyse(article_as_is(record["text"]))
            for query in record["queries"]:
                pair = [record["entities"][key]["names"][0] for key in query["pair"]]
                # The first round fills the encoder's cache, which the libraries share.
                for timed in (False, True):
                    for library, times in zip(libraries, spent, strict=True):
                        began = time.process_time()
                        with suppress(NewspathError):
                            library.connect(analysis, pair[0], pair[1])
                            times += [time.process_time() - began] if timed else []
    return [f"{1000 * median(times):.1f}" for times in spent]
