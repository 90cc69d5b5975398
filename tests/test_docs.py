import json
import re
from pathlib import Path

from newspath_engine import Library
from newspath_engine.library.requests import answer_line

COMMANDS = (Path(__file__).parent.parent / "docs" / "commands.md").read_text("utf-8")


def example(language):
    return re.search(rf"```{language}\n(.*?)```", COMMANDS, re.S)[1]


def test_the_python_example_runs(tmp_path, monkeypatch, capsys, models):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(Library, "models", models)
    exec(example("python"), {})
    assert capsys.readouterr().out == "['founded by']\n"


def test_the_batch_example_gets_a_reply_whose_every_field_is_documented(library):
    reply = answer_line(library, example("json"))
    assert reply["answers"][0]["paths"]
    assert [
        field for field in re.findall(r'"(\w+)":', json.dumps(reply)) if f"`{field}`" not in COMMANDS
    ] == []
