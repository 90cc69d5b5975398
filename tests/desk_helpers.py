"""Analyses written out by hand, so that the desk's tests do not depend on what the models find."""

import re
from dataclasses import replace

from newspath_engine import Analysis, Library, Mention, article_from_text
from newspath_engine.articles.article import sentence_at
from newspath_engine.context.links import text_hop
from newspath_engine.inference.text_edge import TextEdge

KNOWN = {
    "Daniel Craig": ("Q4547", "PER"),
    "Rachel Weisz": ("Q134077", "PER"),
    "Martin Campbell": ("Q282033", "PER"),
    "Casino Royale": ("Q151904", "WORK"),
    "New Zealand": ("Q664", "LOC"),
}


def without_models(tmp_path):
    """For a fixture: a library that must never load a model."""
    with Library(tmp_path / "desk.sqlite") as library:
        yield library
        assert "models" not in vars(library)


def found(marked, *edges, **credit):
    """Names stand in brackets, as [Name], [Name:TYPE] or [Name:TYPE:id].

    An edge is a head, a property or words, a tail, and perhaps a status; its evidence is the first
    sentence that names both.
    """
    article = replace(article_from_text(re.sub(r"\[([^]:]+)[^]]*]", r"\1", marked)), **credit)
    blank, mentions, ids, end = Analysis(article, (), ()), [], {}, 0
    for mark in re.findall(r"\[([^]]+)]", marked):
        name, kind, entity = [*mark.split(":", 2), "", ""][:3]
        usual, usual_kind = KNOWN.get(name, (blank.unknown_id(name), "ORG"))
        ids[name] = entity or usual
        start = article.text.index(name, end)
        end = start + len(name)
        mentions.append(Mention(start, end, ids[name], name, kind or usual_kind, 0.9))

    def edge(head, words, tail, status="asserted"):
        triple = ids[head], words if re.fullmatch(r"P\d+", words) else "stated", ids[tail]
        first, second = (
            {sentence_at(article.sentences, m.start) for m in mentions if m.entity == e} for e in triple[::2]
        )
        return TextEdge(
            *triple, words, status, 0.8, (article.sentences[min(first & second)],), 0.9, ((triple, 0.9),)
        )

    return Analysis(article, tuple(mentions), tuple(edge(*given) for given in edges))


def keep(library, marked, *edges, **credit):
    return library.holdings.keep(found(marked, *edges, **credit))


def hop_of(library, analysis, number=0):
    edge = analysis.edges[number]
    return text_hop(edge, library.graph.relation_labels([edge.relation]))


def mention(analysis, name, number=0):
    return [m for m in analysis.mentions if analysis.article.text[m.start : m.end] == name][number]


def said(edges):
    return [(edge.head_label, edge.hop.label, edge.tail_label) for edge in edges]
