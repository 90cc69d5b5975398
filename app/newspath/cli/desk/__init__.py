"""The commands for a library of many articles (docs/commands.md)."""

from argparse import _SubParsersAction

from newspath.cli.desk import articles, corrections, exports, review, search


def add_commands(commands: _SubParsersAction) -> None:
    for module in (articles, corrections, review, search, exports):
        module.add_commands(commands)
