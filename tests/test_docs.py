"""Runs every fenced block of the manual, a page at a time and in order. A block is one of these:

sh, or no language   commands
console              commands after "$ ", each with any output that is shown; "…" stands for anything
python               a script, which `text output` may follow
LANGUAGE FILE.ext    a file for a later command on the page
text passage         a training passage
text diagram         a drawing, as is `mermaid`

Commands too slow to run here must be accepted by the real parser, or be run by one of the project's scripts.
"""

import random
import re
import shlex
import shutil
from pathlib import Path

import pytest

from manual import PAGES, ROOT, Page, commands, parse, parser_for
from newspath.cli import main
from newspath_engine import Library
from newspath_engine.lab.data.passages import Passages
from newspath_engine.lab.loopback import serving
from newspath_resources import FIRST_SAMPLE
from wikimedia import wikimedia_for

BACKUP_ID = re.compile(r"\d{8}-\d{6}")
FEED = b"""<rss version="2.0"><channel><title>Wire</title><item><title>Port reopens</title>
<description>The port of Rotterdam reopened on Monday.</description></item></channel></rss>"""
SCRIPTS = "\n".join(
    path.read_text("utf-8", "replace")
    for folder in ("packaging", ".ci", ".github")
    for path in (ROOT / folder).rglob("*")
    if path.is_file() and path.suffix in ("", ".sh", ".py", ".yml")
)


def plain(output):
    """Without what changes from run to run, or with the models' precision."""
    return " ".join(re.sub(r"\d+%", "0%", BACKUP_ID.sub("ID", output)).split())


def check_output(shown, printed):
    pattern = ".*".join(re.escape(piece.strip()) for piece in plain(shown).split("…"))
    assert re.fullmatch(pattern, plain(printed)), f"The page shows\n{shown}\nbut the output is\n{printed}"


def check_scripted(words):
    """One of our scripts with options that it has, or a program that one of them runs."""
    words = words[1:] if words[0] in ("sudo", "python", "python3") else words
    if words[0] != "./start" and (script := ROOT / words[0]).is_file():
        options = [word for word in words if word.startswith("--")]
        assert [option for option in options if option not in script.read_text("utf-8")] == []
    else:
        program = " ".join([words[0], *(word for word in words[1:2] if word.isalpha())])
        assert re.search(rf"(?<![\w-]){re.escape(program)}\b", SCRIPTS), f"No script runs {program}"


class Follower:
    def __init__(self, capsys, web):
        self.capsys, self.web = capsys, web
        self.printed, self.unused_files = "", set()

    def follow(self, page):
        for block in page.blocks:
            match block.language, block.role:
                case "sh" | "" | "console", "":
                    self._shell(block)
                case "python", "":
                    exec(compile(block.text, page.name, "exec"), {})
                    self.printed = self.capsys.readouterr().out
                case "text", "output":
                    check_output(block.text, self.printed)
                case "text", "passage":
                    lines = block.text.splitlines()
                    (document,) = Passages(ROOT / "training").draw([lines], random.Random(0))
                    assert len(document.hops) == len(lines) - 1
                case ("text", "diagram") | ("mermaid", ""):
                    pass
                case _, name if "." in name:
                    Path(name).write_text(block.text, "utf-8")
                    self.unused_files.add(name)
                case _:
                    raise AssertionError(f"Nothing runs this block:\n{block.text}")
        assert not self.unused_files, "No command reads these"

    def _shell(self, block):
        text = block.text.replace("\\\n", "")
        steps = re.split(r"^\$ ", text, flags=re.M)[1:] if block.language == "console" else text.splitlines()
        assert steps, f"Nothing runs this block:\n{text}"
        for line, _, shown in (step.partition("\n") for step in steps):
            self.printed, earlier = "", self.printed
            line = line.replace("https://example.org", self.web)
            if listed := BACKUP_ID.search(earlier):
                line = BACKUP_ID.sub(listed[0], line)
            if words := shlex.split(line, comments=True):
                self._command(words)
            if shown.strip():
                check_output(shown, self.printed)

    def _command(self, words):
        program, *arguments = words
        if program not in ("newspath", "./start") or arguments in (["test"], ["setup"]):
            check_scripted(words)
        elif (name := tuple(parser_for(arguments)[1][:1])) == ("lab",) or name not in commands():
            parse(arguments)  # The window is followed in test_window_manual.py.
        else:
            status, printed = main(arguments), self.capsys.readouterr()
            assert status == 0, f"{shlex.join(words)}: {printed.err}"
            self.printed = printed.out
            self.unused_files -= set(arguments)


@pytest.fixture
def follower(tmp_path, monkeypatch, capsys, models):
    """In a folder of its own, with local servers for example.org and Wikidata."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(Library, "models", models)
    Path("news").mkdir()
    shutil.copy(FIRST_SAMPLE, "news")
    library = Library()
    with wikimedia_for(library), serving(lambda request: request.reply(FEED)) as address:
        library.close()
        yield Follower(capsys, address.removesuffix("/w/api.php"))


@pytest.mark.parametrize("name", [name for name, page in PAGES.items() if page.blocks])
def test_every_example_runs(follower, name):
    follower.follow(PAGES[name])


@pytest.mark.parametrize(
    ("block", "complaint"),
    [
        ("ruby\nputs 1", "Nothing runs"),
        ("csv unread.csv\na,b,c", "No command reads"),
        ("sh\nnewspath show nothing", "newspath show nothing"),
        ("sh\nnewspath lab train tagger --data DATA --fast", "--fast"),
        ("sh\nmake install", "No script runs"),
        ("sh\npackaging/check_install.sh --hastily", "--hastily"),
        ("console\n$ newspath graph look-up off\nLook-up is on…", "The page shows"),
    ],
)
def test_a_wrong_example_is_caught(follower, block, complaint):
    with pytest.raises(AssertionError, match=complaint):
        follower.follow(Page("wrong.md", f"```{block}\n```\n"))
