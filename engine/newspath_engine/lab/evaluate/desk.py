"""How quickly a library of many articles answers."""

import random
import shutil
import string
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path
from statistics import median

from newspath_engine import Analysis, Library, Query, article_from_text
from newspath_engine.inference.analysis import is_unknown
from newspath_engine.lab.data.files import read_records
from newspath_engine.lab.data.graphs import library_with_pack
from newspath_engine.lab.evaluate.report import Table
from newspath_engine.library.record.copies import assign_story
from newspath_engine.library.record.index import refresh
from newspath_engine.library.record.shelf import store_article

_REAL = 24
_RUNS = 7
_BATCH = 1000


def evaluate_desk(data: Path, work: Path, articles: int = 10_000) -> Table:
    """Processor and wall time in milliseconds: the median of seven runs, and the slowest."""
    seed, large = work / "desk-seed.sqlite", work / f"desk-{articles}.sqlite"
    stories = read_records(data / "wikinews" / "wikinews_sel_2004_2014.jsonl.gz")[:_REAL]
    if not seed.exists():
        shutil.copy(library_with_pack(data, work), seed)
    with Library(seed) as library:
        real = [library.add(article_from_text(f"{s['title']}\n\n{s['text']}")) for s in stories]
    if not large.exists():
        shutil.copy(seed, large)
    with Library(large) as library:
        _fill(library, real, articles)
        return {name: _timed(job) for name, job in _jobs(library, real)}


def _fill(library: Library, real: list[Analysis], articles: int) -> None:
    for first in range(library.holdings.count(), articles, _BATCH):
        copies = [_varied(real[n % len(real)], n) for n in range(first, min(first + _BATCH, articles))]
        with library.store.writing() as connection:
            for copy in copies:
                store_article(connection, copy)
                assign_story(connection, copy.id)
            refresh(connection, [copy.id for copy in copies])


def _varied(real: Analysis, number: int) -> Analysis:
    """The graph's entities stay, so they recur hundreds of times. Unknown names and some words are new."""
    dice, letters = random.Random(number), string.ascii_lowercase
    cipher = str.maketrans(letters, "".join(dice.sample(letters, len(letters))))
    words = real.article.text.split(" ")
    text = " ".join(word.translate(cipher) if dice.random() < 0.1 else word for word in words)
    published = (date(2015, 1, 1) + timedelta(dice.randrange(3650))).isoformat()
    article = replace(
        real.article, text=f"{text}\n\n{number}", published=published, publisher=f"Paper {number % 40}"
    )
    blank = Analysis(article, (), ())
    labels = {
        id_: label.translate(cipher) if is_unknown(id_) else label for id_, label in real.labels.items()
    }
    ids = {
        id_: f"{blank.unknown_id(labels[id_])}-{n}" if is_unknown(id_) else id_
        for n, id_ in enumerate(labels)
    }
    mentions = (replace(m, entity=ids[m.entity], label=labels[m.entity]) for m in real.mentions)
    edges = (
        replace(
            e,
            head=ids[e.head],
            tail=ids[e.tail],
            readings=tuple(((ids[h], r, ids[t]), s) for (h, r, t), s in e.readings),
        )
        for e in real.edges
    )
    return Analysis(article, tuple(mentions), tuple(edges))


def _jobs(library: Library, real: list[Analysis]) -> Iterator[tuple[str, Callable[[], object]]]:
    search, review = library.search, library.review
    commonest = library.entities.complete("", 1)[0].id
    people = [e.id for e in library.entities.complete("", 200) if e.type == "PER"]
    pattern = search.patterns.parse(people[0], [])
    for _ in range(2):
        pattern = pattern.then(max(search.patterns.next_steps(pattern), key=lambda choice: choice.facts).step)
    first = review.queue()[0]
    filtered = Query("said", since="2020-01-01", publisher="Paper 7")
    single = next(item for item in review.queue(limit=2000, conflicts=False) if is_unknown(item.hop.head))

    def confirm_and_undo() -> None:
        review.judge([single], "confirmed")
        library.history.undo()

    yield "List every article", library.articles
    yield "List a page", lambda: library.articles(limit=50)
    yield "Search for two words", lambda: search.find("prime minister")
    yield "Search for “the”", lambda: search.find("the")
    yield "Search with date and publisher", lambda: search.find(filtered)
    yield "Search for the commonest entity", lambda: search.find(Query(entities=(commonest,)))
    yield "Search by a pattern of two steps", lambda: search.find(Query(pattern=pattern))
    yield "Complete a name", lambda: library.entities.complete("jo")
    yield "Review queue", review.queue
    yield "Every sentence for its first edge", lambda: review.evidence(first)
    yield "Confirm an edge in one article, and undo", confirm_and_undo
    yield "Open an article", lambda: library.open(real[0].id)
    yield "Proposed merges", library.merges.proposed
    yield "Connect two people across the library", lambda: library.connections.between(people[0], people[-1])


def _timed(job: Callable[[], object]) -> dict[str, str]:
    processor, wall = [], []
    for _ in range(_RUNS):
        began = time.process_time(), time.perf_counter()
        job()
        processor.append(1000 * (time.process_time() - began[0]))
        wall.append(1000 * (time.perf_counter() - began[1]))
    return {
        "processor": f"{median(processor):.0f}",
        "slowest": f"{max(processor):.0f}",
        "wall": f"{median(wall):.0f}",
    }
