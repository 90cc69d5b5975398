from dataclasses import replace

import pytest

from desk_helpers import found, hop_of, keep, mention, said, without_models
from helpers import UNKNOWNS, best, dump, write_pack
from newspath_engine import Hop, NewspathError, article_from_text

desk = pytest.fixture(without_models)

SUIT = "[Ana Roe:PER] founded [Delmar]. [Delmar] sued [Norvane]."
SUIT_EDGES = ("Delmar", "P112", "Ana Roe"), ("Delmar", "sued", "Norvane")


def test_relinking_all_moves_edges_and_verdicts_and_undo_moves_them_back(desk):
    before = keep(desk, SUIT, *SUIT_EDGES)
    desk.judge(before, hop_of(desk, before), "confirmed")
    after = desk.corrections.relink(before, mention(before, "Ana Roe"), "Rachel Weisz")
    assert after.edges[0].tail == "Q134077"
    assert said(desk.verdicts(after)) == [("Delmar", "founded by", "Rachel Weisz")]
    assert desk.history.undo().description == "Relink a name"
    assert desk.open(before.id) == before
    assert said(desk.verdicts(before)) == [("Delmar", "founded by", "Ana Roe")]
    desk.history.redo()
    assert desk.open(before.id) == after


def test_splitting_one_mention_takes_only_the_edges_of_its_sentence(desk):
    before = keep(desk, SUIT, *SUIT_EDGES)
    after = desk.corrections.split(before, [mention(before, "Delmar", 1)])
    first, second = (mention(after, "Delmar", n).entity for n in (0, 1))
    assert first != second
    assert desk.merges.proposed().total == 0
    assert [edge.head for edge in after.edges] == [first, second]


def test_a_removed_name_takes_its_edges_and_stays_out_of_later_articles_until_undone(desk):
    first = keep(desk, "[She:PER] joined [Delmar].", ("She", "joined", "Delmar"))
    assert desk.corrections.remove(first, mention(first, "She")).edges == ()
    later = keep(desk, "[She:PER] left [Norvane].")
    assert list(later.labels.values()) == ["Norvane"]
    assert list(desk.holdings.informed(found("[She:PER] met [Halbrook].")).labels.values()) == ["Halbrook"]
    desk.history.undo()
    assert list(desk.open(later.id).labels.values()) == ["She", "Norvane"]


def test_removing_one_mention_teaches_nothing(desk):
    first = keep(desk, SUIT)
    desk.corrections.remove(first, mention(first, "Delmar"), everywhere=False)
    assert "Delmar" in keep(desk, "[Delmar] grew.").labels.values()


def test_a_relink_informs_later_articles_as_a_guess_but_never_joins_unknown_people(desk):
    first = keep(desk, "[Aotearoa:LOC] honoured [Dan Craig:PER].")
    desk.corrections.relink(first, mention(first, "Aotearoa"), "New Zealand")
    desk.corrections.relink(first, mention(first, "Dan Craig"), "Daniel Craig")
    later = keep(desk, "[Dan Craig:PER], a plumber, visited [Aotearoa:LOC].")
    assert (mention(later, "Aotearoa").entity, mention(later, "Aotearoa").confidence) == ("Q664", 0.75)
    assert mention(later, "Dan Craig").entity.startswith("local:")


def test_second_thoughts_teach_the_last_choice_and_a_name_read_in_two_ways_teaches_nothing(desk):
    def about_the_city(verb):
        return keep(desk, f"[The City:LOC:Q664] {verb}.")

    first = about_the_city("grew")
    for entity in ("Q145", "Q84"):
        first = desk.corrections.relink(first, first.mentions[0], entity)
    second = about_the_city("shrank")
    assert second.mentions[0].entity == "Q84"
    desk.corrections.relink(second, second.mentions[0], "Q664")
    assert about_the_city("slept").mentions[0].entity == "Q664"


def test_a_made_entity_covers_its_repetitions_and_gets_its_own_id_elsewhere(desk):
    first = keep(desk, "🚢 The sea wolf met [Delmar]. A sea wolf is no sea wolfhound.")
    start = first.article.text.index(" sea wolf")
    made = desk.corrections.make(first, (start, start + 10), "WORK")
    assert len(made.entities[made.entity_named("sea wolf")]) == 2
    later = keep(desk, "[Norvane] bought the sea wolf.")
    assert later.entity_named("sea wolf") != made.entity_named("sea wolf")
    assert [proposal.into.label for proposal in desk.merges.proposed()] == ["sea wolf"]


