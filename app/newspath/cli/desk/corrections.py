"""Correcting an article's names and edges, and merging entities."""

from argparse import Namespace, _SubParsersAction

from newspath.cli.desk.shared import ARTICLE_HELP, by_handle, command, handle, note, opened, paged, say, show
from newspath_engine import Analysis, Hop, Library, Mention, NewspathError, Proposal
from newspath_engine.articles.article import Span, occurrences, sentence_at
from newspath_engine.graph.entity_types import ENTITY_TYPES
from newspath_engine.inference.vocabulary import STATUSES


def add_commands(commands: _SubParsersAction) -> None:
    correct = commands.add_parser("correct", description="Correct a stored article. Each is one undo step.")
    kinds = correct.add_subparsers(required=True)
    parsers = {}
    for run, names in (
        (relink, "NAME ENTITY"),
        (remove, "NAME"),
        (split, "NAME"),
        (make, "NAME"),
        (describe, "NAME"),
        (edge, "HEAD RELATION TAIL"),
        (hop, "A B"),
    ):
        parser = parsers[run] = command(kinds, run.__name__, run)
        parser.add_argument("article", metavar="ARTICLE", help=ARTICLE_HELP)
        for name in names.split():
            parser.add_argument(name.lower(), metavar=name)
    for run in (relink, remove, split, make):
        parsers[run].add_argument(
            "--at", type=int, metavar="OFFSET", help="only the mention that starts here"
        )
    parsers[make].add_argument("--type", choices=ENTITY_TYPES, default="MISC")
    parsers[make].add_argument("--entity", default="", help="link it to this one")
    parsers[describe].add_argument("--type", choices=ENTITY_TYPES, default="")
    parsers[describe].add_argument("--label", default="")
    parsers[edge].add_argument("--quote", default="", help="words from the sentence that says so")
    parsers[edge].add_argument("--status", choices=STATUSES, default="asserted")
    parsers[edge].add_argument("--note", default="")
    parsers[hop].add_argument("--relation", default="", help="a property's id or label, or other words")
    parsers[hop].add_argument("--reverse", action="store_true")
    parsers[hop].add_argument("--status", choices=STATUSES, default="")

    command(commands, "merge", merge).add_argument(
        "entities", nargs="+", metavar="ENTITY", help="names or ids"
    )
    proposing = command(commands, "proposals", proposals, lists=True)
    proposing.add_argument("--links", action="store_true", help="links to the graph, rather than merges")
    decision = proposing.add_mutually_exclusive_group()
    decision.add_argument("--accept", nargs="+", metavar="ID", help="'all' takes those that have no rival")
    decision.add_argument("--dismiss", nargs="+", metavar="ID")
    paged(proposing)


def relink(library: Library, options: Namespace) -> None:
    """Link a name to another entity."""
    analysis = opened(library, options.article)
    mention = _mentions(analysis, options)[0]
    others = [e for e in library.entities.named(options.entity) if e.id != mention.entity]
    entity = others[0].id if len(others) == 1 else options.entity
    library.corrections.relink(analysis, mention, entity, options.at is None)


def remove(library: Library, options: Namespace) -> None:
    """Mark a name as not an entity."""
    analysis = opened(library, options.article)
    library.corrections.remove(analysis, _mentions(analysis, options)[0], options.at is None)


def split(library: Library, options: Namespace) -> None:
    """Make a name an unknown entity of its own."""
    analysis = opened(library, options.article)
    library.corrections.split(analysis, _mentions(analysis, options))


def make(library: Library, options: Namespace) -> None:
    """Make an entity of words in the text, and read its edges."""
    analysis = opened(library, options.article)
    span = _written(analysis, options.name, options.at)
    library.corrections.make(analysis, span, options.type, options.entity, options.at is None)
    library.corrections.reread(analysis.id)


def describe(library: Library, options: Namespace) -> None:
    """Change an entity's type or label."""
    library.corrections.describe(opened(library, options.article), options.name, options.label, options.type)


def edge(library: Library, options: Namespace) -> None:
    """Add a confirmed edge by hand."""
    analysis = opened(library, options.article)
    evidence: tuple[Span, ...] = ()
    if options.quote:
        sentences, (start, end) = analysis.article.sentences, _written(analysis, options.quote)
        evidence = sentences[sentence_at(sentences, start) : sentence_at(sentences, end - 1) + 1]
    ends = options.head, options.relation, options.tail
    library.corrections.add_edge(analysis, *ends, evidence, options.status, options.note)


def hop(library: Library, options: Namespace) -> None:
    """Change the relation, direction or status of the edge between two names, and confirm it."""
    if not (options.relation or options.reverse or options.status):
        raise NewspathError("Say what to change, with --relation, --reverse or --status.")
    analysis = opened(library, options.article)
    hops = hops_between(library, analysis, options.a, options.b)
    chosen = min(hops, key=lambda hop: hop.origin == "graph")
    library.corrections.change_hop(analysis, chosen, options.relation, options.reverse, options.status)


def merge(library: Library, options: Namespace) -> None:
    """Make entities one, in every article. The first remains, unless another is in the graph."""
    kept = library.merges.merge(options.entities)
    note(f"Merged into {kept.label} ({kept.id}).")


def proposals(library: Library, options: Namespace) -> None:
    """List, accept or dismiss proposals that unknown entities are the same as others."""

    def say_proposal(proposal: Proposal) -> None:
        into, rivals = proposal.into, [f"or {rival.id}" for rival in proposal.rivals[:3]]
        say(_handle(proposal), into.label, into.id, into.description, *rivals)
        for entity in (*proposal.entities[:3], *([] if options.links else [into])):
            for seen in library.entities.sentences(entity.id, 1):
                say(f"“{seen.sentences[0]}” ({seen.article.title}, {entity.id})", indent=4)

    listed = library.merges.proposed_links if options.links else library.merges.proposed
    if options.accept == ["all"]:
        library.merges.accept([proposal for proposal in listed(limit=None) if not proposal.rivals])
    elif options.accept or options.dismiss:
        chosen = by_handle(listed(limit=None), _handle, options.accept or options.dismiss)
        (library.merges.accept if options.accept else library.merges.dismiss)(chosen)
    else:
        show(options, listed(options.offset, options.limit), say_proposal, "No proposals.", id=_handle)


def hops_between(library: Library, analysis: Analysis, first: str, second: str) -> list[Hop]:
    ends = {analysis.entity_named(first), analysis.entity_named(second)}
    hops = [edge.hop for edge in library.maps.edges(analysis) if {edge.hop.head, edge.hop.tail} == ends]
    if not hops:
        raise NewspathError(f"No edge joins '{first}' and '{second}' directly in this article.")
    return hops


def _handle(proposal: Proposal) -> str:
    return handle(proposal.into.id, sorted(entity.id for entity in proposal.entities))


def _mentions(analysis: Analysis, options: Namespace) -> list[Mention]:
    if options.at is None:
        return analysis.entities[analysis.entity_named(options.name)]
    for mention in analysis.mentions:
        written = analysis.article.text[mention.start : mention.end]
        if mention.start == options.at and (
            options.name == written or mention.entity == analysis.entity_named(options.name)
        ):
            return [mention]
    raise NewspathError(f"No mention of '{options.name}' starts at {options.at}; see 'newspath show'.")


def _written(analysis: Analysis, words: str, at: int | None = None) -> Span:
    for span in occurrences(words, analysis.article.text):
        if at in (None, span[0]):
            return span
    raise NewspathError(f"The article does not have the words '{words}'{'' if at is None else f' at {at}'}.")
