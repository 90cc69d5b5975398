"""Searching the library, and asking it about entities."""

from argparse import Namespace, _SubParsersAction

from newspath.cli.desk.shared import (
    command,
    facts_only,
    note,
    opened,
    paged,
    say,
    say_article,
    say_edge,
    say_route,
    say_sentences,
    show,
)
from newspath_engine import ClaimCheck, EntityPage, Hit, Library, NewspathError, Query, Route
from newspath_engine.library.web.phrases import clause

_ANSWERS = {
    "fact": "Established",
    "inferred": "Inferred from the text, not confirmed",
    "claimed": "Only claimed",
    "disputed": "Disputed",
    "denied": "Denied",
    "false": "You marked this as false",
    "unknown": "Nothing is known",
}


def add_commands(commands: _SubParsersAction) -> None:
    searching = command(commands, "search", search, lists=True)
    searching.add_argument("words", nargs="*", metavar="WORD", help="an argument with spaces is a phrase")
    searching.add_argument("--entity", action="append", default=[], help="a name or id; may be repeated")
    searching.add_argument("--from", dest="anchor", metavar="ENTITY", help="where a pattern starts")
    searching.add_argument("--via", action="append", default=[], metavar="RELATION", help="its next step")
    searching.add_argument("--steps", action="store_true", help="list the steps that could come next")
    for name in ("--since", "--until"):
        searching.add_argument(name, default="", metavar="YYYY-MM-DD")
    searching.add_argument("--publisher", default="")
    searching.add_argument("--save", metavar="NAME", help="keep it, to see what is new later")
    facts_only(searching)
    paged(searching)
    saving = command(commands, "saved", saved, lists=True)
    saving.add_argument("name", nargs="?", metavar="NAME", help="show what is new, and mark it as seen")
    saving.add_argument("--forget", action="store_true")
    about = command(commands, "entity", entity, lists=True)
    about.add_argument("name", metavar="ENTITY")
    about.add_argument("--in", dest="article", metavar="ARTICLE", help="its strongest connections there")
    about.add_argument("--watch", action="store_true", help="add it to the saved searches")
    paged(about)
    connecting = command(commands, "connect", connect, lists=True)
    connecting.add_argument("first", metavar="A")
    connecting.add_argument("second", metavar="B")
    connecting.add_argument("--top", type=int, default=3, metavar="K")
    connecting.add_argument("--sentence", action="store_true", help="print each as a sentence with sources")
    facts_only(connecting)
    checking = command(commands, "check", check, lists=True)
    for name in ("head", "relation", "tail"):
        checking.add_argument(name, metavar=name.upper())


def search(library: Library, options: Namespace) -> None:
    """Find articles by their words, their entities, or a path to one of those."""
    if (options.via or options.steps) and not options.anchor:
        raise NewspathError("A pattern needs an entity to start from; give --from.")
    patterns = library.search.patterns
    pattern = patterns.parse(options.anchor, options.via, options.guesses) if options.anchor else None
    if pattern and options.steps:
        choices = patterns.next_steps(pattern, guesses=options.guesses)
        show(options, choices, lambda c: say(c.phrase, c.reached, ", ".join(c.examples)), "No step leads on.")
        return
    text = " ".join(f'"{word}"' if " " in word and '"' not in word else word for word in options.words)
    query = Query(
        text, tuple(options.entity), pattern, options.guesses, options.since, options.until, options.publisher
    )
    hits = library.search.find(query, options.offset, options.limit)
    if options.save:
        library.search.save(options.save, query)
    if pattern:
        note(f"Articles that mention {patterns.describe(pattern)}:")
    show(options, hits, _say_hit, "No article matches.", is_guess=lambda hit: hit.is_guess)


def saved(library: Library, options: Namespace) -> None:
    """List the saved searches and watched entities, each with its number of new articles."""
    if options.forget:
        library.search.forget(options.name or "")
    elif options.name:
        news = library.search.find(library.search.visit(options.name).news, limit=None)
        show(options, news, _say_hit, "Nothing new.", is_guess=lambda hit: hit.is_guess)
    else:
        show(options, library.search.saved(), lambda s: say(s.name, f"{s.new} new"), "No saved searches.")


def entity(library: Library, options: Namespace) -> None:
    """Show an entity's articles by date, and its confirmed edges."""

    def say_page(page: EntityPage) -> None:
        say(page.entity.id, page.entity.label, page.entity.description, f"articles: {page.articles.total}")
        for entry in page.articles:
            say_article(entry)
        for edge in page.confirmed:
            say_edge(edge)

    analysis = opened(library, options.article) if options.article else None
    name = analysis.entity_named(options.name) if analysis else options.name
    if options.watch:
        library.search.watch(name)
    if analysis:
        show(options, library.maps.strongest(analysis, name), say_edge, "It has no connections there.")
    else:
        show(options, [library.entities.page(name, options.offset, options.limit)], say_page, "")


def connect(library: Library, options: Namespace) -> None:
    """Show how two entities connect across the whole library."""

    def say_sentence(route: Route) -> None:
        for line in library.exports.sentence(route).splitlines():
            say(line)

    routes = library.connections.between(options.first, options.second, options.top, options.guesses)
    as_text = say_sentence if options.sentence else say_route
    show(options, routes, as_text, "No meaningful connection in the library.", is_fact=lambda r: r.is_fact)


def check(library: Library, options: Namespace) -> None:
    """Check a claim: what supports it, what denies it, or that nothing is known."""

    def say_check(found: ClaimCheck) -> None:
        claim = found.claim
        say(f"{_ANSWERS[found.answer]}: {clause(claim.hop, claim.head_label, claim.tail_label)}")
        if found.graph_source:
            say(f"In the graph: {found.graph_source}", indent=4)
        say_sentences(claim, 4)
        if found.related:
            say("Also between the two:")
        for edge in found.related:
            say_edge(edge, 2)

    show(options, [library.connections.check(options.head, options.relation, options.tail)], say_check, "")


def _say_hit(hit: Hit) -> None:
    say_article(hit.article)
    if hit.snippet:
        say(hit.snippet, indent=4)
    for route in hit.routes:
        say_route(route, 4)