def test_changing_a_hop_is_one_step_that_rejects_the_old_edge(desk):
    analysis = keep(desk, SUIT, *SUIT_EDGES)
    desk.corrections.change_hop(analysis, hop_of(desk, analysis, 1), "owned by", reverse=True)
    assert said(desk.maps.strongest(analysis, "Norvane")) == [("Norvane", "owned by", "Delmar")]
    assert [j.verdict.origin for j in desk.verdicts(analysis)] == ["text", "hand"]
    desk.history.undo()
    assert said(desk.maps.strongest(analysis, "Norvane")) == [("Delmar", "sued", "Norvane")]


def test_an_edge_added_in_the_passive_keeps_its_meaning_and_overrules_the_reader(desk):
    analysis = keep(desk, SUIT, *SUIT_EDGES)
    desk.corrections.add_edge(analysis, "Delmar", "bought by", "Norvane")
    (route,) = desk.connections.between("Delmar", "Norvane", guesses=False)
    assert desk.exports.sentence(route).startswith("Delmar bought by Norvane [1].")
    assert [edge.hop.origin for edge in desk.maps.strongest(analysis, "Norvane")] == ["confirmed"]


def test_namesakes_are_proposed_and_a_route_through_them_is_a_guess_until_they_are_merged(desk):
    for text, edge in (
        ("[Ana Roe:PER] led [Delmar].", "Delmar"),
        ("[Ana Roe:PER] led [Norvane].", "Norvane"),
    ):
        analysis = keep(desk, text, ("Ana Roe", "led", edge))
        desk.judge(analysis, hop_of(desk, analysis), "confirmed")
    (leaning,) = desk.connections.between("Delmar", "Norvane")
    assert "has the same name as" in desk.exports.sentence(leaning)
    assert desk.connections.between("Delmar", "Norvane", guesses=False) == []
    desk.merges.dismiss(desk.merges.proposed().items)
    assert (desk.merges.proposed().total, desk.connections.between("Delmar", "Norvane")) == (0, [])
    desk.history.undo()
    desk.merges.accept(desk.merges.proposed().items)
    (route,) = desk.connections.between("Delmar", "Norvane", guesses=False)
    assert route.labels == ("Delmar", "Ana Roe", "Norvane")
    assert desk.entities.page("Ana Roe").articles.total == 2


def test_a_new_source_brings_proposed_links_that_verdicts_follow(desk, tmp_path):
    analysis = keep(desk, SUIT, *SUIT_EDGES)
    desk.judge(analysis, hop_of(desk, analysis, 1), "confirmed")
    assert desk.merges.proposed_links().total == 0
    rows = [("d", "Delmar", "company"), ("n", "Norvane", "company"), ("a", "Ana Roe", "film")]
    desk.import_graph(write_pack(tmp_path / "register", rows, []))
    desk.merges.accept(desk.merges.proposed_links().items)
    assert [(j.hop.head, j.hop.tail) for j in desk.history.standing()] == [("d", "n")]
    assert [(e.label, seen[0].sentences) for e, seen in desk.entities.unknown()] == [
        ("Ana Roe", ("Ana Roe founded Delmar.",))
    ]
    desk.history.undo()
    assert desk.open(analysis.id) == analysis


def test_a_predicted_hop_keeps_its_origin_and_the_label_of_a_tail_that_no_graph_has(desk):
    analysis = keep(desk, SUIT)
    hop = Hop(
        analysis.entity_named("Delmar"),
        "P159",
        "Q999999",
        "headquarters location",
        "predicted",
        confidence=0.6,
    )
    desk.judge(analysis, hop, "confirmed", labels={"Q999999": "Tromsø"})
    (edge,) = desk.entities.page("Delmar").confirmed
    assert (edge.tail_label, edge.hop.confidence) == ("Tromsø", 0.6)
    desk.judge(
        analysis, replace(hop, origin="confirmed", verdict=desk.verdicts(analysis)[0].verdict), "unsure"
    )
    assert [(j.hop.origin, j.tail_label) for j in desk.verdicts(analysis)] == [("predicted", "Tromsø")]


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda d, a: d.corrections.relink(a, a.mentions[0], "Nobody At All"), "Neither the library"),
        (lambda d, a: d.corrections.remove(a, replace(a.mentions[0], end=3)), "choose once more"),
        (lambda d, a: d.corrections.make(a, (5, 9999)), "Select a name"),
        (lambda d, a: d.corrections.make(a, (0, 3), "ANIMAL"), "one of PER"),
        (lambda d, a: d.corrections.split(a, []), "single entity"),
        (lambda d, a: d.corrections.add_edge(a, "Delmar", " ", "Norvane"), "Give a relation"),
        (lambda d, a: d.corrections.add_edge(a, "Delmar", "met", "Delmar"), "two different"),
        (lambda d, a: d.merges.merge(["Delmar", "Daniel Craig", "Rachel Weisz"]), "separate in the graph"),
        (lambda d, a: d.holdings.delete([a.id, "missing"]), "not in the library"),
        (lambda d, a: d.history.restore(10**30), "no verdict"),
    ],
)
def test_a_refused_action_changes_nothing(desk, attempt, cause):
    analysis = keep(desk, SUIT, *SUIT_EDGES)
    before = dump(desk.path)
    with pytest.raises(NewspathError, match=cause):
        attempt(desk, analysis)
    assert dump(desk.path) == before


