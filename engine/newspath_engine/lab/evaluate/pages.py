"""How much of a page's article is found, on the pages of Zyte's article extraction benchmark."""

import gzip
import re
from collections import Counter
from pathlib import Path
from statistics import mean

from newspath_engine.articles import read_article
from newspath_engine.articles.page import trafilatura
from newspath_engine.errors import NewspathError
from newspath_engine.lab.data.files import read_json
from newspath_engine.lab.evaluate.report import Table

_SHINGLE = 4


def evaluate_pages(data: Path) -> Table:
    """The gold text has no headline, so ours is scored with it and without. A refusal scores nothing."""
    gold = read_json(data / "pages" / "ground-truth.json.gz")
    scores: dict[str, list[tuple[float, float, float]]] = {}
    for page, truth in gold.items():
        path = data / "pages" / "html" / f"{page}.html.gz"
        html = gzip.decompress(path.read_bytes()).decode()
        try:
            article = read_article(path)
            whole, body = article.text, article.text.removeprefix(f"{article.title}\n")
        except NewspathError:
            whole = body = ""
        texts = {
            "Newspath": body,
            "Newspath, headline left in": whole,
            "trafilatura's defaults": trafilatura.extract(html),
            "trafilatura without comments": trafilatura.extract(html, include_comments=False),
        }
        for system, text in texts.items():
            scores.setdefault(system, []).append(overlap(text or "", truth["articleBody"]))
    return {
        system: {
            measure: f"{mean(values):.3f}"
            for measure, values in zip(("precision", "recall", "F1"), zip(*pages, strict=True), strict=True)
        }
        for system, pages in scores.items()
    }


def overlap(found: str, gold: str) -> tuple[float, float, float]:
    """Precision, recall and F1 over runs of four words."""
    ours, theirs = _shingles(found), _shingles(gold)
    shared = (ours & theirs).total()
    if not shared:
        return 0.0, 0.0, 0.0
    return shared / ours.total(), shared / theirs.total(), 2 * shared / (ours.total() + theirs.total())


def _shingles(text: str) -> Counter[tuple[str, ...]]:
    words = re.findall(r"\w+", text)
    starts = range(max(1, len(words) - _SHINGLE + 1)) if words else ()
    return Counter(tuple(words[start : start + _SHINGLE]) for start in starts)
