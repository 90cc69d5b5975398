"""Look-up, sources and predicted facts in the window. Wikimedia is a server on this machine."""

import threading
from dataclasses import replace

import keyring
import pytest
from analyst import rows_of

from desk_helpers import found
from helpers import UNKNOWNS, surfaces, write_pack
from newspath.reading.arcs import plan_arcs
from newspath.theme import origin_pen
from newspath_engine import Hop, Path, article_from_text
from newspath_engine.library.sourcing.sources import Sources
from wikimedia import TILDA, wikimedia_for

NOVELIST = "Norwegian novelist [Tilda Varnhagen:PER] won a prize on Monday. Sales rose in [Norway:LOC:Q20]."


@pytest.fixture
def server(analyst):
    with analyst.library() as library, wikimedia_for(library) as serving:
        yield serving


def from_the_web(analyst):
    with analyst.library() as library:
        library.add(replace(article_from_text(UNKNOWNS), source="https://news.example.org/story"))
    return analyst


def test_nothing_is_sent_before_the_choice_and_then_facts_arrive(analyst, server):
    workspace = from_the_web(analyst).start(choice=None).wait().workspace
    analyst.click_row(workspace.read.shelf.list, 0).click_names("Tilda Varnhagen")
    assert server.asked == [] and "its text never is" in analyst.reads(workspace.first_run)

    analyst.click("Look names up on Wikidata")
    assert (
        surfaces(analyst.analysis)["Tilda Varnhagen"].entity == TILDA and not workspace.first_run.isVisible()
    )
    assert "2005–2021" in analyst.panel.entity.summary.facts.text()
    sent = len(server.asked)
    assert analyst.click("Refresh") and len(server.asked) > sent

    sent = len(server.asked)
    analyst.quit().start(choice=None).wait()
    assert len(server.asked) == sent and not analyst.workspace.first_run.isVisible()


def test_a_private_article_is_looked_up_only_by_its_button(analyst, server):
    masthead = analyst.start(choice="wikidata").wait().paste(UNKNOWNS).press("Ctrl+R").workspace.read.masthead
    assert server.asked == [] and masthead.standing.text().startswith("Private. Looking up sends 4 names")
    analyst.click("Look up")
    assert surfaces(analyst.analysis)["Tilda Varnhagen"].entity == TILDA
    assert masthead.standing.text() == "Looked up on Wikidata" and "cancelled" not in str(server.asked)


def test_a_dead_service_is_one_quiet_line_and_is_not_asked_again_and_again(analyst, server):
    server.faults = [lambda request: request.reply(b"", 403)] * 99
    workspace = from_the_web(analyst).start(choice="wikidata").wait().workspace
    analyst.click_row(workspace.read.shelf.list, 0)
    sent = len(server.asked)
    analyst.click_names("Tilda Varnhagen", "Osric Pellandine").click(
        analyst.paths.chain.rows[0].buttons["Confirm"]
    )
    assert "Wikidata" in workspace.read.masthead.standing.text() and not workspace.banner.isVisible()
    assert len(server.asked) == sent
    server.faults.clear()
    assert analyst.click("Try again") and workspace.read.masthead.standing.text() == "Looked up on Wikidata"


def test_a_new_source_offers_links_and_can_be_exported_and_removed(analyst, tmp_path):
    (tmp_path / "firms.csv").write_text("head,relation,tail\nQuillmere Logistics,owns,Norvane\n")
    analyst.has(["[Quillmere Logistics] sued [Brantwick].", ("Quillmere Logistics", "sued", "Brantwick")])
    workspace = analyst.start(choice=None).wait().click("Import a graph").workspace
    analyst.click("Import a file…").name_file(tmp_path / "firms.csv").press("Tab").enter("CC0")
    assert "2 entities · 1 fact · CC0" in rows_of(workspace.sources.list)[1]

    analyst.click("Review the links").press("C").click_tab(workspace.review, "Edges").press("C", "Ctrl+1")
    assert (
        analyst.click_row(workspace.read.shelf.list, 0)
        .view.cards[analyst.analysis.mentions[0].entity]
        .in_graph
    )

    analyst.press("Ctrl+6").click("Export…").click("Choose where…").name_file(tmp_path / "edges")
    exported = (tmp_path / "edges.ttl").read_text("utf-8")
    assert "Brantwick" in exported and "Logistics sued" not in exported
    analyst.click_row(workspace.sources.list, 1).click("Remove…").click("Remove")
    assert workspace.sources.list.total == 1


