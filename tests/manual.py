"""The README and the pages under docs/, taken apart for the tests that hold them to the product."""

import argparse
import io
from contextlib import redirect_stderr
from dataclasses import dataclass
from pathlib import Path
from unittest.mock import patch

from markdown_it import MarkdownIt

from newspath.cli import main

ROOT = Path(__file__).parent.parent


@dataclass(frozen=True)
class Block:
    """A fenced block. Its opening line gives a language, and may go on to give a role or a file's name."""

    language: str
    role: str
    text: str


class Page:
    def __init__(self, name, text=None):
        self.name, self.path = name, ROOT / name
        self.text = text or self.path.read_text("utf-8")
        self.tokens = MarkdownIt().enable("table").parse(self.text)
        self.inline = [child for token in self.tokens for child in token.children or ()]

    @property
    def blocks(self):
        fences = (token for token in self.tokens if token.type in ("fence", "code_block"))
        return [Block(*fence.info.partition(" ")[::2], fence.content) for fence in fences]

    @property
    def code(self):
        return code_in(self.inline)

    @property
    def links(self):
        return [token.attrs.get("href") or token.attrs["src"] for token in self.inline if token.attrs]

    @property
    def headings(self):
        return [self.tokens[n + 1].content for n, t in enumerate(self.tokens) if t.type == "heading_open"]

    def rows(self, heading):
        """The rows of every table whose first column has this heading, as lists of cells."""
        tables = []
        for token in self.tokens:
            if token.type == "table_open":
                tables.append([])
            elif token.type == "tr_open":
                tables[-1].append([])
            elif token.type == "inline" and token.level == 4 and tables:
                tables[-1][-1].append(token)
        return [row for table in tables if table[0][0].content == heading for row in table[1:]]


def code_in(tokens):
    return [token.content for token in tokens if token.type == "code_inline"]


PAGES = {
    path.stem: Page(path.relative_to(ROOT).as_posix())
    for path in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
}


class _Parsed(Exception):
    pass


def parser_for(arguments):
    """The real parser that `newspath` would give these arguments to, and what is left for it."""

    def stop(parser, rest, _):
        raise _Parsed(parser, rest)

    try:
        with patch.object(argparse.ArgumentParser, "parse_args", stop):
            main(arguments)
    except _Parsed as parsed:
        return parsed.args
    raise AssertionError("newspath parsed nothing")


def parse(arguments):
    parser, rest = parser_for(arguments)
    try:
        with redirect_stderr(io.StringIO()) as complaint:
            parser.parse_args(rest)
    except SystemExit as end:
        assert end.code == 0, f"newspath {' '.join(arguments)}: {complaint.getvalue()}"


def commands(parser=None, words=()):
    """Each command's parser by its words, such as ("graph", "import")."""
    parser = parser or parser_for(["link"])[0]
    found = {words: parser} if words else {}
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for name, inner in action.choices.items():
                found |= commands(inner, (*words, name))
    return found
