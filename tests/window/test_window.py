"""Real clicks on the real window, with the real models."""

import threading

from analyst import SHIFT, rows_of
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QLabel

from helpers import UNKNOWNS, dump
from newspath.path_panel.lists import AlternativeRow, VerdictRow
from newspath.widgets.offsets import Offsets
from newspath.wording import NO_CONNECTION
from newspath_engine.library.models import Models
from newspath_resources import FIRST_SAMPLE


def test_open_click_click_reject_see_another_answer_confirm_reopen(analyst):
    analyst.start().wait().paste(
        "Tilda Varnhagen founded Quillmere Logistics, whose chief executive is Osric Pellandine. "
        "Varnhagen is married to Pellandine."
    )
    analyst.click_names("Tilda Varnhagen", "Osric Pellandine")
    assert [hop.label for hop in analyst.paths.path.hops] == ["spouse"]

    analyst.click(analyst.paths.chain.rows[0].buttons["Reject"])
    assert analyst.paths.path.labels == ("Tilda Varnhagen", "Quillmere Logistics", "Osric Pellandine")
    assert [arc.origin for arc in analyst.view.arcs] == ["text", "text"]

    analyst.click(analyst.paths.chain.rows[0].buttons["Confirm"])
    assert [arc.origin for arc in analyst.view.arcs] == ["confirmed", "text"]

    analyst.quit().start().wait().click_names("Tilda Varnhagen", "Osric Pellandine")
    assert [hop.origin for hop in analyst.paths.path.hops] == ["confirmed", "text"]

    assert [hop.origin for hop in analyst.press("Ctrl+Z").paths.path.hops] == ["text", "text"]
    (rejection,) = analyst.shown(VerdictRow)
    assert [hop.label for hop in analyst.click(rejection.withdraw).paths.path.hops] == ["spouse"]


def test_the_text_is_on_screen_while_the_models_are_still_loading(analyst, monkeypatch):
    loading, load = threading.Event(), analyst.models.load
    monkeypatch.setattr(analyst.models, "load", lambda progress: (loading.wait(60), load(progress)))
    analyst.start(FIRST_SAMPLE)
    analyst.until(lambda: "Daniel Craig" in analyst.view.toPlainText())
    assert analyst.view.isVisible() and analyst.analysis is None
    loading.set()
    assert analyst.wait().analysis.mentions
    assert analyst.models.device_name in analyst.workspace.status.device.text()


def test_choosing_a_hop_lights_up_its_sentence_even_after_emoji(analyst):
    analyst.start().wait().paste("🚢" * 30 + " Ships came in. " + UNKNOWNS)
    analyst.click_names("Tilda Varnhagen", "Osric Pellandine").click(analyst.paths.chain.rows[2])
    ((start, end),) = analyst.view.evidence
    assert analyst.analysis.article.text[start:end].startswith("Brantwick Freight is led by")


def test_hovering_shows_the_entitys_card(analyst):
    analyst.start(FIRST_SAMPLE).wait()
    analyst.qtbot.mouseMove(analyst.view.viewport(), analyst.point_of("Campbell"))
    analyst.qtbot.waitUntil(analyst.view.card.isVisible)
    assert analyst.view.card.name.text() == "Martin Campbell"
    assert "director" in analyst.view.card.description.text()


def test_weak_candidates_come_only_on_request_and_can_be_drawn(analyst):
    analyst.start(FIRST_SAMPLE).wait().click_names("Rachel Weisz", "Martin Campbell")
    before = len(analyst.shown(AlternativeRow))
    rows = analyst.click(analyst.paths.weak_button).shown(AlternativeRow)
    assert len(rows) > before
    weakest = rows[-1].path
    assert analyst.click(rows[-1]).paths.path == weakest
    assert analyst.paths.message.text().startswith("Weak candidate")


def test_no_connection_and_the_same_entity_twice_are_said_plainly(analyst):
    analyst.start().wait().paste(
        "Ines Talvik won in Riga. Talvik smiled.\n\nSeparately, Osric Pell left Norvane Foods."
    )
    assert "same entity" in analyst.click_names("Ines Talvik", "Talvik").told
    assert analyst.click_names("Osric Pell").paths.message.text() == NO_CONNECTION
    assert analyst.view.arcs == []


def test_an_unreadable_file_is_one_sentence_and_changes_nothing(analyst, tmp_path):
    analyst.start(FIRST_SAMPLE).wait()
    before = dump(analyst.path)
    (tmp_path / "scan.txt").write_bytes(b"%PDF-1.7\n\x00\x01")
    analyst.drop(tmp_path / "scan.txt")
    assert "PDF" in analyst.wait().workspace.banner.label.text() and analyst.workspace.banner.isVisible()
    assert "Daniel Craig" in analyst.view.toPlainText() and dump(analyst.path) == before


