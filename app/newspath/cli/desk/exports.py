"""Maps, reports and tables."""

from argparse import Namespace, _SubParsersAction

from newspath.cli.desk.shared import ARTICLE_HELP, command, facts_only, note, opened, say_edge, show
from newspath_engine import Library, Map


def add_commands(commands: _SubParsersAction) -> None:
    mapping = command(commands, "map", draw_map, lists=True)
    mapping.add_argument("names", nargs="+", metavar="ENTITY")
    mapping.add_argument("--in", dest="article", metavar="ARTICLE", help="only within this article")
    mapping.add_argument("--to", metavar="FILE", help="export it: .html, .pdf, .svg, .png, .csv or .graphml")
    facts_only(mapping)
    exporting = command(commands, "export", export)
    exporting.add_argument("file", metavar="FILE", help=".csv or .graphml; or .html, .pdf, .svg or .png")
    exporting.add_argument("--article", metavar="ARTICLE", help=ARTICLE_HELP)
    facts_only(exporting)


def draw_map(library: Library, options: Namespace) -> None:
    """Show or export the small map that joins several entities."""

    def say_map(found: Map) -> None:
        for edge in found.edges:
            say_edge(edge)

    analysis = opened(library, options.article) if options.article else None
    found = library.maps.joining(options.names, analysis, options.guesses)
    for node in found.unconnected:
        note(f"{node.label} has no meaningful connection to the others.")
    if options.to:
        library.exports.map(found, options.to)
    else:
        show(options, [found], say_map, "")


def export(library: Library, options: Namespace) -> None:
    """Export all the library's edges as a table, or one article as a report, picture or table."""
    if options.article:
        library.exports.article(opened(library, options.article), options.file, options.guesses)
    else:
        library.exports.edges(options.file, options.guesses)
