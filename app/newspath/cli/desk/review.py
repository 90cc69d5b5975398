"""The review queue, verdicts, their history and undo."""

from argparse import Namespace, _SubParsersAction
from dataclasses import asdict

from newspath.cli.desk.corrections import hops_between
from newspath.cli.desk.shared import by_handle, command, handle, note, opened, paged, say, say_sentences, show
from newspath_engine import Action, Edge, Library, NewspathError, PastVerdict, ReviewItem
from newspath_engine.library.exporting.report import statement
from newspath_engine.library.record.verdicts import KINDS
from newspath_engine.library.web.phrases import standing_of


def add_commands(commands: _SubParsersAction) -> None:
    reviewing = command(commands, "review", review, lists=True)
    reviewing.add_argument("--unsure", action="store_true", help="list those marked unsure")
    reviewing.add_argument("--entity", default="", help="only this entity's edges")
    paged(reviewing, 20)
    judging = command(commands, "judge", judge)
    judging.add_argument("verdict", choices=KINDS)
    judging.add_argument("edges", nargs="+", metavar="ID", help="ids from 'review', or two names with --in")
    judging.add_argument("--in", dest="article", metavar="ARTICLE", help="judge in this article only")
    judging.add_argument("--note")
    listing = command(commands, "history", history, lists=True)
    listing.add_argument("--kind", choices=KINDS)
    choice = listing.add_mutually_exclusive_group()
    choice.add_argument("--actions", action="store_true", help="list the undo steps instead")
    choice.add_argument("--restore", type=int, metavar="N", help="make that verdict stand again")
    choice.add_argument("--withdraw", type=int, metavar="N", help="leave that verdict's edge unreviewed")
    paged(listing)
    command(commands, "undo", undo)
    command(commands, "redo", redo)


def review(library: Library, options: Namespace) -> None:
    """List the inferred edges that await a verdict, most useful first."""

    def say_item(item: ReviewItem) -> None:
        edge = library.review.evidence(item)
        say(_handle(item), statement(edge), standing_of(item.hop))
        for conflict in item.conflicts:
            say(f"! {conflict}", indent=4)
        say_sentences(edge, 4)

    def sentences(item: ReviewItem) -> dict[str, object]:
        return asdict(library.review.evidence(item))

    state = "unsure" if options.unsure else "open"
    queue = library.review.queue(options.offset, options.limit, state, options.entity)
    show(options, queue, say_item, "Nothing awaits review.", id=_handle, evidence=sentences)


def judge(library: Library, options: Namespace) -> None:
    """Give a verdict on one or more edges, as one undo step."""
    if not options.article:
        waiting = [
            hop
            for state in ("open", "unsure")
            for hop in library.review.queue(0, None, state, conflicts=False)
        ]
        library.review.judge(by_handle(waiting, _handle, options.edges), options.verdict, options.note)
        return
    if len(options.edges) != 2:
        raise NewspathError("With --in, give the two names that the edge joins.")
    analysis = opened(library, options.article)
    hop = min(hops_between(library, analysis, *options.edges), key=lambda hop: hop.origin == "graph")
    library.judge(analysis, hop, options.verdict, note=options.note)
    note(f"{options.verdict.capitalize()}: {statement(library.maps.cited(analysis, [hop])[0])}.")


def history(library: Library, options: Namespace) -> None:
    """List every verdict, newest first, or restore or withdraw one."""

    def say_verdict(past: PastVerdict) -> None:
        judged, verdict = past.edge, past.edge.verdict
        said = statement(Edge(judged.hop, judged.head_label, judged.tail_label))
        kind = verdict.kind if past.stands or verdict.kind == "cleared" else f"{verdict.kind} (replaced)"
        say(past.id, verdict.given, kind, said, verdict.article_title, verdict.note)

    def say_action(action: Action) -> None:
        say(action.done, action.description)

    if options.restore is not None:
        library.history.restore(options.restore)
    elif options.withdraw is not None:
        library.history.withdraw(options.withdraw)
    elif options.actions:
        show(options, library.history.actions(options.offset, options.limit), say_action, "Nothing done yet.")
    else:
        given = library.history.verdicts(options.kind, options.offset, options.limit)
        show(options, given, say_verdict, "No verdicts yet.")


def undo(library: Library, options: Namespace) -> None:
    """Take back the library's latest action."""
    _report(library.history.undo(), "undo")


def redo(library: Library, options: Namespace) -> None:
    """Do again what was last undone."""
    _report(library.history.redo(), "redo")


def _report(action: Action | None, verb: str) -> None:
    if action is None:
        raise NewspathError(f"There is nothing to {verb}.")
    say(f"{verb.capitalize()}ne: {action.description}")


def _handle(item: ReviewItem) -> str:
    return handle(item.hop.key, item.hop.status == "denied")
