import pytest

from helpers import UNKNOWNS, analyse, best, dump, write_pack
from newspath_engine import Library, NewspathError, article_from_text

PAIR = ("Tilda Varnhagen", "Quillmere Logistics")
# The starter graph knows both people, and not that they are married.
COUPLE = ("Daniel Craig", "Rachel Weisz")
WEDDING = "The actor Daniel Craig married the actress Rachel Weisz in 2011."
RETOLD = "The actress Rachel Weisz is married to the actor Daniel Craig."


def add(library, text):
    return library.add(article_from_text(text))


def hops_offered(library, analysis, pair):
    connection = library.connect(analysis, *pair, top=10)
    return {hop.key for path in connection.paths + connection.weak for hop in path.hops}


def test_a_stored_article_comes_back_whole_without_any_model(library):
    analysis = add(library, UNKNOWNS)
    with Library(library.path) as reopened:
        (entry,) = reopened.articles()
        assert reopened.open(entry.id) == reopened.add(analysis.article) == analysis
        assert "models" not in vars(reopened)


def test_a_confirmed_hop_keeps_its_score_and_evidence_after_a_restart(library, models):
    analysis = add(library, UNKNOWNS)
    (inferred,) = best(library, analysis, *PAIR).hops
    library.judge(analysis, inferred, "confirmed")
    with Library(library.path, models) as reopened:
        (hop,) = best(reopened, analyse(reopened, UNKNOWNS), *PAIR).hops
    assert (hop.origin, hop.confidence, hop.evidence) == ("confirmed", inferred.confidence, inferred.evidence)
    assert hop.verdict.article == analysis.id


def test_undo_walks_back_one_verdict_at_a_time(library):
    analysis = add(library, UNKNOWNS)
    (hop,) = best(library, analysis, *PAIR).hops
    for verdict in ("unsure", "confirmed", None, "rejected"):
        library.judge(analysis, hop, verdict)
    assert hop.key not in hops_offered(library, analysis, PAIR)
    for origin, verdict in (("text", None), ("confirmed", "confirmed"), ("text", "unsure"), ("text", None)):
        assert library.undo(analysis)
        (now,) = best(library, analysis, *PAIR).hops
        assert (now.origin, now.verdict and now.verdict.kind) == (origin, verdict)
    assert library.undo(analysis) is None


def test_a_rejection_stays_in_its_article_and_is_noted_elsewhere(library):
    wedding, retold = add(library, WEDDING), add(library, RETOLD)
    (hop,) = best(library, wedding, *COUPLE).hops
    library.judge(wedding, hop, "rejected")
    assert hop.key not in hops_offered(library, wedding, COUPLE)
    (elsewhere,) = best(library, retold, *COUPLE).hops
    assert (elsewhere.key, elsewhere.verdict.kind, elsewhere.verdict.article) == (
        hop.key,
        "rejected",
        wedding.id,
    )


def test_only_a_confirmed_edge_reaches_other_articles_and_brings_no_foreign_offsets(library):
    wedding = add(library, WEDDING)
    other = add(
        library, "The actor Daniel Craig has a new film.\n\nSeparately, the actress Rachel Weisz won a prize."
    )
    (hop,) = best(library, wedding, *COUPLE).hops
    assert hop.key not in hops_offered(library, other, COUPLE)
    library.judge(wedding, hop, "confirmed")
    (arrived,) = best(library, other, *COUPLE).hops
    assert (arrived.origin, arrived.evidence, arrived.verdict.quote) == ("confirmed", (), WEDDING)


def test_false_removes_a_graph_fact_from_every_article(library):
    pair = ("Casino Royale", "Martin Campbell")
    one = add(library, "Martin Campbell directed the film Casino Royale.")
    other = add(library, "The film Casino Royale was directed by Martin Campbell.")
    (fact,) = best(library, one, *pair).hops
    assert fact.origin == "graph"
    library.judge(one, fact, "false")
    assert fact.key not in hops_offered(library, one, pair) | hops_offered(library, other, pair)


def test_confirming_a_claim_keeps_it_a_claim(library):
    pair = ("Halbrook Group", "Norvane Foods")
    analysis = add(library, "Halbrook Group plans to buy Norvane Foods.")
    library.judge(analysis, best(library, analysis, *pair).hops[0], "confirmed")
    (hop,) = best(library, analysis, *pair).hops
    assert (hop.origin, hop.status) == ("confirmed", "claimed")


def test_a_new_graph_and_a_new_analysis_lose_no_verdict(library, tmp_path):
    analysis = add(library, UNKNOWNS)
    library.judge(analysis, best(library, analysis, *PAIR).hops[0], "confirmed")
    entities = [
        ("q", "Quillmere Logistics", "logistics company"),
        ("b", "Brantwick Freight", "freight company"),
    ]
    library.import_graph(write_pack(tmp_path / "register", entities, []))
    fresh = library.reanalyse(analysis.id)
    assert fresh.entity_named("Brantwick Freight") == "b"
    assert best(library, fresh, *PAIR).hops[0].origin == "confirmed"


def test_a_refused_verdict_changes_nothing(library):
    stored, passing = add(library, UNKNOWNS), analyse(library, WEDDING)
    before = dump(library.path)
    with pytest.raises(NewspathError, match="not 'maybe'"):
        library.judge(stored, best(library, stored, *PAIR).hops[0], "maybe")
    with pytest.raises(NewspathError, match="not in the library"):
        library.judge(passing, best(library, passing, *COUPLE).hops[0], "confirmed")
    assert dump(library.path) == before


def test_striking_out_a_denial_leaves_the_fact_that_it_denies(library):
    pair = ("Casino Royale", "Martin Campbell")
    analysis = add(library, "The film Casino Royale was not directed by Martin Campbell.")
    (denial,) = best(library, analysis, *pair).hops
    assert denial.status == "denied"
    library.judge(analysis, denial, "false")
    assert [(hop.origin, hop.label) for hop in best(library, analysis, *pair).hops] == [("graph", "director")]


def test_an_edge_confirmed_elsewhere_does_not_hide_what_this_article_says(library):
    wedding = add(library, WEDDING)
    library.judge(wedding, best(library, wedding, *COUPLE).hops[0], "confirmed")
    (hop,) = best(
        library, add(library, "The actress Rachel Weisz praised the actor Daniel Craig."), *COUPLE
    ).hops
    assert (hop.origin, hop.label) == ("text", "praised")


def test_a_repeated_verdict_is_one_undo_step(library):
    analysis = add(library, UNKNOWNS)
    (hop,) = best(library, analysis, *PAIR).hops
    library.judge(analysis, hop, "rejected")
    library.judge(analysis, hop, "rejected")
    library.undo(analysis)
    assert library.verdicts(analysis) == []


def test_a_verdict_on_an_outdated_analysis_is_refused_rather_than_orphaned(library, tmp_path):
    outdated = add(library, UNKNOWNS)
    (hop,) = best(library, outdated, *PAIR).hops
    library.import_graph(write_pack(tmp_path / "register", [("q", "Quillmere Logistics", "company")], []))
    library.reanalyse(outdated.id)
    with pytest.raises(NewspathError, match="analysed again"):
        library.judge(outdated, hop, "confirmed")
