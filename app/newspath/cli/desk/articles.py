"""Bringing articles in, listing them and removing them."""

from argparse import Namespace, _SubParsersAction

from newspath.cli.desk.shared import ARTICLE_HELP, command, note, opened, paged, say, say_article, show
from newspath_engine import Library, NewspathError, Subscription
from newspath_engine.store.sql import page_of


def add_commands(commands: _SubParsersAction) -> None:
    adding = command(commands, "add", add, lists=True)
    adding.add_argument("sources", nargs="*", metavar="FILE|FOLDER|URL", help="articles or feeds")
    adding.add_argument("--retry", action="store_true", help="try the failed ones again")
    adding.add_argument("--cancel", action="store_true", help="first drop whatever is still waiting")
    following = command(commands, "feeds", feeds, lists=True)
    following.add_argument("--refresh", action="store_true", help="fetch them, and add what is new")
    following.add_argument("--remove", metavar="URL", help="stop following one")
    listing = command(commands, "list", list_articles, lists=True)
    listing.add_argument("--deleted", action="store_true", help="list the deleted articles")
    paged(listing, None)
    command(commands, "show", show_article).add_argument("article", metavar="ARTICLE", help=ARTICLE_HELP)
    for name, run in {"delete": delete, "restore": restore, "erase": erase, "reanalyse": reanalyse}.items():
        parser = command(commands, name, run)
        parser.add_argument("articles", nargs="+", metavar="ARTICLE", help=ARTICLE_HELP)
        if run is erase:
            parser.add_argument("--yes", action="store_true", help="confirm, since it cannot be undone")


def add(library: Library, options: Namespace) -> None:
    """Add files, folders, addresses and feeds, and whatever an earlier run left waiting."""
    if options.cancel:
        note(f"Dropped from the queue: {library.inbox.cancel()}.")
    if options.retry:
        library.inbox.retry()
    library.inbox.put(options.sources)
    _work(library, options)


def feeds(library: Library, options: Namespace) -> None:
    """List, refresh or remove the feeds that 'add' was given."""

    def say_feed(feed: Subscription) -> None:
        say(feed.address, feed.title, feed.refreshed, feed.trouble)

    if options.remove:
        library.feeds.remove(options.remove)
    if not options.refresh:
        show(options, library.feeds.all(), say_feed, "No feeds; follow one with 'newspath add URL'.")
        return
    troubles = [feed.trouble for feed in library.feeds.refresh() if feed.trouble]
    for trouble in troubles:
        note(trouble)
    _work(library, options)
    if troubles:
        raise NewspathError("Not every feed could be refreshed.")


def list_articles(library: Library, options: Namespace) -> None:
    """List the articles, the latest added first."""
    if options.deleted:
        deleted = page_of(library.holdings.deleted(), options.offset, options.limit)
        show(options, deleted, say_article, "No deleted articles.")
    else:
        held = library.articles(options.offset, options.limit)
        show(options, held, say_article, "No articles; bring some in with 'newspath add'.")


def show_article(library: Library, options: Namespace) -> None:
    """List a stored article's entities, with the offset of each mention."""
    analysis = opened(library, options.article)
    for entity, mentions in analysis.entities.items():
        say(entity, mentions[0].type, mentions[0].label, " ".join(str(m.start) for m in mentions))


def delete(library: Library, options: Namespace) -> None:
    """Delete articles, in a way that can be undone."""
    library.holdings.delete(_named(library, options, "Deleted"))


def restore(library: Library, options: Namespace) -> None:
    """Bring deleted articles back."""
    library.holdings.restore(_named(library, options, "Restored"))


def erase(library: Library, options: Namespace) -> None:
    """Erase articles for good, with their verdicts, from the library and its backups."""
    ids = _named(library, options, "Erasing" if options.yes else "Would erase")
    if not options.yes:
        raise NewspathError("Erasing cannot be undone; repeat the command with --yes.")
    library.holdings.erase(ids)


def reanalyse(library: Library, options: Namespace) -> None:
    """Link and read stored articles afresh, keeping verdicts and corrections."""
    for id_ in _named(library, options, "Reading"):
        library.reanalyse(id_)


def _named(library: Library, options: Namespace, verb: str) -> list[str]:
    found = [library.holdings.find(article) for article in options.articles]
    for entry in found:
        note(f"{verb} “{entry.title}”.")
    return [entry.id for entry in found]


def _work(library: Library, options: Namespace) -> None:
    failed = 0
    for done, item in enumerate(library.inbox.work(), 1):
        failed += item.state == "failed"
        if options.json or item.state != "failed":
            show(options, [item], lambda i: say(i.article[:12], i.state, i.title), "")
        note(f"[{done}/{done + library.inbox.progress().waiting}] {item.message or item.source}")
    library.inbox.clear(failed=False)
    if failed:
        raise NewspathError(f"{failed} could not be added; 'newspath add --retry' tries again.")
