"""Real clicks on the real window, with the real models."""

import threading

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QLabel

from helpers import UNKNOWNS, dump, surfaces, write_pack
from newspath.desk import Desk
from newspath.path_panel.lists import AlternativeRow, VerdictRow
from newspath.reading.offsets import Offsets
from newspath.theme import apply_theme
from newspath.window import Window
from newspath.wording import NO_CONNECTION
from newspath_engine import Library
from newspath_engine.library.models import Models
from newspath_resources import FIRST_SAMPLE

LEFT = Qt.MouseButton.LeftButton
PATIENCE = 120_000


class Analyst:
    def __init__(self, qtbot, path, models):
        self.qtbot, self.path, self.models = qtbot, path, models

    def start(self, *sources):
        self.window = Window(Desk(lambda: Library(self.path, self.models)))
        self.qtbot.addWidget(self.window)
        self.view, self.panel = self.window.view, self.window.panel
        self.window.show()
        self.qtbot.waitActive(self.window)
        self.window.desk.start([str(source) for source in sources])
        return self

    def wait(self):
        self.qtbot.waitUntil(lambda: not self.window.desk.busy, timeout=PATIENCE)
        self.qtbot.wait(10)  # new widgets are laid out and shown by the event loop
        return self

    def press(self, key):
        self.qtbot.keyClick(self.window.windowHandle(), key, Qt.KeyboardModifier.ControlModifier)
        return self.wait()

    def paste(self, text):
        QGuiApplication.clipboard().setText(text)
        return self.press(Qt.Key.Key_V)

    def point_of(self, name):
        mention = surfaces(self.window.desk.analysis)[name]
        self.view.reveal((mention.start, mention.end))
        return self.view.highlight_boxes(mention)[0].center().toPoint()

    def click_names(self, *names):
        for name in names:
            self.qtbot.mouseClick(self.view.viewport(), LEFT, pos=self.point_of(name))
        return self.wait()

    def click(self, widget):
        self.qtbot.mouseClick(widget, LEFT)
        return self.wait()

    def shown(self, kind):
        return [widget for widget in self.panel.findChildren(kind) if not widget.isHidden()]


@pytest.fixture
def analyst(qapp, qtbot, tmp_path, models):
    apply_theme(qapp)
    return Analyst(qtbot, tmp_path / "library.sqlite", models)


def test_open_click_click_reject_see_another_answer_confirm_reopen(analyst):
    analyst.start().wait().paste(
        "Tilda Varnhagen founded Quillmere Logistics, whose chief executive is Osric Pellandine. "
        "Varnhagen is married to Pellandine."
    )
    analyst.click_names("Tilda Varnhagen", "Osric Pellandine")
    assert [hop.label for hop in analyst.panel.path.hops] == ["spouse"]

    analyst.click(analyst.panel.chain.rows[0].buttons["Reject"])
    assert analyst.panel.path.labels == ("Tilda Varnhagen", "Quillmere Logistics", "Osric Pellandine")
    assert [arc.origin for arc in analyst.view.arcs] == ["text", "text"]

    analyst.click(analyst.panel.chain.rows[0].buttons["Confirm"])
    assert [arc.origin for arc in analyst.view.arcs] == ["confirmed", "text"]

    analyst.window.close()
    shelf = analyst.start().wait().window.shelf.list
    analyst.qtbot.mouseClick(shelf.viewport(), LEFT, pos=shelf.visualItemRect(shelf.item(0)).center())
    analyst.wait().click_names("Tilda Varnhagen", "Osric Pellandine")
    assert [hop.origin for hop in analyst.panel.path.hops] == ["confirmed", "text"]

    assert [hop.origin for hop in analyst.press(Qt.Key.Key_Z).panel.path.hops] == ["text", "text"]
    (rejection,) = analyst.shown(VerdictRow)
    assert [hop.label for hop in analyst.click(rejection.withdraw).panel.path.hops] == ["spouse"]


def test_the_text_is_on_screen_while_the_models_are_still_loading(analyst, monkeypatch):
    loading, load = threading.Event(), analyst.models.load
    monkeypatch.setattr(analyst.models, "load", lambda progress: (loading.wait(60), load(progress)))
    analyst.start(FIRST_SAMPLE)
    analyst.qtbot.waitUntil(lambda: "Daniel Craig" in analyst.view.toPlainText(), timeout=PATIENCE)
    assert analyst.view.isVisible() and analyst.window.desk.analysis is None
    loading.set()
    assert analyst.wait().window.desk.analysis.mentions
    assert analyst.models.device_name in analyst.window.status.device.text()


