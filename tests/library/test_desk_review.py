from itertools import pairwise

import pytest

from desk_helpers import hop_of, keep, said, without_models
from helpers import write_pack
from newspath_engine import Library, NewspathError, Pattern, Query, Step
from newspath_engine.graph.graph import HUB_DEGREE

desk = pytest.fixture(without_models)

WEDS = ("Daniel Craig", "P26", "Rachel Weisz")
WIRE = (
    "[Daniel Craig] married [Rachel Weisz] at a small ceremony on Tuesday, a spokesman for the couple said."
)
FILMOGRAPHY = Pattern("Q282033", (Step("P57", True), Step("P161", False)))


def titles(hits):
    return [hit.article.title for hit in hits]


def test_the_queue_counts_a_wire_story_once_and_shows_the_denials(desk):
    keep(desk, "[Delmar] sued [Norvane].", ("Delmar", "sued", "Norvane"))
    wire = keep(desk, WIRE, WEDS)
    copy = keep(desk, f"From our wire service.\n\n{WIRE}", WEDS)
    keep(desk, "[Rachel Weisz] is the wife of [Daniel Craig].", WEDS[::-1])
    keep(desk, "[Daniel Craig] never married [Rachel Weisz].", (*WEDS, "denied"))
    assert [entry.id for entry in desk.holdings.copies(wire.id)] == [copy.id]
    first, denial, other = desk.review.queue()
    assert (first.stories, first.conflicts) == (2, ("It is denied in 1 story.",))
    assert (denial.conflicts, other.conflicts) == (("It is asserted in 2 stories.",), ())
    evidence = desk.review.evidence(first)
    assert [citation.copies for citation in evidence.support] == [0, 1]
    assert [citation.quote for citation in evidence.against] == ["Daniel Craig never married Rachel Weisz."]


def test_a_bulk_verdict_is_one_step_after_a_restart_and_skips_articles_added_since_the_listing(desk):
    keep(desk, WIRE, WEDS)
    keep(desk, "[Delmar] sued [Norvane].", ("Delmar", "sued", "Norvane"))
    listed = desk.review.queue().items
    keep(desk, "[Rachel Weisz] is the wife of [Daniel Craig].", WEDS)
    desk.review.judge(listed, "rejected", "Misread.")
    assert [item.conflicts for item in desk.review.queue()] == [("You rejected it in 1 other article.",)]
    with Library(desk.path) as reopened:
        assert [past.edge.verdict.note for past in reopened.history.verdicts()] == ["Misread."] * 2
        assert reopened.history.undo().description == "Reject 2 edges"
    assert (desk.review.queue().total, desk.history.standing()) == (2, [])


def test_unsure_edges_wait_in_a_queue_of_their_own_and_history_restores_any_verdict(desk):
    analysis = keep(desk, WIRE, WEDS)
    desk.review.judge(desk.review.queue().items, "unsure")
    assert desk.review.queue().total == 0
    desk.review.judge(desk.review.queue(state="unsure").items, "rejected")
    rejection, doubt = desk.history.verdicts()
    assert (rejection.stands, doubt.stands) == (True, False)
    desk.history.restore(doubt.id)
    assert [judged.verdict.kind for judged in desk.verdicts(analysis)] == ["unsure"]
    desk.history.withdraw(doubt.id)
    assert desk.review.queue().total == 1


def test_an_edge_that_contradicts_the_graph_is_flagged(desk):
    text = "[Martin Campbell] did not direct [Casino Royale]."
    keep(desk, text, ("Casino Royale", "P57", "Martin Campbell", "denied"))
    (item,) = desk.review.queue()
    assert item.conflicts == ("The graph says that Martin Campbell is the director of Casino Royale.",)
    assert desk.connections.check("Casino Royale", "director", "Martin Campbell").answer == "disputed"


def test_a_second_chief_executive_is_flagged_against_the_confirmed_one(desk):
    for name in ("Daniel Craig", "Rachel Weisz"):
        desk.review.judge(desk.review.queue().items, "confirmed")
        keep(desk, f"[{name}] runs [Casino Royale].", ("Casino Royale", "P169", name))
    assert desk.review.queue()[0].conflicts[0].startswith("You confirmed that Daniel Craig is or was")


def test_a_third_article_sees_both_the_confirmation_with_its_date_and_the_rejection(desk):
    rejected, confirmed = (
        keep(desk, WIRE, WEDS),
        keep(desk, "[Rachel Weisz] wed [Daniel Craig].", WEDS, published="2011-06-22"),
    )
    third = keep(desk, "[Daniel Craig] and [Rachel Weisz] came.")
    assert desk.maps.strongest(third, "Rachel Weisz") == []
    # Through another connection, as another program would, so that the cached story must notice.
    with Library(desk.path) as other:
        other.judge(rejected, hop_of(desk, rejected), "rejected")
        other.judge(confirmed, hop_of(desk, confirmed), "confirmed")
    verdict = desk.maps.strongest(third, "Rachel Weisz")[0].hop.verdict
    assert (verdict.kind, verdict.published) == ("confirmed", "2011-06-22")
    assert [(other.kind, other.article) for other in verdict.others] == [("rejected", rejected.id)]
    assert desk.stories.of(third) is desk.stories.of(third)