def test_a_missing_model_is_one_sentence_and_the_text_can_still_be_read(analyst, tmp_path):
    analyst.models = Models(tmp_path)
    assert "missing or damaged" in analyst.start(FIRST_SAMPLE).wait().workspace.banner.label.text()
    assert "Daniel Craig" in analyst.view.toPlainText() and analyst.workspace.read.shelf.list.total == 0


def test_markup_in_an_article_stays_text(analyst):
    text = "Ana Roe founded <b>the</b> firm Delmar <img src='x.png'> in 2001."
    analyst.start().wait().paste(text).click_names("Ana Roe", "Delmar")
    assert analyst.view.toPlainText() == text
    analyst.click(analyst.paths.chain.rows[0].buttons["Confirm"])
    for number in range(1, 7):
        analyst.press(f"Ctrl+{number}")
    labels = analyst.window.findChildren(QLabel)
    marked_up = [label.text() for label in labels if label.textFormat() != Qt.TextFormat.PlainText]
    marked_up += [label.toolTip() for label in labels]
    assert any("&lt;img" in words for words in marked_up)
    assert not any("<img" in words or "<b>" in words for words in marked_up)


def test_names_are_chosen_and_found_without_a_mouse(analyst):
    analyst.start().wait().paste("🚢 " + UNKNOWNS).press("Right", "Return")
    assert analyst.panel.entity.summary.name.text() == "Tilda Varnhagen"
    assert [row.hop.label for row in analyst.panel.entity.strongest.rows] == ["founded by"]

    analyst.press("Ctrl+F").type("brantwick").press("Return")
    assert analyst.workspace.read.find_bar.count.text() == "2 of 2"
    assert analyst.view.textCursor().selectedText() == "Brantwick"
    analyst.press("Esc", "Right", "Right", "Return")
    assert analyst.paths.path.labels[-1] == "Osric Pellandine" and analyst.view.found == []

    while not analyst.paths.chain.rows[1].hasFocus():
        analyst.press("Tab")
    analyst.press("C", "Ctrl+Shift+C")
    assert [hop.origin for hop in analyst.paths.path.hops] == ["text", "confirmed", "text"]
    assert analyst.paths.chain.rows[1].hasFocus()
    copied = QGuiApplication.clipboard().text()
    assert "sued Brantwick Freight [1]" in copied and "not confirmed" in copied


def test_the_article_clicked_last_is_the_one_shown(analyst):
    analyst.has(*([f"[Firm {letter}] grew."] for letter in "ABC")).start().wait()
    shelf = analyst.workspace.read.shelf.list
    for number in (0, 2, 1):
        shelf.select_row(number)
    assert analyst.wait().view.toPlainText() == "Firm B grew."
    assert rows_of(shelf)[shelf.currentIndex().row()].startswith("Firm B")


def test_a_map_can_be_rearranged_and_never_overlaps(analyst):
    analyst.start(FIRST_SAMPLE).wait().click_names("Rachel Weisz", "Eva Green", "Martin Campbell", held=SHIFT)
    view = analyst.workspace.read.map.view
    labels = {item.node.label: item for item in view.nodes.values()}
    assert view.isVisible() and {"Daniel Craig", "Casino Royale"} < labels.keys() and not view.overlaps()
    assert analyst.view.height() > 0.7 * view.height()
    assert len(analyst.panel.map_edges.rows) == len(view.arrows)

    dragged, before = labels["Eva Green"], labels["Eva Green"].pos()
    start, end = (view.mapFromScene(item.pos()) for item in (dragged, labels["Rachel Weisz"]))
    analyst.drag(view.viewport(), start, end)
    assert dragged.pos() != before and not view.overlaps()

    scale = view.transform().m11()
    assert analyst.press("+") and view.transform().m11() > scale
    assert analyst.press("0") and view.viewport().rect().contains(view.mapFromScene(dragged.pos()))
    assert not analyst.press("Esc").workspace.read.map.isVisible()


@given(st.text(st.sampled_from("aé🚢\n"), max_size=12))
def test_offsets_agree_with_utf16(text):
    offsets = Offsets(text)
    for offset in range(len(text) + 1):
        assert offsets.to_qt(offset) == len(text[:offset].encode("utf-16-le")) // 2
        assert offsets.from_qt(offsets.to_qt(offset)) == offset
