"""What the desk's commands have in common."""

import json
import re
import sys
from argparse import ArgumentParser, Namespace, _SubParsersAction
from collections.abc import Callable, Iterable
from dataclasses import asdict
from hashlib import sha256
from typing import Any, TypeVar

from newspath_engine import Analysis, ArticleEntry, Citation, Edge, Library, NewspathError, Page, Route
from newspath_engine.library.exporting.report import statement
from newspath_engine.library.web.phrases import standing_of

Item = TypeVar("Item")
ARTICLE_HELP = "the start of its id, or words from its title"
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def command(
    commands: _SubParsersAction, name: str, run: Callable[[Library, Namespace], None], lists: bool = False
) -> ArgumentParser:
    """The function's docstring is the command's help."""

    def with_library(options: Namespace) -> None:
        with Library(options.library) as library:
            run(library, options)

    parser: ArgumentParser = commands.add_parser(name, description=run.__doc__, help=run.__doc__)
    parser.set_defaults(run=with_library)
    if lists:
        parser.add_argument("--json", action="store_true", help="print one JSON object a line")
    return parser


def paged(parser: ArgumentParser, limit: int | None = 50) -> None:
    parser.add_argument("--limit", type=int, default=limit, metavar="N", help=f"default: {limit or 'all'}")
    parser.add_argument("--offset", type=int, default=0, metavar="N", help="skip the first N")


def facts_only(parser: ArgumentParser) -> None:
    parser.add_argument("--facts", dest="guesses", action="store_false", help="leave out unconfirmed edges")


def say(*cells: object, indent: int = 0) -> None:
    """An article's words must neither break the columns nor steer the terminal."""
    print(" " * indent + "\t".join(_CONTROLS.sub(" ", str(cell)) for cell in cells), flush=True)


def note(message: str) -> None:
    print(_CONTROLS.sub(" ", message), file=sys.stderr)


def show(
    options: Namespace,
    items: Iterable[Item],
    as_text: Callable[[Item], None],
    empty: str,
    **extra: Callable[[Item], Any],
) -> None:
    """`extra` adds fields to the JSON."""
    shown = 0
    for item in items:
        shown += 1
        if options.json:
            fields = asdict(item) | {name: field(item) for name, field in extra.items()}  # type: ignore[call-overload]
            print(json.dumps(fields, ensure_ascii=False))
        else:
            as_text(item)
    if isinstance(items, Page) and shown < items.total:
        note(f"{shown} of {items.total} shown; --limit and --offset give the rest.")
    elif not shown:
        note(empty)


def handle(*parts: object) -> str:
    """A short name for a listed item that stays the same as the list changes."""
    return sha256(repr(parts).encode()).hexdigest()[:10]


def by_handle(items: Iterable[Item], handle_of: Callable[[Item], str], wanted: list[str]) -> list[Item]:
    listed = {handle_of(item): item for item in items}
    if missing := [name for name in wanted if name not in listed]:
        raise NewspathError(f"Nothing in the list has the id '{missing[0]}'.")
    return [listed[name] for name in dict.fromkeys(wanted)]


def opened(library: Library, article: str) -> Analysis:
    return library.open(library.holdings.find(article).id)


def say_article(entry: ArticleEntry) -> None:
    say(entry.id[:12], entry.published or "undated", entry.publisher, entry.title)


def say_citation(citation: Citation, indent: int, preface: str = "") -> None:
    entry = citation.article
    where = ", ".join(filter(None, (entry.title, entry.publisher, entry.published, entry.id[:12])))
    copies = f" and {citation.copies} more of the same story" if citation.copies else ""
    quote = f"“{citation.quote}”" if citation.quote else "No sentence"
    say(f"{preface}{quote} ({where}{copies})", indent=indent)
    if citation.note:
        say(f"Note: {citation.note}", indent=indent)


def say_sentences(edge: Edge, indent: int) -> None:
    for citation in edge.support:
        say_citation(citation, indent)
    for citation in edge.against:
        say_citation(citation, indent, "Against: ")
    for citation in edge.rejected:
        say_citation(citation, indent, "Rejected: ")
    if edge.denied_by:
        say(f"Against: denied by {edge.denied_by}", indent=indent)


def say_edge(edge: Edge, indent: int = 0) -> None:
    source = f": {edge.hop.source}" if edge.hop.origin == "graph" else ""
    say(f"{statement(edge)}  [{standing_of(edge.hop)}{source}]", indent=indent)
    say_sentences(edge, indent + 4)


def say_route(route: Route, indent: int = 0) -> None:
    say(" → ".join(route.labels) + ("" if route.is_fact else "  (not established)"), indent=indent)
    for edge in route.edges:
        say_edge(edge, indent + 2)