def test_checking_a_claim_follows_the_verdicts(desk):
    def answer():
        return desk.connections.check("Rachel Weisz", "Spouse", "Daniel Craig").answer

    assert answer() == "unknown"
    analysis = keep(desk, WIRE, WEDS)
    for verdict, expected in {
        None: "inferred",
        "confirmed": "fact",
        "rejected": "unknown",
        "false": "false",
    }.items():
        desk.judge(analysis, hop_of(desk, analysis), verdict)
        assert answer() == expected


def test_a_pattern_puts_facts_before_guesses_and_never_leans_on_rejected_or_denied_hops(desk):
    cast = ("Casino Royale", "P161", "Ana Roe")
    keep(desk, "Fact\n\n[Daniel Craig] spoke.")
    guess = keep(desk, "Guess\n\n[Ana Roe:PER] was in [Casino Royale].", cast)
    keep(desk, "Denial\n\n[Ana Roe:PER] was not in [Casino Royale].", (*cast, "denied"))
    hits = desk.search.find(Query(pattern=FILMOGRAPHY))
    assert [(hit.article.title, hit.is_guess) for hit in hits] == [("Fact", False), ("Guess", True)]
    assert hits[0].routes[0].labels == ("Daniel Craig", "Casino Royale", "Martin Campbell")
    assert titles(desk.search.find(Query(pattern=FILMOGRAPHY, guesses=False))) == ["Fact"]
    desk.judge(guess, hop_of(desk, guess), "rejected")
    assert titles(desk.search.find(Query(pattern=FILMOGRAPHY))) == ["Fact"]


def test_a_pattern_starts_from_a_hub_and_follows_a_fact_that_is_stored_as_its_inverse(desk, tmp_path):
    firms = [(f"f{number}", f"Firm {number}", "company") for number in range(HUB_DEGREE + 1)]
    facts = [("h", "P355", id_) for id_, _, _ in firms]
    desk.import_graph(write_pack(tmp_path / "register", [("h", "Halbrook", "company"), *firms], facts))
    keep(desk, "Seventh\n\n[Firm 7:ORG:f7] grew.")
    (choice,) = desk.search.patterns.next_steps(Pattern("h"))
    assert (choice.phrase, choice.facts) == ("whose parent organization is …", len(firms))
    assert titles(desk.search.find(Query(pattern=Pattern("h", (choice.step,))))) == ["Seventh"]


def test_completion_builds_the_pattern(desk):
    (anchor,) = desk.entities.complete("martin camp")
    assert desk.search.patterns.parse(anchor.id, ["whose director is", "cast member"]) == FILMOGRAPHY
    assert desk.search.patterns.describe(FILMOGRAPHY) == (
        "anything that is a cast member of anything whose director is Martin Campbell"
    )


def test_a_shared_citizenship_carries_neither_a_pattern_nor_a_route(desk):
    keep(desk, "[Ana Roe:PER] is a citizen of [New Zealand].", ("Ana Roe", "P27", "New Zealand"))
    assert desk.search.patterns.reach(Pattern("Q282033", (Step("P27", False), Step("P27", True)))) == {}
    assert desk.connections.between("Ana Roe", "Martin Campbell") == []
    assert said(desk.connections.between("Ana Roe", "New Zealand")[0].edges) == [
        ("Ana Roe", "country of citizenship", "New Zealand")
    ]


def test_a_long_way_round_through_the_graph_is_no_connection_until_articles_name_it(desk, tmp_path):
    names = ["Alder", "Birch", "Cedar", "Damson", "Elm"]
    facts = [(one, "P127", other) for one, other in pairwise(names)]
    desk.import_graph(write_pack(tmp_path / "register", [(name, name, "company") for name in names], facts))
    assert desk.connections.between("Alder", "Elm") == []
    keep(desk, "[Birch:ORG:Birch] and [Cedar:ORG:Cedar] grew.")
    assert desk.connections.between("Alder", "Elm")[0].labels == tuple(names)


def test_words_are_found_without_accents_or_endings_and_filtered_by_date_and_publisher(desk):
    keep(desk, "Old\n\n🚢 Ships sailed from Malmö.", published="2019-05-01", publisher="Post")
    keep(desk, "New\n\nMalmö has a ship.", published="2021-05-01", publisher="Courier")
    (hit,) = desk.search.find(Query("malmo ship", until="2019-05-01"))
    assert [hit.snippet[start:end] for start, end in hit.marks] == ["Ships", "Malmö"]
    assert (
        titles(desk.search.find(Query(publisher="courier")))
        == titles(desk.search.find("“has a ship”"))
        == ["New"]
    )
    with pytest.raises(NewspathError, match="not a date"):
        desk.search.find(Query(since="May"))


@pytest.mark.parametrize(
    "typed", ['"', "ship OR zebra", "NOT", "title:x", "(", "zebra*", "-", "\0 x", "\udcff", "NEAR(a b)"]
)
def test_what_is_typed_is_never_query_syntax(desk, typed):
    keep(desk, "A ship of zebrafish.")
    assert desk.search.find(typed).total == 0


def test_a_watched_entity_shows_what_is_new_since_the_last_visit(desk):
    keep(desk, "Before\n\n[Daniel Craig] spoke.")
    desk.search.watch("Daniel Craig")
    keep(desk, "After\n\n[Daniel Craig] left.")
    keep(desk, "Other\n\n[Rachel Weisz] left.")
    assert [(saved.name, saved.new) for saved in desk.search.saved()] == [("Daniel Craig", 1)]
    assert titles(desk.search.find(desk.search.visit("Daniel Craig").news)) == ["After"]
    assert desk.search.saved()[0].new == 0
