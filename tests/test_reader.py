"""What the trained reader makes of plain sentences, none of which is in its training passages."""

import pytest

from helpers import analyse, best
from newspath_engine import GivenMention, NewspathError
from newspath_engine.articles import article_as_is


def only_hop(library, text, first, second):
    path = best(library, analyse(library, text), first, second)
    (hop,) = path.hops
    labels = dict(zip(path.entities, path.labels, strict=True))
    return labels[hop.head], hop, labels[hop.tail]


@pytest.mark.parametrize(
    ("text", "head", "relation", "tail"),
    [
        ("Ana Roe founded Delmar.", "Delmar", "P112", "Ana Roe"),
        ("Norvane Foods is a subsidiary of Halbrook Group.", "Norvane Foods", "P749", "Halbrook Group"),
        ("Ines Talvik is married to Osric Pell.", "Ines Talvik", "P26", "Osric Pell"),
        ("The film Winter Harbour was directed by Ines Talvik.", "Winter Harbour", "P57", "Ines Talvik"),
    ],
)
def test_a_plain_fact_gets_its_property_in_its_own_direction(library, text, head, relation, tail):
    found_head, hop, found_tail = only_hop(library, text, tail, head)
    assert (found_head, hop.relation, found_tail, hop.status) == (head, relation, tail, "asserted")
    assert hop.origin == "text" and hop.evidence == ((0, len(text)),)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Ines Talvik sued Osric Pell on Monday.", "sued"),
        ("Ines Talvik paid tribute to Osric Pell at the funeral.", "paid tribute to"),
        ("Osric Pell was criticised by Ines Talvik.", "criticised"),
    ],
)
def test_a_hop_that_fits_no_property_has_the_articles_words_and_the_doer_first(library, text, words):
    head, hop, _ = only_hop(library, text, "Osric Pell", "Ines Talvik")
    assert (head, hop.relation, hop.label) == ("Ines Talvik", "stated", words)


@pytest.mark.parametrize(
    "text",
    [
        "Kestrel Marine sued Norvane Foods. Norvane Foods is a subsidiary of Halbrook Group.",
        "Kestrel Marine has filed a claim against Norvane Foods, a unit of Halbrook Group.",
        "Halbrook Group owns Norvane Foods. Last week Norvane Foods was taken to court by Kestrel Marine.",
        "Kestrel Marine supplies Norvane Foods, which Halbrook Group bought in 2019.",
    ],
)
def test_no_false_shortcut(library, text):
    path = best(library, analyse(library, text), "Kestrel Marine", "Halbrook Group")
    assert path.labels == ("Kestrel Marine", "Norvane Foods", "Halbrook Group")


@pytest.mark.parametrize(
    "text",
    [
        "Osric Pell signed for Dunmore Rovers on Friday.",
        "Dunmore Rovers have signed the winger Osric Pell.",
        "Goalkeeper Osric Pell has joined Dunmore Rovers on a two-year deal.",
    ],
)
def test_a_player_does_not_become_the_owner(library, text):
    assert only_hop(library, text, "Osric Pell", "Dunmore Rovers")[1].relation in ("P54", "stated")


@pytest.mark.parametrize(
    "text",
    [
        "Halbrook Group does not own Norvane Foods.",
        "Halbrook Group denied that it had bought Norvane Foods.",
        "Norvane Foods has never been part of Halbrook Group, its lawyer said.",
        "Halbrook Group said it has no links to Norvane Foods.",
    ],
)
def test_a_denial_is_never_the_fact(library, text):
    assert [edge.status for edge in analyse(library, text).edges] == ["denied"]


@pytest.mark.parametrize(
    ("text", "outsider"),
    [
        ("Norway is a non-EU country.", "Norway"),
        ("Exports to non-NATO member Austria have doubled.", "Austria"),
        ("Norvane Foods expanded without help from Halbrook Group.", "Norvane Foods"),
    ],
)
def test_an_outsider_is_not_made_a_member(library, text, outsider):
    analysis = analyse(library, text)
    edges = [edge for edge in analysis.edges if analysis.entity_named(outsider) in (edge.head, edge.tail)]
    assert [edge.status for edge in edges] == ["denied"]


