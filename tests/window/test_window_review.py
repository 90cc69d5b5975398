"""The review queues and corrections, on articles whose names and edges are written out."""

import threading

import pytest
from analyst import rows_of
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from desk_helpers import mention
from helpers import surfaces

SUED = (
    "[Quillmere] sued [Brantwick] on Monday. [Brantwick] owns [Norvane]. [Norvane] hired [Ana Roe:PER].",
    ("Quillmere", "sued", "Brantwick"),
    ("Brantwick", "owns", "Norvane"),
    ("Norvane", "hired", "Ana Roe"),
)
WED = "[Daniel Craig] married [Rachel Weisz] in 2011.", ("Daniel Craig", "P26", "Rachel Weisz")
DENIED = (
    "A spokesman denied today that [Daniel Craig] had wed [Rachel Weisz].",
    ("Daniel Craig", "P26", "Rachel Weisz", "denied"),
)


def verdicts(analyst):
    with analyst.library() as library:
        return [(j.verdict.kind, j.head_label, j.hop.label, j.tail_label) for j in library.history.standing()]


@pytest.fixture
def reading(analyst):
    analyst.has(SUED).start().wait()
    return analyst.click_row(analyst.workspace.read.shelf.list, 0)


def test_an_edge_comes_with_what_supports_and_denies_it(analyst):
    edges = analyst.has(WED, DENIED).start().wait().press("Ctrl+2").workspace.review.edges
    assert all("conflict" in row for row in rows_of(edges.list))
    shown = analyst.reads(edges.case)
    assert "Contradicted in 1 story" in shown and "married" in shown and "spokesman denied" in shown
    analyst.press("Return")
    assert analyst.view.isVisible() and analyst.view.evidence == analyst.analysis.edges[0].evidence


def test_a_bulk_verdict_is_one_step_and_the_history_brings_an_edge_back(analyst):
    review = analyst.has(SUED).start().wait().press("Ctrl+2", "Ctrl+A", "R").workspace.review
    assert review.edges.list.total == 0 and analyst.workspace.menus.undo.text() == "&Undo: Reject 3 edges"
    assert analyst.press("Ctrl+Z") and review.edges.list.total == 3
    analyst.press("Ctrl+Shift+Z").click_tab(review, "History").press("J", "W")
    assert len(verdicts(analyst)) == 2
    assert analyst.click_tab(review, "Edges") and review.edges.list.total == 1
    analyst.click_tab(review, "History").press("G")
    assert len(verdicts(analyst)) == 3


def test_a_verdict_shows_only_once_saved_and_a_second_press_judges_nothing_unseen(analyst):
    edges = analyst.has(SUED).start().wait().press("Ctrl+2").workspace.review.edges.list
    before, disk = list(edges.items), threading.Event()
    analyst.workspace.desk.writes.run(lambda _: disk.wait(60))
    QTest.keyClick(edges, Qt.Key.Key_C)
    QTest.keyClick(edges, Qt.Key.Key_R)
    analyst.qtbot.wait(20)
    assert edges.items == before
    disk.set()
    assert [kind for kind, *_ in verdicts(analyst.wait())] == ["confirmed"]
    assert edges.selected == [before[1]]


def test_an_edge_is_turned_round_from_the_queue_in_every_article(analyst):
    sued = "Daniel Craig", "sued", "Rachel Weisz"
    analyst.has(
        ["[Daniel Craig] was sued by [Rachel Weisz].", sued],
        ["[Rachel Weisz] is suing [Daniel Craig].", sued],
    )
    analyst.start().wait().press("Ctrl+2", "A").click("Swap")
    assert analyst.form.preview.text() == "Rachel Weisz — sued → Daniel Craig"
    assert verdicts(analyst.click("Confirm")) == [("rejected", *sued), ("confirmed", *reversed(sued))] * 2
    assert analyst.workspace.review.edges.list.total == 0 and verdicts(analyst.press("Ctrl+Z")) == []


def test_a_hops_relation_is_changed_in_its_article(reading):
    more = reading.click_names("Brantwick", "Norvane").paths.chain.rows[0].buttons["More"]
    reading.choose("Change relation", menu=more.menu()).enter("subsidiary").press("Return")
    assert [(hop.relation, hop.origin) for hop in reading.paths.path.hops] == [("P355", "confirmed")]


def test_namesakes_are_merged_only_where_ticked(analyst):
    analyst.has(*([f"[Ana Roe:PER] {deed}."] for deed in ("sang", "ran a bank", "swam"))).start().wait()
    review = analyst.press("Ctrl+2").workspace.review
    analyst.click_tab(review, "Namesakes")
    list(review.namesakes.ticks.values())[-1].click()
    analyst.press("C")
    assert len(review.namesakes.ticks) == 1
    analyst.press("R")
    with analyst.library() as library:
        assert [entity.articles for entity in library.entities.named("Ana Roe")] == [2, 1]
    assert review.namesakes.list.total == 0


def test_mentions_are_removed_split_merged_and_made(reading):
    reading.right_click("Ana Roe").choose("Not an Entity")
    assert "Ana Roe" not in surfaces(reading.analysis)
    assert "Ana Roe" in surfaces(reading.press("Ctrl+Z").analysis)

    reading.right_click(mention(reading.analysis, "Norvane", 1)).choose("Split Off")
    assert len(reading.analysis.entities) == 5
    reading.right_click("Norvane").choose("Merge With").press("Return")
    assert len(reading.analysis.entities) == 4

    reading.press("Ctrl+F").type("monday").press("Esc", "F2").choose("Make “Monday”", "Event")
    assert surfaces(reading.analysis)["Monday"].type == "EVENT"


def test_one_mention_is_relinked_and_survives_a_new_analysis(reading):
    reading.right_click(mention(reading.analysis, "Brantwick", 0)).choose("Link to Another").type("Microsoft")
    reading.press("Tab", "Tab", "Space", "Return", "Ctrl+R")
    assert [mention(reading.analysis, "Brantwick", n).label for n in (0, 1)] == ["Microsoft", "Brantwick"]


def test_an_edge_is_added_by_hand_and_a_refusal_keeps_the_form(reading):
    reading.click_names("Ana Roe", "Quillmere").press("Ctrl+Shift+E").click("Confirm")
    assert "Give a relation" in reading.form.trouble.text()
    reading.type("employer", reading.form.relation).press("Esc")
    assert reading.form.preview.text() == "Quillmere is or was the employer of Ana Roe"
    (hop,) = reading.click("Confirm").paths.path.hops
    assert (hop.relation, hop.origin) == ("P108", "confirmed") and "added by hand" in reading.reads(
        reading.panel
    )