def test_choosing_a_hop_lights_up_its_sentence_even_after_emoji(analyst):
    analyst.start().wait().paste("🚢" * 30 + " Ships came in. " + UNKNOWNS)
    analyst.click_names("Tilda Varnhagen", "Osric Pellandine").click(analyst.panel.chain.rows[2])
    ((start, end),) = analyst.view.evidence
    assert analyst.window.desk.analysis.article.text[start:end].startswith("Brantwick Freight is led by")


def test_hovering_shows_the_entitys_card(analyst):
    analyst.start(FIRST_SAMPLE).wait()
    analyst.qtbot.mouseMove(analyst.view.viewport(), analyst.point_of("Campbell"))
    analyst.qtbot.waitUntil(analyst.view.card.isVisible)
    assert analyst.view.card.name.text() == "Martin Campbell"
    assert "director" in analyst.view.card.description.text()


def test_weak_candidates_come_only_on_request_and_can_be_drawn(analyst):
    analyst.start(FIRST_SAMPLE).wait().click_names("Rachel Weisz", "Martin Campbell")
    before = len(analyst.shown(AlternativeRow))
    rows = analyst.click(analyst.panel.weak_button).shown(AlternativeRow)
    assert len(rows) > before
    weakest = rows[-1].path
    assert analyst.click(rows[-1]).panel.path == weakest
    assert analyst.panel.message.text().startswith("Weak candidate")


def test_no_connection_and_the_same_entity_twice_are_said_plainly(analyst):
    analyst.start().wait().paste(
        "Ines Talvik won in Riga. Talvik smiled.\n\nSeparately, Osric Pell left Norvane Foods."
    )
    assert "same entity" in analyst.click_names("Ines Talvik", "Talvik").window.status.currentMessage()
    assert analyst.click_names("Osric Pell").panel.message.text() == NO_CONNECTION
    assert analyst.view.arcs == []


def test_an_unreadable_file_is_one_sentence_and_changes_nothing(analyst, tmp_path):
    analyst.start(FIRST_SAMPLE).wait()
    before = dump(analyst.path)
    (tmp_path / "scan.txt").write_bytes(b"%PDF-1.7\n\x00\x01")
    analyst.window.desk.open_source(str(tmp_path / "scan.txt"))
    assert "PDF" in analyst.wait().window.banner.label.text() and analyst.window.banner.isVisible()
    assert "Daniel Craig" in analyst.view.toPlainText() and dump(analyst.path) == before


def test_a_missing_model_is_one_sentence_and_the_text_can_still_be_read(analyst, tmp_path):
    analyst.models = Models(tmp_path)
    assert "missing or damaged" in analyst.start(FIRST_SAMPLE).wait().window.banner.label.text()
    assert "Daniel Craig" in analyst.view.toPlainText() and analyst.window.shelf.list.count() == 0


def test_markup_in_an_article_stays_text(analyst):
    text = "Ana Roe founded <b>the</b> firm Delmar <img src='x.png'> in 2001."
    analyst.start().wait().paste(text).click_names("Ana Roe", "Delmar")
    assert analyst.view.toPlainText() == text
    quoting = [label for label in analyst.window.findChildren(QLabel) if "<b>" in label.text()]
    assert quoting and all(label.textFormat() == Qt.TextFormat.PlainText for label in quoting)


def test_importing_a_graph_links_the_open_article_to_it(analyst, tmp_path):
    analyst.start().wait().paste(UNKNOWNS)
    analyst.window.desk.import_graph(
        write_pack(tmp_path / "pack", [("q", "Quillmere Logistics", "company")], [])
    )
    assert surfaces(analyst.wait().window.desk.analysis)["Quillmere Logistics"].entity == "q"


@given(st.text(st.sampled_from("aé🚢\n"), max_size=12))
def test_offsets_agree_with_utf16(text):
    offsets = Offsets(text)
    for offset in range(len(text) + 1):
        assert offsets.to_qt(offset) == len(text[:offset].encode("utf-16-le")) // 2
        assert offsets.from_qt(offsets.to_qt(offset)) == offset