def test_a_denial_is_not_hidden_by_a_graph_that_holds_the_fact(library):
    text = "The film Casino Royale was not directed by Martin Campbell, the blogger wrote."
    _, hop, _ = only_hop(library, text, "Casino Royale", "Martin Campbell")
    assert (hop.origin, hop.status) == ("text", "denied")


@pytest.mark.parametrize(
    "text",
    [
        "Halbrook Group plans to buy Norvane Foods.",
        "Prosecutors allege that Halbrook Group secretly controls Norvane Foods.",
        "If regulators agree, Halbrook Group could take over Norvane Foods next year.",
    ],
)
def test_plans_and_allegations_are_claims(library, text):
    assert only_hop(library, text, "Halbrook Group", "Norvane Foods")[1].status == "claimed"


@pytest.mark.parametrize(
    "text",
    [
        "Ines Talvik opened a bakery in Tartu. In other news, Osric Pell scored twice for Dunmore Rovers.",
        "Osric Pell was named head of Norvane Foods.\n\nSeparately, Ines Talvik won the Riga Marathon.",
        "Rain delayed a concert by Ines Talvik. Elsewhere, police in Leeds arrested Osric Pell for theft.",
    ],
)
def test_names_that_only_share_the_page_have_no_path(library, text):
    assert library.connect(analyse(library, text), "Ines Talvik", "Osric Pell").paths == ()


def test_a_description_is_followed_into_the_next_sentence(library):
    text = "Norvane Foods reported a loss. The company is led by Ines Talvik. It rained all week."
    _, hop, _ = only_hop(library, text, "Ines Talvik", "Norvane Foods")
    assert [text[start:end] for start, end in hop.evidence] == [
        "Norvane Foods reported a loss.",
        "The company is led by Ines Talvik.",
    ]


def test_an_article_longer_than_the_encoders_window_is_read_to_its_end(library):
    last = "Ines Talvik founded Norvane Foods."
    text = "The harvest was late this year, and prices rose in most of the markets. " * 80 + last
    _, hop, _ = only_hop(library, text, "Ines Talvik", "Norvane Foods")
    assert hop.evidence == ((len(text) - len(last), len(text)),)


@pytest.mark.parametrize(
    "text",
    [
        "Ines Talvik, who also founded Norvane Foods, was not there.",
        "Ines Talvik not only founded Norvane Foods but ran it for years.",
        "Norvane Foods, which is led by Ines Talvik, denied any wrongdoing.",
    ],
)
def test_a_negation_of_something_else_denies_nothing(library, text):
    assert only_hop(library, text, "Ines Talvik", "Norvane Foods")[1].status == "asserted"


def test_a_passage_of_nothing_but_names_is_refused(library):
    text = "government " * 300
    given = [GivenMention(start, start + 10, f"x{start}", "ORG") for start in range(0, len(text), 11)]
    with pytest.raises(NewspathError, match="names in one passage"):
        library.analyse(article_as_is(text), given)


@pytest.mark.parametrize(
    "text",
    [
        "Ines Talvik has not left Norvane Foods, where she is still chief executive.",
        "Ines Talvik failed to sell Norvane Foods, the company she owns.",
    ],
)
def test_a_negation_does_not_reach_into_an_aside(library, text):
    assert [edge.status for edge in analyse(library, text).edges] == ["asserted"]


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("Ines Talvik has never denied founding Norvane Foods.", "claimed"),
        ("Ines Talvik not surprisingly sued Norvane Foods on Monday.", "asserted"),
        ("Did Ines Talvik bribe Norvane Foods?", "claimed"),
        ("“Has Ines Talvik sued Norvane Foods?”", "claimed"),
    ],
)
def test_questions_and_double_negations_are_neither_facts_nor_denials(library, text, status):
    assert [edge.status for edge in analyse(library, text).edges] == [status]
