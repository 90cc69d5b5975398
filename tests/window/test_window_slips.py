"""Slips of the hand and of timing, none of which may decide anything that the analyst did not mean."""

import threading
from contextlib import contextmanager

import pytest
from analyst import LEFT, PLAIN
from PySide6.QtCore import QEvent, QPointF
from PySide6.QtGui import QCloseEvent, QFontMetricsF, QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from test_window_review import DENIED, SUED, WED, verdicts

from newspath.map.items import CENTRED, EdgeItem, NodeItem
from newspath_engine import Edge, Hop, NewspathError, Node, Query
from newspath_engine.library.correcting.corrections import Corrections
from newspath_engine.library.judging.review import Review


@contextmanager
def slow_disk(analyst):
    disk = threading.Event()
    analyst.workspace.desk.writes.run(lambda _: disk.wait(10))
    try:
        yield
    finally:
        disk.set()


def refuse(*_):
    raise NewspathError("The library is busy.")


def show(analyst, number):
    analyst.workspace.reading.open_stored(analyst.stored[number].id)
    return analyst.wait()


def finish_double_click(analyst, button):
    for kind in (QEvent.Type.MouseButtonDblClick, QEvent.Type.MouseButtonRelease):
        QApplication.sendEvent(button, QMouseEvent(kind, QPointF(5, 5), QPointF(5, 5), LEFT, LEFT, PLAIN))
    return analyst.wait()


def test_a_note_goes_to_its_own_article_when_another_opens_behind_the_form(analyst):
    show(analyst.has(WED, DENIED).start().wait(), 0).click_names("Daniel Craig")
    rows = analyst.panel.entity.strongest
    analyst.click(rows.rows[0].buttons["Confirm"]).choose("Note", menu=rows.rows[0].buttons["More"].menu())
    show(analyst, 1).enter("Seen at the registry")
    with analyst.library() as library:
        notes = [[judged.verdict.note for judged in library.verdicts(each)] for each in analyst.stored]
    assert notes == [["Seen at the registry"], []]


def test_the_corrected_article_is_read_again_when_another_opens_behind_the_form(analyst, monkeypatch):
    read = []
    monkeypatch.setattr(Corrections, "reread", lambda _, id_: read.append(id_))
    show(analyst.has(SUED, WED).start().wait(), 0).right_click("Ana Roe").choose("Change Name")
    show(analyst, 1).enter("Ana Rowe", analyst.form.focusWidget())
    assert read == [analyst.stored[0].id]


def test_the_keys_stay_with_their_hop_when_the_list_changes_unasked(analyst):
    show(analyst.has(SUED).start().wait(), 0).click_names("Brantwick")
    answer = analyst.panel.entity.strongest
    first, second = (row.hop for row in answer.rows)
    analyst.click(answer.rows[0])
    for verdict, focused in (("confirmed", [first.key]), ("rejected", [])):
        with analyst.library() as library:
            library.judge(analyst.analysis, second if focused else first, verdict)
        analyst.workspace.reading.reload()
        assert analyst.wait() and [row.hop.key for row in answer.rows if row.hasFocus()] == focused


def test_a_double_click_gives_one_verdict(analyst):
    button = analyst.has(SUED).start().wait().press("Ctrl+2").workspace.review.edges.buttons["Confirm"]
    assert len(verdicts(finish_double_click(analyst.click(button), button))) == 1

    show(analyst.press("Ctrl+Z", "Ctrl+1"), 0).click_names("Brantwick")
    answer = analyst.panel.entity.strongest
    analyst.click(answer.rows[0].buttons["Reject"])
    assert len(verdicts(finish_double_click(analyst, answer.rows[0].buttons["Reject"]))) == 1


def test_typing_is_never_taken_for_verdicts(analyst):
    edges = analyst.has(SUED).start().wait().press("Ctrl+2").workspace.review.edges
    analyst.type("Bra", edges.about)
    assert analyst.popup
    QTest.keyClicks(analyst.popup, "ncruf")
    assert analyst.wait() and edges.about.text() == "Brancruf" and verdicts(analyst) == []

    analyst.press("Ctrl+1", "Ctrl+2")
    with slow_disk(analyst):
        QTest.keyClicks(edges.list, "cn")
    analyst.wait().type("r")
    assert len(verdicts(analyst)) == 1 and edges.note.text() == "r"


