from argparse import _SubParsersAction

from newspath.cli.commands import import_graph


def add_commands(commands: _SubParsersAction) -> None:
    graph = commands.add_parser("graph").add_subparsers(required=True)
    importing = graph.add_parser("import", description="Add a graph pack to the library.")
    importing.add_argument("folder", metavar="PATH", help="the pack's folder")
    importing.set_defaults(run=import_graph)
