import gzip
import json

import pytest

from article_files import HEADLINE, PARAGRAPHS, page, saved
from newspath_engine.lab.evaluate.pages import evaluate_pages, overlap
from newspath_engine.lab.evaluate.wrapping import evaluate_wrapping

BODY = "\n\n".join(PARAGRAPHS)


def test_overlap_counts_runs_of_four_words():
    assert overlap("a b c d e", "a b c d") == pytest.approx((1 / 2, 1, 2 / 3))


def test_a_refused_page_scores_nothing(tmp_path):
    (folder := tmp_path / "pages" / "html").mkdir(parents=True)
    for name, html in {"story": page(), "blank": page(body="<div></div>")}.items():
        saved(folder, gzip.compress(html.encode()), f"{name}.html.gz")
    gold = json.dumps({name: {"articleBody": BODY} for name in ("story", "blank")})
    saved(folder.parent, gzip.compress(gold.encode()), "ground-truth.json.gz")
    table = evaluate_pages(tmp_path)
    assert table["Newspath"]["F1"] == "0.500"
    assert float(table["Newspath, headline left in"]["F1"]) < 0.5


def test_wrapping_is_measured_beside_its_baseline(tmp_path):
    (folder := tmp_path / "wikinews").mkdir()
    line = json.dumps({"title": HEADLINE, "text": BODY})
    saved(folder, gzip.compress(line.encode()), "wikinews_2019_2020.jsonl.gz")
    ours, baseline = evaluate_wrapping(tmp_path).values()
    assert ours["blank lines: same text"] == "100.0"
    assert baseline["no blank lines: same text"] == "0.0"
