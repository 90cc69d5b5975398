"""`news-paths` from an empty library that looks names up, beside the same graph imported whole."""

from collections import defaultdict
from copy import copy
from functools import cache
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from types import SimpleNamespace
from typing import Any

from newspath_engine.articles import article_as_is
from newspath_engine.lab.data.files import read_records
from newspath_engine.lab.data.graphs import library_with_pack
from newspath_engine.lab.evaluate.news_paths import outcomes_of
from newspath_engine.lab.evaluate.report import Table, percent
from newspath_engine.lab.loopback import PackAsWikimedia, serving
from newspath_engine.library.library import Library
from newspath_engine.library.models import Models

_MEASURES = ("right route", "no path when unconnected")


def evaluate_on_demand(data: Path, work: Path, models: Models, articles: int | None = None) -> Table:
    records = read_records(data / "news-paths" / "dev.jsonl")[:articles]
    reading, linking = _thrifty(models)
    outcomes: dict[tuple[str, str], list[bool]] = defaultdict(list)
    requests, same = [], []
    with (
        Library(library_with_pack(data, work), reading) as imported,
        TemporaryDirectory(dir=work) as folder,
        Library(Path(folder) / "empty.sqlite") as empty,
        serving(PackAsWikimedia(data / "graph").answer) as address,
    ):
        empty.look_up.configure(wikidata_api=address, wikipedia_api=address, requests_per_minute=10**6)
        empty.look_up.choose("wikidata")
        for record in records:
            article = article_as_is(record["text"])
            empty.models = linking
            report = empty.look_up.run(empty.analyse(article))
            requests.append(report.requests)
            found = {(m.start, m.end, m.entity) for m in report.analysis.mentions}
            imported.models = linking
            known = [m for m in imported.analyse(article).mentions if not m.entity.startswith("local:")]
            same += [(m.start, m.end, m.entity) in found for m in known]
            empty.models = imported.models = reading
            for name, library in (("imported", imported), ("looked up", empty)):
                for measure, outcome in outcomes_of(library, record):
                    outcomes[name, measure].append(outcome)
    table = {name: {m: percent(outcomes[name, m]) for m in _MEASURES} for name in ("imported", "looked up")}
    spread = f"{requests[0]} / {median(requests):.0f} / {max(requests)}"
    table["imported"] |= {"same link as imported": "-", "requests: first / median / most": "-"}
    table["looked up"] |= {"same link as imported": percent(same), "requests: first / median / most": spread}
    return table


def _thrifty(models: Models) -> tuple[Models, Models]:
    """Both tag each article once. The second reads no edges, which a look-up never uses."""
    models.load()
    reading = copy(models)
    reading.tagger = copy(models.tagger)
    tag = cache(models.tagger.tag)
    vars(reading.tagger)["tag_all"] = lambda articles: list(map(tag, articles))
    linking: Any = copy(reading)
    linking.reader = SimpleNamespace(read=lambda *_: ())
    return reading, linking