def test_corrections_survive_a_new_analysis_and_can_still_be_undone(library):
    first = library.add(article_from_text(UNKNOWNS))
    library.corrections.remove(first, mention(first, "Osric Pellandine"))
    library.corrections.relink(first, mention(first, "Tilda Varnhagen"), "Rachel Weisz")
    fresh = library.reanalyse(first.id)
    assert "Osric Pellandine" not in fresh.labels.values()
    assert best(library, fresh, "Q134077", "Quillmere Logistics").hops[0].label == "founded by"
    library.history.undo()
    library.history.undo()
    assert library.open(first.id).entities == first.entities


def test_rereading_finds_the_edges_of_a_made_entity_and_goes_with_it(library):
    first = keep(library, "[Tilda Varnhagen:PER] founded Quillmere Logistics in 2015.")
    start = first.article.text.index("Quillmere")
    assert library.corrections.make(first, (start, start + 19), "ORG").edges == ()
    assert len(library.corrections.reread(first.id).edges) == 1
    library.history.undo()
    assert library.open(first.id) == first


@pytest.mark.parametrize("decision", ["merge", "dismiss"])
def test_a_new_analysis_keeps_an_entity_that_was_merged_into_or_told_from_the_graphs(library, decision):
    first = keep(library, "The actress [Rachel Weisz:PER:local:first:rachel-weisz] won a prize.")
    if decision == "merge":
        second = keep(library, "[R. Weisz:PER] spoke.")
        library.merges.merge([second.mentions[0].entity], into=first.mentions[0].entity)
    else:
        library.merges.dismiss(library.merges.proposed_links().items)
    assert library.reanalyse(first.id).entities.keys() == first.entities.keys()


def test_undoing_a_merge_reaches_the_articles_of_all_that_had_been_merged_before(desk):
    for name in ("Alder", "Birch", "Daniel Craig"):
        keep(desk, f"[{name}:PER] spoke.")
    desk.merges.merge(["Alder"], into="Birch")
    desk.merges.merge(["Birch"], into="Daniel Craig")
    assert desk.entities.find("Daniel Craig").articles == 3
    desk.history.undo()
    assert [desk.entities.find(name).articles for name in ("Birch", "Daniel Craig")] == [2, 1]


def test_a_name_is_not_proposed_as_the_common_noun_that_it_spells(desk, tmp_path):
    keep(desk, "[University] beat [Delmar], who wear [adidas].")
    rows = [("u", "university", "institution"), ("d", "Delmar", "club"), ("a", "adidas", "company")]
    desk.import_graph(write_pack(tmp_path / "register", rows, []))
    assert {proposal.into.id for proposal in desk.merges.proposed_links()} == {"d", "a"}


def test_a_name_that_seldom_means_another_entity_is_not_ambiguous(desk, tmp_path):
    rows = [("land", "Norvane", "country"), ("navy", "Norvane Navy", ""), ("town", "Delmar", "")]
    links = [("Norvane", "navy", "1", "100"), ("Delmar", "navy", "40", "100")]
    names = [("surface", "id", "count", "surface_total"), *links]
    desk.import_graph(write_pack(tmp_path / "register", rows, [], names=names))
    assert desk.entities.find("Norvane").id == "land"
    assert [entry.id for entry in desk.entities.named("Norvane")] == ["land", "navy"]
    with pytest.raises(NewspathError, match="could be"):
        desk.entities.find("Delmar")