def test_a_cancelled_import_leaves_no_source(analyst, tmp_path, monkeypatch):
    clicked, add = threading.Event(), Sources.add
    monkeypatch.setattr(Sources, "add", lambda *given, **options: clicked.wait(60) and add(*given, **options))
    pack = write_pack(tmp_path / "pack", [("q", "Quillmere", "firm")], [])
    analyst.start().wait().press("Ctrl+6").click("Import a pack…").name_file(pack).form.ok.click()
    analyst.workspace.sources.cancel.click()
    clicked.set()
    assert "cancelled" in analyst.wait().told and analyst.workspace.sources.list.total == 1


def test_an_endpoint_is_added_with_its_secret_in_the_keyring_and_turned_off(analyst, monkeypatch):
    kept = []
    monkeypatch.setattr(keyring, "set_password", lambda *given: kept.append(given[-1]))
    sources = (
        analyst.start()
        .wait()
        .press("Ctrl+6")
        .click("Add a SPARQL endpoint…")
        .enter("nonsense")
        .workspace.sources
    )
    assert "not a web address" in analyst.form.trouble.text()
    analyst.press("Ctrl+A").type("http://127.0.0.1:9/sparql").press("Tab", "Tab", "Tab", "Tab").enter("t0ken")
    assert kept == ["t0ken"] and "SPARQL endpoint, on" in rows_of(sources.list)[1]
    assert analyst.click_row(sources.list, 1).click("Turn off") and not sources.list.items[1].asked


def test_a_suggested_fact_is_marked_and_can_be_confirmed(analyst):
    analyst.has([NOVELIST]).start().wait()
    analyst.click_row(analyst.workspace.read.shelf.list, 0).click_names("Tilda Varnhagen")
    suggested = analyst.panel.entity.suggested
    (citizen,) = (row for row in suggested.rows if row.hop.tail == "Q20")
    assert "◇ Predicted from patterns" in citizen.accessibleName() and "%" in citizen.accessibleName()
    analyst.click(citizen.buttons["Confirm"])
    assert "predicted at" in analyst.reads(suggested) and suggested.rows[0].hop.origin == "confirmed"


def test_who_else_ranks_unknown_entities_with_their_sentence(analyst):
    analyst.has([NOVELIST]).start().wait()
    analyst.click_row(analyst.workspace.read.shelf.list, 0).click_names("Norway").click(
        "Who else in my library?"
    )
    predictions = analyst.workspace.explore.entity.predictions
    (card,) = predictions.cards
    assert card.suggestion.head_label == "Tilda Varnhagen" and "won a prize" in analyst.reads(card)
    assert analyst.click(card.buttons["Reject"]) and predictions.cards == []
    (card,) = analyst.press("Ctrl+Z").workspace.explore.entity.predictions.cards
    assert "✓ Confirmed" in analyst.click(card.buttons["Confirm"]).reads(predictions)


def test_each_origin_has_a_line_of_its_own_without_colour(qapp):
    pens = map(origin_pen, ("graph", "text", "predicted", "confirmed"))
    assert len({(pen.style(), pen.widthF() > 3) for pen in pens}) == 4


def test_an_arc_over_a_fact_and_a_prediction_is_drawn_as_predicted():
    analysis = found("[Ana Roe::a] met [Bo Lind::b].")
    hops = Hop("a", "P108", "x", "employer", "graph"), Hop("b", "P108", "x", "employer", "predicted")
    (arc,) = plan_arcs(analysis, Path(0.5, ("a", "x", "b"), ("Ana Roe", "Delmar", "Bo Lind"), hops))
    assert (arc.origin, arc.badge) == ("predicted", "1·2 predicted")
