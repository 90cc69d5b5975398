import json
import shlex
from pathlib import Path

import pytest

from desk_helpers import keep, without_models
from helpers import UNKNOWNS
from newspath.cli import main
from newspath_engine import Library

desk = pytest.fixture(without_models)


@pytest.fixture
def newspath(desk, capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)

    def run(line, status=0):
        assert main(["--library", str(desk.path), *shlex.split(line)]) == status, capsys.readouterr().err
        printed = capsys.readouterr()
        return printed.err if status else printed.out

    return run


def test_add_reports_a_bad_file_and_adds_the_rest(newspath, monkeypatch, models):
    monkeypatch.setattr(Library, "models", models)
    Path("a.txt").write_text(UNKNOWNS)
    assert "missing.txt does not exist" in newspath("add missing.txt a.txt", status=1)
    assert "duplicate" in newspath("add a.txt")
    assert json.loads(newspath("list --json"))["title"].startswith("Tilda")


def test_a_session_at_the_desk(desk, newspath):
    keep(
        desk,
        "Suit\n\n[Daniel Craig] founded [Delmar]. [Delmar] sued [Norvane].",
        ("Delmar", "P112", "Daniel Craig"),
        ("Delmar", "sued", "Norvane"),
    )
    ids = [json.loads(line)["id"] for line in newspath("review --json").splitlines()]
    newspath(f"judge confirmed {' '.join(ids)} --note Checked")
    assert newspath("review") == ""
    assert newspath("check Delmar sued Norvane").startswith("Established")
    assert newspath("connect Norvane 'Martin Campbell' --facts").startswith(
        "Norvane → Delmar → Daniel Craig →"
    )
    assert "Suit" in newspath("search --from 'Martin Campbell' --via director --via 'cast member'")
    newspath("correct hop suit Delmar Norvane --reverse")
    assert newspath("check Delmar sued Norvane").startswith("Nothing is known")
    assert newspath("undo") == "Undone: Change an edge\n"
    assert newspath("history").count("Checked") == 2
    newspath("correct relink suit Norvane 'Rachel Weisz'")
    assert "Delmar sued Rachel Weisz" in newspath("entity 'Rachel Weisz'")
    newspath("map Delmar 'Rachel Weisz' 'Martin Campbell' --to map.html")
    assert "How Delmar, Rachel Weisz and Martin Campbell connect" in Path("map.html").read_text("utf-8")
    assert "--yes" in newspath("erase suit", status=1)
    newspath("delete suit")
    assert (newspath("search sued"), newspath("list --deleted").count("Suit")) == ("", 1)
    newspath("erase suit --yes")
    assert "nothing to undo" in newspath("undo", status=1)
