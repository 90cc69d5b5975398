"""The `newspath` command."""

import argparse
import io
import os
import re
import sys
from collections.abc import Sequence
from typing import NoReturn

from newspath_engine.errors import NewspathError
from newspath_resources import FIRST_SAMPLE

_COMMAND = re.compile(r"[a-z][a-z-]*")


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{message[0].upper()}{message[1:]}; see '{self.prog} --help'.\n")


class _WindowParser(_Parser):
    def format_help(self) -> str:
        names = _command_parser(_Parser(add_help=False))[1]
        self.epilog = f"Without a window: newspath {', '.join(names)}. Each has its own --help."
        return super().format_help()


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> NoReturn:
        from importlib.metadata import version

        print(version("newspath"))
        parser.exit()


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    # Taken out first, so that it may stand anywhere on the line.
    common = _Parser(prog="newspath", add_help=False, allow_abbrev=False)
    common.add_argument("--library", metavar="FILE", help="the library to use (default: $NEWSPATH_LIBRARY)")
    options, rest = common.parse_known_args(arguments)
    parser = _window_parser(common)
    # The commands import the whole engine, which the window must not wait for.
    if rest and _COMMAND.fullmatch(rest[0]):
        commands, names = _command_parser(common)
        parser = commands if rest[0] in names else parser
    parser.parse_args(rest, options)
    try:
        options.run(options)
    except NewspathError as error:
        print(error, file=sys.stderr)
        return 1
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _open_window(options: argparse.Namespace) -> None:
    from newspath.desk import native

    native.load_before_qt()
    from newspath.launch import run_window  # The other commands must work where Qt cannot load.

    run_window(options.library, [*options.sources, *([str(FIRST_SAMPLE)] if options.sample else [])])


def _window_parser(common: argparse.ArgumentParser) -> argparse.ArgumentParser:
    parser = _WindowParser(
        prog="newspath",
        parents=[common],
        description="Click two names in a news article and see the chain of facts that connects them.",
    )
    parser.add_argument("sources", nargs="*", metavar="FILE|URL", help="articles to open")
    parser.add_argument("--sample", action="store_true", help="open a sample article")
    parser.add_argument("--version", action=_Version, nargs=0, help="print the version and exit")
    parser.set_defaults(run=_open_window)
    return parser


def _command_parser(common: argparse.ArgumentParser) -> tuple[argparse.ArgumentParser, list[str]]:
    from newspath.cli import backup, commands, desk, graph, lab, suggest

    parser = _Parser(prog="newspath", parents=[common])
    subcommands = parser.add_subparsers(required=True)

    link = subcommands.add_parser("link", description="List an article's entities.")
    path = subcommands.add_parser("path", description="Show how two entities connect in an article.")
    for command, run in ((link, commands.link), (path, commands.path)):
        command.add_argument("file", metavar="FILE", help="a text file, a saved page or a URL")
        command.add_argument("--json", action="store_true", help="print JSON")
        command.set_defaults(run=run)
    path.add_argument("first", metavar="A", help="a name as in the text, or an id")
    path.add_argument("second", metavar="B")
    path.add_argument("--weak", action="store_true", help="also list doubtful candidates")

    batch = subcommands.add_parser("batch", description="Answer one JSON request a line.")
    batch.add_argument("file", metavar="FILE.jsonl", help="the requests, or - for standard input")
    batch.set_defaults(run=commands.batch)
    for command in (path, batch):
        command.add_argument(
            "--top",
            type=int,
            choices=range(1, 17),
            default=3,
            metavar="K",
            help="paths a pair, up to 16 (default: 3)",
        )

    for module in (suggest, desk, graph, backup):
        module.add_commands(subcommands)
    lab.add_commands(subcommands.add_parser("lab", description="Train and measure the models."))
    return parser, list(subcommands.choices)
