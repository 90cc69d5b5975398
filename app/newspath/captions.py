"""The words that only the window uses."""

from newspath.wording import TYPE_NAMES, day, origin_line, published
from newspath_engine import Article, ArticleEntry, Edge, EntityEntry, Hop
from newspath_engine.graph.hop import STATED
from newspath_engine.inference.analysis import is_unknown
from newspath_engine.library.web.phrases import NAMESAKE, clause, is_passive

# Mark and line both tell the origin, so that colour never has to.
ORIGIN_MARKS = {"graph": "●", "text": "○", "predicted": "◇", "confirmed": "✓"}
ORIGIN_NAMES = {
    "graph": "in the graph",
    "confirmed": "confirmed",
    "text": "inferred",
    "predicted": "predicted",
}
VERDICT_NAMES = {
    "confirmed": "Confirmed",
    "rejected": "Rejected",
    "unsure": "Unsure",
    "false": "False",
    "cleared": "Withdrawn",
}


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def dotted(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def credit(article: Article | ArticleEntry) -> str:
    return dotted(published(article.published), article.publisher)


def entry_line(entry: ArticleEntry) -> str:
    return credit(entry) or f"added {day(entry.added)}"


def entity_line(entity: EntityEntry) -> str:
    return dotted(
        TYPE_NAMES.get(entity.type, ""),
        "not in the graph" if is_unknown(entity.id) else entity.description,
        counted(entity.articles, "article") if entity.articles else "",
    )


def sentence(hop: Hop, head: str, tail: str) -> str:
    """With its period, and saying so if it is only claimed or denied."""
    if hop.relation != STATED:
        words = clause(hop, head, tail)
    else:
        # An article's own words seldom make a sentence with the names, so the parts are kept apart.
        first, second = (tail, head) if is_passive(hop.relation, hop.label) else (head, tail)
        words = f"{first} — {hop.label}{hop.period and f' ({hop.period})'} → {second}"
    return words if hop.status == "asserted" else f"{hop.status.capitalize()}: {words}"


def edge_sentence(edge: Edge) -> str:
    return sentence(edge.hop, edge.head_label, edge.tail_label)


def standing(hop: Hop) -> str:
    """Where a hop comes from and how far to trust it."""
    source = "" if hop.report else hop.source
    return f"{ORIGIN_MARKS[hop.origin]} {dotted(_origin(hop), source)}"


def _origin(hop: Hop) -> str:
    if hop.relation == NAMESAKE:
        return "A guess: these namesakes have not been merged"
    if hop.origin == "predicted":
        # The origin's own name comes first; the percentage and any verdicts follow as for other hops.
        return dotted("Predicted from patterns", origin_line(hop).partition(" · ")[2])
    return origin_line(hop)
