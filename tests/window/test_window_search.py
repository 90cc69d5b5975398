"""Searching the library, and asking it about entities, connections and claims."""

from analyst import rows_of
from PySide6.QtGui import QGuiApplication

from newspath.widgets.edges import EdgeCard

HIRED = "[Norvane] hired [Daniel Craig] for an advert.", ("Norvane", "hired", "Daniel Craig")
WED = "[Daniel Craig] married [Rachel Weisz] in 2011.", ("Daniel Craig", "P26", "Rachel Weisz")


def titles(rows):
    return [row.split()[0] for row in rows_of(rows)]


def test_words_names_and_filters_narrow_the_hits(analyst):
    analyst.has(HIRED, published="2015-03-01", publisher="Courier").has(WED, published="2011-06-22")
    search = analyst.start().wait().press("Ctrl+Shift+F").workspace.search
    assert titles(search.hits) == ["Norvane", "Daniel"]
    assert analyst.enter('advert AND "') and titles(search.hits) == []
    assert analyst.enter("advert", search.form.words) and titles(search.hits) == ["Norvane"]
    analyst.click("Clear").enter("rachel", search.form.entities.picker)
    assert titles(search.hits) == ["Daniel"]
    analyst.click("Rachel Weisz").enter("last May", search.form.since)
    assert "not a date" in search.hits.trouble
    assert analyst.enter("2012-01-01", search.form.since) and titles(search.hits) == ["Norvane"]
    analyst.click("Clear").workspace.search.form.publisher.setFocus()
    assert analyst.press("Down") and titles(search.hits) == ["Norvane"]


def test_a_watched_entity_and_a_saved_search_show_what_is_new(analyst):
    workspace = analyst.has(WED).start().wait().press("Ctrl+4").enter("Daniel Cr").click("Watch").workspace
    analyst.press("Ctrl+3").enter("advert").click("Save search…").press("Return")
    workspace = analyst.quit().has(HIRED).start().wait().workspace
    assert workspace.places.bar.tabText(2) == "Search  2"

    search = analyst.press("Ctrl+3").click_row(workspace.search.saved.list, 0).workspace.search
    assert titles(search.hits) == ["Norvane"] and [saved.new for saved in search.saved.list.items] == [0, 1]
    search.only_new.click()
    assert analyst.wait() and search.hits.total == 2


def test_an_entitys_page_lists_articles_by_date_and_confirmed_edges(analyst):
    analyst.has(HIRED, published="2015-03-01").has(WED, published="2011-06-22").start().wait()
    page = analyst.press("Ctrl+4").enter("Daniel Cr").workspace.explore.entity
    assert titles(page.articles) == ["Norvane", "Daniel"] and not analyst.shown(EdgeCard)
    analyst.click("Review its edges").press("C", "Ctrl+4")
    assert [card.edge.hop.origin for card in analyst.shown(EdgeCard)] == ["confirmed"]


def test_a_route_across_the_library_cites_each_article_and_its_date(analyst):
    analyst.has(HIRED, published="2015-03-01").has(WED, published="2011-06-22").start().wait()
    explore = analyst.press("Ctrl+4").workspace.explore
    analyst.click_tab(explore, "Connections").enter("Norvane").enter("Rachel Weisz")
    shown = analyst.reads(explore.connections.sheet)
    assert "leans on a guess" in shown and "1 Mar 2015" in shown and "22 Jun 2011" in shown
    assert len(explore.connections.map.view.nodes) == 3
    analyst.click("Copy with sources")
    assert "2015-03-01" in QGuiApplication.clipboard().text()
    explore.connections.facts.click()
    assert "No meaningful connection" in analyst.wait().reads(explore.connections.sheet)


def test_a_claim_is_supported_disputed_or_unknown(analyst):
    denial = (
        "Nobody says [Daniel Craig] wed [Rachel Weisz].",
        ("Daniel Craig", "P26", "Rachel Weisz", "denied"),
    )
    explore = analyst.has(WED, denial).start().wait().press("Ctrl+4").workspace.explore
    claim = analyst.click_tab(explore, "Check a claim").workspace.explore.claim
    analyst.enter("Daniel Cr").enter("spouse").enter("Rachel We", claim.tail)
    assert "Disputed" in (shown := analyst.reads(claim)) and "Nobody says" in shown and "married" in shown
    assert "Nothing is known" in analyst.enter("sued", claim.relation).reads(claim)
    analyst.enter("Casino Roy", claim.head).enter("director", claim.relation).enter("Martin Camp", claim.tail)
    assert "A fact" in analyst.reads(claim)
