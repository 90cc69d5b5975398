"""`newspath backup`. It never opens the library for use, so it also serves a damaged one."""

import json
import sys
from argparse import Namespace, _SubParsersAction

from newspath_engine import Backups
from newspath_engine.library.library import default_library_path
from newspath_engine.library.record.actions import counted


def add_commands(commands: _SubParsersAction) -> None:
    backup = commands.add_parser("backup", description="List, make and restore backups of the library.")
    backup.set_defaults(run=_list, json=False)
    actions = backup.add_subparsers()
    listing = actions.add_parser("list", help="the backups, newest first (the default)")
    listing.add_argument("--json", action="store_true", help="print one JSON object a line")
    actions.add_parser("make", help="make one now, which stays until you delete it").set_defaults(run=_make)
    restore = actions.add_parser("restore", help="go back to one; what it replaces is kept")
    restore.add_argument("backup", metavar="ID|FILE", help="an id from the list, or a copy of a library")
    restore.set_defaults(run=_restore)


def _backups(options: Namespace) -> Backups:
    return Backups(options.library or default_library_path())


def _list(options: Namespace) -> None:
    backups = _backups(options).all()
    for backup in backups:
        contents = backup.contents()
        if options.json:
            articles, verdicts = contents or (None, None)
            fields = {"id": backup.id, "made": backup.made.isoformat(), "kind": backup.kind}
            counts = {"size": backup.size, "articles": articles, "verdicts": verdicts}
            print(json.dumps(fields | counts | {"path": str(backup.path)}))
        else:
            held = ", ".join(map(counted, contents, ("article", "verdict"))) if contents else "damaged"
            when = f"{backup.made.astimezone():%Y-%m-%d %H:%M}"
            print(backup.id, when, backup.reason, held, f"{backup.size / 1e6:,.1f} MB", sep="\t")
    if not backups:
        print("The library has no backup yet.", file=sys.stderr)


def _make(options: Namespace) -> None:
    print(_backups(options).make().path)


def _restore(options: Namespace) -> None:
    replaced = _backups(options).restore(options.backup)
    print(f"Restored {options.backup}." + (f" What it replaced is backup {replaced.id}." if replaced else ""))
