"""The manual's links lead somewhere, and its tables agree with the commands, the API and the JSON."""

import inspect
import json
import re
from collections import defaultdict
from functools import reduce
from pathlib import Path

import pytest

from manual import PAGES, ROOT, code_in, commands, parser_for
from newspath_engine import articles
from newspath_engine.library.requests import answer_lines

EVERYWHERE = {"-h", "--json", "--limit", "--offset", "--facts"}


def options_in(text):
    return set(re.findall(r"--[a-z][a-z0-9-]*", text))


def command_in(words, known):
    return max((command for command in known if tuple(words[: len(command)]) == command), key=len, default=())


def anchors(page):
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in page.headings}


@pytest.mark.parametrize("page", PAGES.values(), ids=PAGES)
def test_links_and_pictures_resolve(page):
    for link in (link for link in page.links if "://" not in link):
        file, _, anchor = link.partition("#")
        target = page.path.parent / file if file else page.path
        assert target.exists(), link
        assert not anchor or anchor in anchors(PAGES[target.stem]), link


def test_every_page_and_picture_is_linked_to():
    linked = {Path(link.partition("#")[0]).name for page in PAGES.values() for link in page.links}
    assert {path.name for path in (ROOT / "docs").rglob("*.*")} - linked == set()


def test_the_pages_that_the_code_names_exist():
    sources = (path for folder in ("app", "engine") for path in (ROOT / folder).rglob("*.py"))
    named = {name for path in sources for name in re.findall(r"docs/([\w-]+)\.md", path.read_text("utf-8"))}
    assert named and named <= PAGES.keys()


def test_commands_in_the_running_text_exist_with_their_options():
    known, window = commands(), parser_for([])[0]
    spans = [span for page in PAGES.values() for span in page.code if span.startswith("newspath ")]
    assert spans
    for span in spans:
        words = parser_for(span.split()[1:])[1]
        command = command_in(words, known)
        parser, rest = known.get(command, window), words[len(command) :]
        assert options_in(span) <= {"--library", *parser._option_string_actions}, span
        if rest and re.fullmatch("[a-z][a-z-]*", rest[0]):
            assert any(rest[0] in (action.choices or ()) for action in parser._actions), span


def test_the_tables_of_commands_are_complete_and_right():
    known, documented = commands(), defaultdict(set)
    for row in PAGES["commands"].rows("Command"):
        for span in code_in(row[0].children):
            documented[command_in(span.split(), known)] |= options_in(span)
    real = {
        command: {name for action in parser._actions for name in action.option_strings[:1]} - EVERYWHERE
        for command, parser in known.items()
        if command[0] != "lab" and (parser.get_default("run") or not commands(parser))
    }
    assert documented == real


def test_the_tables_of_the_api_name_real_methods_and_parameters(library):
    page = PAGES["python"]
    listed = [(articles, row[0]) for row in page.rows("Function")]
    listed += [(library, row[0]) for row in page.rows("Method")]
    listed += [
        (reduce(getattr, row[0].content.strip("`").split("."), library), row[1])
        for row in page.rows("Attribute")
    ]
    assert len(listed) > 30
    for owner, cell in listed:
        for span in code_in(cell.children):
            name, bracket, parameters = span.partition("(")
            found = reduce(getattr, name.split("."), owner)
            if bracket:
                assert set(re.findall(r"\w+", parameters)) <= inspect.signature(found).parameters.keys(), span


def test_every_field_of_a_reply_is_documented(library):
    page = PAGES["commands"]
    (request,) = (block.text for block in page.blocks if block.role == "requests.jsonl")
    fields = set(re.findall(r'"(\w+)":', json.dumps(next(answer_lines(library, [request])))))
    assert "evidence" in fields and fields <= set(page.code)