def test_typing_in_an_open_menu_or_list_of_choices_decides_nothing(analyst):
    review = analyst.has(SUED).start().wait().press("Ctrl+2", "C").workspace.review
    analyst.click_tab(review, "History").click(review.history.kind)
    assert analyst.popup and len(verdicts(analyst.press("W"))) == 1
    review.history.kind.hidePopup()

    show(analyst.wait().press("Ctrl+Z", "Ctrl+1"), 0).click_names("Brantwick")
    hop = analyst.panel.entity.strongest.rows[0]
    analyst.click(hop)
    (menu := hop.buttons["More"].menu()).popup(hop.mapToGlobal(hop.rect().center()))
    assert verdicts(analyst.press("R")) == []
    menu.close()


def test_a_case_that_could_not_be_shown_cannot_be_decided(analyst, monkeypatch):
    edges = analyst.has(SUED).start().wait().press("Ctrl+2").workspace.review.edges
    monkeypatch.setattr(Review, "evidence", refuse)
    assert verdicts(analyst.press("J", "C")) == []
    assert analyst.reads(edges.case) == "The library is busy."


@pytest.mark.parametrize(("by", "fails"), [("keys", False), ("keys", True), ("title bar", True)])
def test_quitting_waits_for_a_verdict_and_stops_if_it_fails(analyst, monkeypatch, by, fails):
    workspace = analyst.has(SUED).start().wait().press("Ctrl+2").workspace
    if fails:
        monkeypatch.setattr(Review, "judge", refuse)
    with slow_disk(analyst):
        QTest.keyClicks(workspace.review.edges.list, "c")
        if by == "keys":
            QTest.keySequence(analyst.window, "Ctrl+Q")
        else:
            QApplication.sendEvent(analyst.window.windowHandle(), QCloseEvent())
        assert analyst.window.isVisible() and "Saving" in workspace.status.doing.text()
    analyst.until(lambda: not workspace.desk.busy)
    assert analyst.window.isVisible() == workspace.banner.isVisible() == fails
    assert len(verdicts(analyst)) == (not fails)


def test_a_saved_search_is_forgotten_only_after_asking(analyst):
    with analyst.library() as library:
        library.search.save("Lawsuits", Query("sued"))
    saved = analyst.start().wait().press("Ctrl+3").workspace.search.saved.list
    assert analyst.click_row(saved, 0).press("Del") and saved.total == 1
    assert analyst.click("Forget") and saved.total == 0


def test_a_feed_is_dropped_only_after_asking(analyst, tmp_path):
    (feed := tmp_path / "news.rss").write_text(
        '<rss version="2.0"><channel><title>News</title></channel></rss>'
    )
    with analyst.library() as library:
        library.feeds.add(feed)
    inbox = analyst.start().wait().press("Ctrl+5").workspace.inbox
    analyst.click_tab(inbox, "Feeds").click_row(inbox.feeds.list, 0).click("Stop following…")
    assert inbox.feeds.list.total == 1
    assert analyst.click("Stop following") and inbox.feeds.list.total == 0


def test_a_guess_and_a_dispute_are_told_in_the_side_panel_and_to_a_screen_reader(analyst):
    both = f"{WED[0]} [Rachel Weisz] hired [Norvane].", WED[1], ("Rachel Weisz", "hired", "Norvane")
    show(analyst.has(both).start().wait(), 0).click_names("Norvane").click("Map")
    assert "Inferred" in analyst.workspace.read.map.view.accessibleDescription()

    hop = Hop("Q4547", "P26", "Q134077", "spouse", "graph")
    analyst.workspace.selection.select("Q4547")
    analyst.wait().workspace.selection.strongest_found.emit(
        [Edge(hop, "Craig", "Weisz", denied_by="Registry")]
    )
    assert "denied by Registry" in analyst.wait().reads(analyst.panel)


def test_a_long_label_on_a_map_never_pushes_its_denial_out_of_sight(qapp):
    hop = Hop("a", "stated", "b", "agreed to sell its remaining European operations " * 2, "text", "denied")
    arrow = EdgeItem(Edge(hop, "A", "B"), *(NodeItem(Node(n, n, "", ord(n) * 400, 0, False)) for n in "ab"))
    needed = QFontMetricsF(arrow.font).boundingRect(arrow.label_box, CENTRED, arrow.text)
    assert arrow.text.startswith("DENIED\nagreed") and needed.height() <= arrow.label_box.height()
