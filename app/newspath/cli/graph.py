"""`newspath graph`: the library's sources, and look-up."""

import getpass
import json
import sys
from argparse import ArgumentParser, Namespace, _SubParsersAction
from collections.abc import Callable
from dataclasses import asdict

from newspath.cli.commands import progress_bar
from newspath.wording import LOOK_UP_NOTICE, source_fields
from newspath_engine import Library, NewspathError, read_article

_SETTINGS = ("contact", "requests_per_minute", "wikidata_api", "wikipedia_api")


def add_commands(commands: _SubParsersAction) -> None:
    for name in ("link", "path", "batch"):
        commands.choices[name].add_argument(
            "--look-up", action="store_true", help="send the names to the services that are turned on"
        )
    actions = commands.add_parser("graph", description="Manage the graph's sources.").add_subparsers(
        required=True
    )

    def action(name: str, run: Callable[[Library, Namespace], None], description: str) -> ArgumentParser:
        def in_library(options: Namespace) -> None:
            with Library(options.library) as library:
                run(library, options)

        parser = actions.add_parser(name, description=description, help=description)
        parser.set_defaults(run=in_library)
        return parser

    importing = action("import", _import, "Add a pack, an RDF file, a Wikidata dump or a table.")
    importing.add_argument("path", metavar="PATH")
    importing.add_argument("--min-sitelinks", type=int, metavar="N", help="leave out a dump's obscurer items")
    importing.add_argument("--replace", action="store_true", help="take the place of the source of this name")

    endpoint = action("endpoint", _endpoint, "Look names up on a SPARQL endpoint.")
    endpoint.add_argument("address", metavar="URL|dbpedia")
    signing = endpoint.add_mutually_exclusive_group()
    signing.add_argument("--user", default="", help="sign in; asks for the password")
    signing.add_argument("--token", action="store_true", help="asks for a bearer token")
    for parser in (importing, endpoint):
        parser.add_argument("--name", default="", help="what to call the source")

    action("list", _list, "List the sources.").add_argument("--json", action="store_true")
    action("remove", _remove, "Remove a source.").add_argument(
        "source", metavar="SOURCE", help="its name or number"
    )

    export = action("export", _export, "Write a pack, or the confirmed edges as RDF.")
    export.add_argument(
        "path", metavar="PATH", help="a folder for a pack, or a .ttl, .nt, .rdf or .jsonld file"
    )
    export.add_argument("--by", default="", metavar="NAME", help="your name (default: your login)")
    export.add_argument("--source", action="append", help="put only this source in the pack; may be repeated")
    export.add_argument("--include-private", action="store_true", help="with private articles' sentences")
    export.add_argument("--overwrite", action="store_true", help="replace an existing RDF file")
    for parser in (importing, endpoint, export):
        parser.add_argument("--licence", "--license", default="", help="the terms of use to record")

    look_up = action("look-up", _look_up, "Turn look-up on or off, or show its settings.")
    look_up.add_argument("switch", nargs="?", choices=("on", "off"))
    look_up.add_argument("--source", help="which service (default: on for Wikidata, off for all)")
    look_up.add_argument("--contact", help="your email or web address, for Wikimedia's higher rate limit")
    look_up.add_argument("--requests-per-minute", type=int, metavar="N")
    look_up.add_argument("--wikidata-api", metavar="URL")
    look_up.add_argument("--wikipedia-api", metavar="URL")

    refresh = action("refresh", _refresh, "Fetch an entity's facts anew.")
    refresh.add_argument("file", metavar="FILE", help="an article that names it")
    refresh.add_argument("entity", metavar="NAME", help="a name as in the text, or an id")
    refresh.add_argument("--look-up", action="store_true", help="send its id even from a private article")


def _import(library: Library, options: Namespace) -> None:
    chosen = {name: getattr(options, name) for name in ("name", "licence", "min_sitelinks", "replace")}
    with progress_bar("Importing") as progress:
        report = library.sources.add(options.path, progress, **chosen)
    for line in (*(f"Line {number}: {cause}." for number, cause in report.bad_lines), *report.notes):
        print(line, file=sys.stderr)
    print(report)


def _endpoint(library: Library, options: Namespace) -> None:
    secret = ""
    if options.user or options.token:
        # Never an argument, which the shell's history and other users would see.
        prompt = "Token: " if options.token else "Password: "
        secret = getpass.getpass(prompt) if sys.stdin.isatty() else sys.stdin.readline().rstrip("\r\n")
        if not secret:
            raise NewspathError("No password or token was given.")
    source = library.sources.add_endpoint(
        options.address, name=options.name, licence=options.licence, user=options.user, secret=secret
    )
    print(f"Added {source.name}. {LOOK_UP_NOTICE}")


def _list(library: Library, options: Namespace) -> None:
    sources = library.sources.all()
    if options.json:
        print(json.dumps([asdict(source) for source in sources], ensure_ascii=False))
        return
    for source in sources:
        print(source.id, *source_fields(source), sep="\t")


def _remove(library: Library, options: Namespace) -> None:
    with progress_bar("Removing") as progress:
        source = library.sources.remove(options.source, progress)
    print(f"Removed {source.name}.")


def _export(library: Library, options: Namespace) -> None:
    chosen = {name: getattr(options, name) for name in ("by", "licence", "include_private", "overwrite")}
    with progress_bar("Exporting") as progress:
        report = library.sources.export(options.path, progress, sources=options.source, **chosen)
    print(report)


def _look_up(library: Library, options: Namespace) -> None:
    look_up = library.look_up
    source = library.sources.get(options.source) if options.source else None
    if changes := {name: value for name in _SETTINGS if (value := getattr(options, name)) is not None}:
        look_up.configure(**changes)
    if options.switch and source:
        library.sources.turn(source.id, options.switch == "on")
    elif options.switch:
        look_up.choose("wikidata" if options.switch == "on" else "offline")
    services = ", ".join(service.name for service in look_up.services())
    print(f"Look-up is on for {services}. {LOOK_UP_NOTICE}" if services else "Look-up is off.")
    if not options.switch:
        for name, value in (
            asdict(look_up.settings) | {"requests_per_minute": look_up.settings.rate}
        ).items():
            print(name.replace("_", "-"), value, sep="\t")


def _refresh(library: Library, options: Namespace) -> None:
    analysis = library.analyse(read_article(options.file))
    with progress_bar("Refreshing") as progress:
        report = library.look_up.refresh(analysis, options.entity, progress, even_private=options.look_up)
    if report.reason:
        raise NewspathError(report.reason)
    print(f"Refreshed {analysis.labels[analysis.entity_named(options.entity)]}.")
