"""Themes, remembered settings, accessible names, and unexpected errors."""

import logging
import sys
import threading

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAccessible, QColor, QGuiApplication
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QComboBox, QLabel, QLineEdit, QSplitter

from newspath.theme import DARK, LIGHT, colours
from newspath.widgets.basics import plain_label
from newspath.widgets.layouts import Sheet
from newspath_engine.library.judging.review import Review
from newspath_engine.store.sql import run

SECRET = "Quillmere"
SUED = f"[{SECRET}] sued [Brantwick].", (SECRET, "sued", "Brantwick")


def test_the_theme_follows_the_system_until_one_is_chosen(analyst):
    system = QGuiApplication.styleHints().colorSchemeChanged
    analyst.start().wait()
    system.emit(Qt.ColorScheme.Dark)
    assert colours() is DARK and analyst.window.grab().toImage().pixelColor(700, 700) == QColor(DARK.paper)
    analyst.choose("View", "Theme", "Light")
    system.emit(Qt.ColorScheme.Dark)
    assert colours() is LIGHT


def test_text_size_layout_and_the_open_article_are_remembered(analyst):
    def state():
        sizes = analyst.wait().window.findChild(QSplitter, "read").sizes()
        return analyst.view.boxes((0, 9))[0].width(), sizes[0], colours(), analyst.view.toPlainText()

    analyst.has(SUED).start().wait()
    usual = analyst.click_row(analyst.workspace.read.shelf.list, 0) and state()
    handle = analyst.window.findChild(QSplitter, "read").handle(1)
    analyst.press("Ctrl+=", "Ctrl+=").choose("View", "Theme", "Dark").drag(
        handle, QPoint(0, 9), QPoint(-30, 9)
    )
    changed = state()
    assert changed[0] > usual[0] and changed[1] != usual[1]
    assert analyst.quit().start().wait() and state() == changed
    assert SECRET not in (analyst.folder / "window.ini").read_text()


@pytest.mark.parametrize("theme", [LIGHT, DARK])
def test_text_has_enough_contrast(theme):
    def luminance(name):
        channels = QColor(getattr(theme, name)).getRgbF()[:3]
        return sum(
            w * ((c + 0.055) / 1.055) ** 2.4 for w, c in zip((0.2126, 0.7152, 0.0722), channels, strict=True)
        )

    for ink in ("ink", "muted", "accent", "warning"):
        for ground in ("paper", "panel", "raised", "chosen"):
            darker, lighter = sorted((luminance(ink), luminance(ground)))
            assert (lighter + 0.05) / (darker + 0.05) >= 4.5, (ink, ground)


def test_every_control_has_an_accessible_name(analyst):
    workspace = analyst.has(SUED).start().wait().workspace
    analyst.click_row(workspace.read.shelf.list, 0).click_names(SECRET, "Brantwick")
    for number in range(1, 7):
        analyst.press(f"Ctrl+{number}")
        for kind in (QAbstractButton, QAbstractItemView, QComboBox, QLineEdit):
            for control in analyst.shown(kind):
                is_part_of_a_field = isinstance(control.parent(), QLineEdit)
                assert is_part_of_a_field or QAccessible.queryAccessibleInterface(control).text(
                    QAccessible.Text.Name
                )


def test_an_unexpected_error_is_reported_without_the_articles_words(analyst, monkeypatch):
    def broken(review, items, *_):
        with review._library.store.writing() as connection:
            run(connection, "INSERT INTO nowhere VALUES (:name)", name=items[0].head_label)

    workspace = analyst.has(SUED).start().wait().press("Ctrl+2").workspace
    workspace.desk.crashed.disconnect(analyst.crashes.append)
    with monkeypatch.context() as patched:
        patched.setattr(Review, "judge", broken)
        analyst.press("C").until(analyst.window.faults.dialog.isVisible).click(
            analyst.window.faults.dialog.copy
        )
    copied, logged = QGuiApplication.clipboard().text(), (analyst.folder / "newspath.log").read_text()
    assert (
        "OperationalError" in copied and "in broken" in copied and copied in logged and SECRET not in logged
    )
    assert (
        analyst.click("Close", analyst.window.faults.dialog).press("C").workspace.review.edges.list.total == 0
    )


def test_errors_in_the_window_and_in_logs_are_caught_too(analyst, monkeypatch):
    def broken():
        raise KeyError(SECRET)

    for owner, name in ((sys, "excepthook"), (threading, "excepthook")):
        monkeypatch.setattr(owner, name, getattr(owner, name))
    monkeypatch.setattr(logging.getLogger(), "handlers", [])
    faults = analyst.start().wait().window.faults
    faults.catch_everything()
    logging.getLogger("reader").error("Cannot read %s", SECRET, exc_info=ValueError(SECRET))
    analyst.workspace.sources.cancel.clicked.connect(broken)
    analyst.workspace.sources.cancel.click()
    analyst.until(faults.dialog.isVisible)
    logged = (analyst.folder / "newspath.log").read_text()
    assert "ValueError" in logged and "KeyError" in logged and SECRET not in logged


def test_a_file_that_is_no_library_is_one_sentence_and_stays_as_it_is(analyst):
    analyst.path.write_text("Notes that somebody keeps. " * 40)
    assert "not a Newspath library" in analyst.start(choice=None).wait().workspace.banner.label.text()
    assert analyst.press("Ctrl+2", "Ctrl+3", "Ctrl+6").path.read_text().startswith("Notes")


def test_another_text_size_keeps_the_readers_place(analyst):
    view = analyst.has(["\n\n".join(f"Line {number}." for number in range(99))]).start().wait().view
    analyst.click_row(analyst.workspace.read.shelf.list, 0)
    for pixels in range(400, 450, 10):  # between paragraphs too
        view.scroll_to(pixels)
        top = view.offset_at(QPoint(0, 0))
        assert abs(analyst.press("Ctrl+=", "Ctrl+-").view.offset_at(QPoint(0, 0)) - top) < 20


def test_a_long_column_is_filled_in_turns_and_a_newer_filling_replaces_it(qtbot):
    qtbot.addWidget(sheet := Sheet("Cards"))
    sheet.show()
    for name, length in (("old", 90), ("new", 25)):
        sheet.fill(plain_label(f"{name} {number}") for number in range(length))
        assert sheet.body.count() < length
    qtbot.waitUntil(lambda: sheet.body.count() >= 25)
    shown = [label.text() for label in sheet.findChildren(QLabel) if label.isVisible()]
    assert shown == [f"new {number}" for number in range(25)]
