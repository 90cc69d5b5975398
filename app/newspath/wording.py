"""The words for hops and entities, shared by the window and the command line."""

from collections.abc import Iterator
from datetime import date, datetime

from newspath_engine import Hop, Path, Ruling
from newspath_engine.graph.catalogue import Source
from newspath_engine.library.record.verdicts import BY_HAND
from newspath_engine.library.web.phrases import percent

NO_CONNECTION = "No meaningful connection in this article."
LOOK_UP_NOTICE = (
    "The names in an article are sent, and its text never is."
    " Files and pasted text stay private until you look that article up."
)
GRAPH_CHOICES = {
    "wikidata": ("Look names up on Wikidata", f"Uses Wikidata and Wikipedia. {LOOK_UP_NOTICE}"),
    "import": ("Import a graph", "A pack, an RDF file, a Wikidata dump or a spreadsheet. Nothing is sent."),
    "offline": ("Stay offline", "Paths come from the article and the built-in graph. Nothing is sent."),
}
"""The first run's choice: for each value of `look_up.choose`, its title and what it means."""
SOURCE_KINDS = {
    "starter": "built in",
    "pack": "pack",
    "rdf": "RDF file",
    "dump": "Wikidata dump",
    "table": "table",
    "colleague": "confirmed edges",
    "wikidata": "on demand",
    "sparql": "SPARQL endpoint",
}
TYPE_NAMES = {
    "PER": "Person",
    "ORG": "Organisation",
    "LOC": "Place",
    "WORK": "Work or product",
    "EVENT": "Event",
    "MISC": "Other",
}
_JUDGED = {"rejected": "you rejected it", "unsure": "you were unsure", "confirmed": "you confirmed it"}


def day(timestamp: str) -> str:
    return written(datetime.fromisoformat(timestamp).astimezone())


def published(iso: str) -> str:
    """An article's date is the same in every time zone."""
    return iso and written(date.fromisoformat(iso[:10]))


def written(on: date) -> str:
    return f"{on.day} {on:%b %Y}"


def relation_words(hop: Hop) -> str:
    words = f"{hop.label} ({hop.period})" if hop.period else hop.label
    return words if hop.status == "asserted" else f"{hop.status}: {words}"


def origin_line(hop: Hop) -> str:
    return _origin(hop) + (f" · denied by {hop.denied_by}" if hop.denied_by else "")


def _origin(hop: Hop) -> str:
    """Where a hop comes from, and then what the analyst made of it in other articles."""
    if hop.origin == "graph" and hop.report:
        line = f"Confirmed by {hop.report.by}" + (f", {day(hop.report.given)}" if hop.report.given else "")
        return f"{line} · also in this text" if hop.evidence else line
    if hop.origin == "graph":
        return "In the graph and the text" if hop.evidence else "In the graph"
    ruling = hop.verdict
    rulings = [ruling, *ruling.others] if ruling else []
    if hop.origin == "confirmed":
        return " · ".join([_confirmation(hop, ruling), *_remarks(rulings[1:])])
    how = "Guessed from graph patterns, not stated" if hop.origin == "predicted" else "Inferred from the text"
    return " · ".join([how, percent(hop.confidence), *_remarks(rulings)])


def article_of(ruling: Ruling) -> str:
    return f"“{ruling.article_title}”" + (ruling.published and f" ({published(ruling.published)})")


def _confirmation(hop: Hop, ruling: Ruling | None) -> str:
    if ruling is None:
        return "Confirmed"
    line = f"Confirmed {day(ruling.given)}" + (f" in {article_of(ruling)}" if ruling.others else "")
    if ruling.origin == BY_HAND:
        return f"{line} · added by hand"
    return (
        f"{line} · {'predicted' if ruling.origin == 'predicted' else 'inferred'} at {percent(hop.confidence)}"
    )


def _remarks(rulings: list[Ruling]) -> Iterator[str]:
    """One for each kind, since a wire story may have been judged in hundreds of copies."""
    for kind, words in _JUDGED.items():
        if same := [ruling for ruling in rulings if ruling.kind == kind]:
            yield f"{words} in {article_of(same[-1])}" + (f" and {len(same) - 1} more" if same[1:] else "")


def report_line(hop: Hop) -> str:
    """The evidence that came with a colleague's edge; empty for any other hop."""
    if not hop.report:
        return ""
    where = ", ".join(filter(None, (hop.report.title, hop.report.published, hop.report.address)))
    if hop.report.quote:
        return f"“{hop.report.quote}”" + (f" ({where})" if where else "")
    return "From a private article." if hop.report.private else where


def fact_line(hop: Hop, head: str, tail: str) -> str:
    return f"{head} — {relation_words(hop)} → {tail}"


def route_line(path: Path) -> str:
    if len(path.hops) == 1:
        return f"directly ({relation_words(path.hops[0])})"
    caveats = sorted({hop.status for hop in path.hops} - {"asserted"})
    return "via " + " → ".join(path.labels[1:-1]) + (f" (partly {' and '.join(caveats)})" if caveats else "")


def source_fields(source: Source) -> tuple[str, str, str, str, str]:
    switch = (", on" if source.asked else ", off") if source.is_service else ""
    counts = f"{source.entities:,} entities", f"{source.facts:,} facts"
    return source.name, SOURCE_KINDS[source.kind] + switch, *counts, source.licence or "licence not stated"
