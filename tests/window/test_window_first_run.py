"""The sample, its hint and its leaving; and About."""

import pytest
from analyst import rows_of
from PySide6.QtWidgets import QLabel

from helpers import UNKNOWNS, surfaces
from newspath.shell import about
from newspath_resources import HINTED_NAMES

NAMES = HINTED_NAMES.read_text("utf-8").splitlines()


def titles(analyst):
    return [row.partition(" ")[0] for row in rows_of(analyst.workspace.read.shelf.list)]


def test_the_hint_points_at_two_connected_names_until_two_have_been_connected(analyst):
    analyst.start(choice=None, new=True).wait()
    assert [mention.label for mention in analyst.view.hinted] == NAMES
    assert all(name in analyst.reads(analyst.panel.try_it) for name in NAMES)
    assert analyst.workspace.first_run.isVisible()

    analyst.quit().start(choice=None, new=True).wait().window.resize(1200, 520)
    second = surfaces(analyst.analysis)[NAMES[1]]
    box = analyst.wait().click_names(NAMES[0]).view.highlight_boxes(second)[0]
    assert analyst.view.viewport().rect().contains(box.toRect()) and analyst.panel.try_it.isVisible()
    assert len(analyst.click_names(NAMES[1]).paths.path.hops) > 1
    assert not analyst.view.hinted and not analyst.panel.try_it.isVisible()
    assert analyst.quit().start(new=True).wait().analysis and not analyst.view.hinted


def test_the_sample_makes_way_for_the_first_real_article(analyst):
    analyst.start(new=True).wait().paste(UNKNOWNS)
    assert titles(analyst) == ["Tilda"] and "Samples" in analyst.told
    analyst.choose("File", "Samples", "Casino").paste("Ana Roe founded Delmar.")
    assert len(titles(analyst)) == 3


def test_a_sample_with_verdicts_goes_only_on_request(analyst):
    analyst.start(new=True).wait().click_names(*NAMES).press("Ctrl+2", "C").paste(UNKNOWNS)
    assert len(titles(analyst)) == 2
    assert titles(analyst.click("Delete the sample")) == ["Tilda"]


def test_a_corrected_sample_goes_only_on_request(analyst):
    sample = analyst.start(new=True).wait().analysis
    with analyst.library() as library:
        library.corrections.remove(sample, sample.mentions[0])
    assert len(titles(analyst.paste(UNKNOWNS))) == 2


def test_what_each_choice_sends_can_be_read_in_a_small_window(analyst):
    workspace = analyst.start(choice=None, new=True).wait().workspace
    workspace.banner.say("Something has happened.")
    analyst.window.resize(1024, 600)
    for label in analyst.wait().shown(QLabel, workspace.first_run):
        assert label.height() >= label.heightForWidth(label.width())


def test_no_sample_is_added_to_work_that_has_begun(analyst):
    assert titles(analyst.has(["[Delmar] grew."]).start(new=True).wait()) == ["Delmar"]


@pytest.mark.parametrize("is_installed", [False, True])
def test_about_names_the_device_and_lists_the_licences(analyst, monkeypatch, tmp_path, is_installed):
    monkeypatch.setattr(about, "LICENCES", tmp_path / "licences.txt")
    listed = "".join(f"<b>Package {number}</b>, MIT\n" for number in range(3000))
    if is_installed:
        about.LICENCES.write_text(listed)
    box = analyst.start().wait().choose("Help", "About").form
    assert analyst.models.device_name in analyst.reads(box)
    if is_installed:
        assert analyst.until(lambda: len(box.licences.toPlainText()) >= len(listed))
        assert box.licences.toPlainText() == listed and box.licences.verticalScrollBar().value() == 0
    else:
        assert "bert-base-NER" in box.licences.toPlainText()
        assert "TERMS AND CONDITIONS" in box.licences.toPlainText()
    analyst.click("Close")
