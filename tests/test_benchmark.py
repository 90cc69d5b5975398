import json
import shutil

import pytest

from newspath.cli import main
from newspath_engine.lab.benchmark.references import References
from newspath_engine.models.device import CPU
from newspath_resources import STARTER_GRAPH


def test_the_references_read_past_their_first_window():
    references, text = References(CPU), "It rained all day. " * 110 + "Angela Merkel spoke."
    assert references.find_names(text)[-1]["word"] == "Angela Merkel"
    assert len(references.encode(text)) == 2


def test_the_benchmark_sets_each_time_against_its_reference(tmp_path, capsys):
    shutil.copytree(STARTER_GRAPH, tmp_path / "graph")
    (tmp_path / "wikinews").mkdir()
    stories = [{"title": "A deal", "text": f"Ana Roe sold Delmar to {buyer}."} for buyer in ("Sony", "Ford")]
    (tmp_path / "wikinews" / "stories.jsonl").write_text("\n".join(map(json.dumps, stories)))
    assert (
        main(["lab", "benchmark", "--data", str(tmp_path), "--work", str(tmp_path), "--articles", "2"]) == 0
    )
    rows = {
        row[0]: row[1:] for line in capsys.readouterr().out.splitlines() if (row := line[2:-2].split(" | "))
    }
    assert {"a click, median", "longest freeze: import", "peak memory over 2 articles"} < rows.keys()
    for name in ("link and read an article", "window with the text on screen"):
        ours, theirs = (float(cell.split()[-2].replace(",", "")) for cell in rows[name][:2])
        assert float(rows[name][2]) == pytest.approx(ours / theirs, rel=0.1)
