"""Chooses the articles, runs the measurements and sets each against its reference and its aim."""

import shutil
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory

import numpy as np

from newspath_engine.errors import NewspathError
from newspath_engine.lab.benchmark.engine import EngineTimes, time_engine
from newspath_engine.lab.data.files import read_records
from newspath_engine.lab.data.graphs import library_with_pack
from newspath_engine.lab.evaluate.report import Table
from newspath_engine.library.library import Library

MeasureWindow = Callable[[Path, Sequence[Path], Path], Mapping[str, float]]
"""Takes a library, article files and a pack to import. The engine cannot start a window itself."""

_USUAL_WORDS = 600
_TIMES_AS_LONG = 10
_TIMED = 2 * _TIMES_AS_LONG


def benchmark(data: Path, work: Path, articles: int, measure_window: MeasureWindow) -> Table:
    """The window opens `articles` articles, and is left out when that is zero."""
    texts = _nearest_the_usual_length(data / "wikinews")
    usual, long = texts[:_TIMED], "\n\n".join(texts[:_TIMES_AS_LONG])
    with TemporaryDirectory() as temporary:
        folder = Path(temporary)
        path = Path(shutil.copy(library_with_pack(data, work), folder))
        with Library(path) as library:
            table = _engine_rows(time_engine(library, texts[-1], usual, long))
        if articles:
            opened = [*texts[: max(articles - 1, 1)], long]
            files = [folder / f"{number}.txt" for number in range(len(opened))]
            for file, text in zip(files, opened, strict=True):
                file.write_text(text, "utf-8")
            table |= _window_rows(measure_window(path, files, _second_pack(data, folder)), len(files))
    return table


def _nearest_the_usual_length(folder: Path) -> list[str]:
    records = [record for file in sorted(folder.glob("*.jsonl*")) for record in read_records(file)]
    texts = dict.fromkeys(f"{record['title']}\n\n{record['text']}" for record in records)
    if not texts:
        raise NewspathError(f"The folder {folder} holds no articles.")
    return sorted(texts, key=lambda text: abs(len(text.split()) - _USUAL_WORDS))


def _second_pack(data: Path, folder: Path) -> Path:
    """The same facts under another name, so that importing them again is real work."""
    pack = shutil.copytree(data / "graph", folder / "pack", copy_function=shutil.copyfile)
    pack.chmod(0o700)
    (pack / "about.tsv").write_text("name\nSecond copy\n", "utf-8")
    return pack


def _engine_rows(times: EngineTimes) -> Table:
    a_pass = "one MiniLM-L6 pass", median(times.encoder_passes)
    return {
        "link and read an article": _ratio(
            mean(times.reading), "stock bert-base-NER", mean(times.stock_names), 0.8
        ),
        "a click, median": _ratio(median(times.clicks), *a_pass, 0.6),
        "a click, 95th percentile": _ratio(float(np.percentile(times.clicks, 95)), *a_pass, 2),
        "an article ten times as long": _ratio(
            times.long_reading, "one of its ten parts", mean(times.reading[:_TIMES_AS_LONG]), 12
        ),
    }


def _window_rows(measured: Mapping[str, float], articles: int) -> Table:
    rows = {
        "window with the text on screen": _ratio(
            measured["text_on_screen"], "an empty window", measured["empty_window"], 3
        )
    }
    for key, seconds in measured.items():
        if key.startswith("freeze_"):
            rows[f"longest freeze: {key.removeprefix('freeze_')}"] = _row(_ms(seconds), "100 ms")
    if peak := measured.get("peak_memory_bytes"):
        rows[f"peak memory over {articles} articles"] = _row(f"{peak / 1e9:.2f} GB", "1.5 GB")
    return rows


def _ratio(seconds: float, name: str, reference: float, aim: float) -> dict[str, str]:
    return _row(_ms(seconds), str(aim), f"{name}, {_ms(reference)}", f"{seconds / reference:.2f}")


def _row(measured: str, aim: str, reference: str = "", ratio: str = "") -> dict[str, str]:
    return {"measured": measured, "reference": reference, "ratio": ratio, "aim": aim}


def _ms(seconds: float) -> str:
    return f"{1000 * seconds:,.0f} ms"
