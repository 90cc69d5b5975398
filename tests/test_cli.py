import json
import os
import subprocess
import sys

import pytest

from helpers import UNKNOWNS, dump, write_pack
from newspath.cli import main
from newspath_engine import Library
from newspath_resources import FIRST_SAMPLE


@pytest.fixture
def run(capsys, monkeypatch, models):
    monkeypatch.setattr(Library, "models", models)  # the real ones, loaded once for all tests

    def command(*arguments):
        status = main([str(argument) for argument in arguments])
        return status, *capsys.readouterr()

    return command


@pytest.fixture
def story(tmp_path):
    path = tmp_path / "story.txt"
    path.write_text(UNKNOWNS)
    return path


def test_the_real_program_prints_a_path_even_in_an_ascii_locale():
    command = [sys.executable, "-m", "newspath", "path", FIRST_SAMPLE, "Craig", "Q282033"]
    done = subprocess.run(
        command, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "ascii"}, check=True
    )
    assert done.stdout.decode().startswith("Daniel Craig → Casino Royale → Martin Campbell  (")


def test_link_lists_entities_and_stores_no_article(run, story):
    status, out, _ = run("link", story)
    assert status == 0 and "\tPER\tOsric Pellandine\tnot in the graph\n" in out
    reply = json.loads(run("link", story, "--json")[1])
    assert reply["text"] == UNKNOWNS and reply["title"]
    assert [reply["text"][m["start"] : m["end"]] for m in reply["mentions"]][:2] == [
        "Tilda Varnhagen",
        "Quillmere Logistics",
    ]
    with Library() as library:
        assert library.articles() == []


def test_path_as_json_keeps_to_top(run):
    (answer,) = json.loads(run("path", FIRST_SAMPLE, "Eva Green", "Judi Dench", "--json", "--top", 1)[1])[
        "answers"
    ]
    (path,) = answer["paths"]
    assert answer["pair"] == ["Eva Green", "Judi Dench"] and path["labels"][1] == "Casino Royale"


def test_batch_answers_in_order_and_puts_each_error_in_its_own_place(run, tmp_path):
    text = "Ana Roe founded Delmar."
    mentions = [
        {"start": 0, "end": 7, "entity": "x1", "type": "PER"},
        {"start": 16, "end": 22, "entity": "x2"},
    ]
    good = {
        "id": "a1",
        "text": text,
        "mentions": mentions,
        "pairs": [["Ana Roe", "Nobody"], ["x1"], ["Ana Roe", "x2"]],
    }
    bad = [
        [],
        {"id": 1},
        {"id": 2, "text": " "},
        {"id": 3, "text": text, "pairs": "x"},
        {"id": 4, "text": text, "mentions": [{"start": 0, "end": 99, "entity": "x"}]},
        {"id": 5, "text": text, "mentions": [{"start": "0", "end": 3, "entity": "x"}]},
        {"id": 6, "text": text, "mentions": [{"start": 0, "end": 3, "entity": "x", "type": "CAT"}]},
    ]
    lines = [json.dumps(request).encode() for request in (good, *bad)]
    requests = tmp_path / "requests.jsonl"
    requests.write_bytes(b"\xef\xbb\xbf" + b"\r\n".join([*lines, b"", b"{oops", b"\xff", lines[0]]))

    status, out, _ = run("batch", requests)
    first, *refused, last = map(json.loads, out.splitlines())
    assert status == 0 and [reply["id"] for reply in refused] == [None, 1, 2, 3, 4, 5, 6, None, None]
    assert all(set(reply) == {"id", "error"} for reply in refused)
    for reply in (first, last):
        unknown, malformed, answer = reply["answers"]
        assert "Nobody" in unknown["error"] and "two names" in malformed["error"]
        (hop,) = answer["paths"][0]["hops"]
        assert hop == {
            "head": "x2",
            "relation": "P112",
            "tail": "x1",
            "label": "founded by",
            "origin": "text",
            "status": "asserted",
            "confidence": pytest.approx(0.85, abs=0.15),
            "evidence": [[0, 23]],
        }


def test_library_may_be_named_before_or_after_the_command(run, tmp_path):
    pack = write_pack(tmp_path / "pack", [("a", "A", ""), ("b", "B", "")], [("a", "P26", "b")])
    chosen = tmp_path / "chosen.sqlite"
    assert (
        run("--library", chosen, "graph", "import", pack)[1] == "Imported 2 entities and 1 facts from pack.\n"
    )
    assert "nothing changed" in run("graph", "import", pack, "--library", chosen)[1]
    assert not (tmp_path / "default.sqlite").exists()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["link", "missing.txt"], "missing.txt"),
        (["batch", "missing.jsonl"], "missing.jsonl"),
        (["path", "story.txt", "Tilda Varnhagen", "Nobody"], "No name 'Nobody'"),
        (["path", "story.txt", "Tilda Varnhagen", "Varnhagen", "--json"], "Both names"),
        (["graph", "import", "."], "no entities.tsv"),
        (["lab", "evaluate", "paths", "--data", "."], "test.jsonl.gz"),
    ],
)
def test_a_refusal_is_one_sentence_and_changes_nothing(run, story, monkeypatch, arguments, cause):
    monkeypatch.chdir(story.parent)
    Library().close()
    before = dump("default.sqlite")
    status, out, err = run(*arguments)
    assert (status, out) == (1, "") and cause in err and err.count("\n") == 1
    assert dump("default.sqlite") == before
