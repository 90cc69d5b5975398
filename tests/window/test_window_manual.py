"""Follows the manual in the real window, and takes its pictures on the way. To renew them:

NEWSPATH_PICTURES=docs/images ./start test tests/window/test_window_manual.py
"""

import ast
import os
import re
from itertools import pairwise
from pathlib import Path

import pytest
from analyst import SHIFT
from PySide6.QtGui import QAction, QGuiApplication, QKeySequence, QShortcut

from manual import PAGES, ROOT
from newspath_resources import HINTED_NAMES, SAMPLES

GUIDES = [
    PAGES[name]
    for name in ("installing", "getting-started", "daily-use", "graphs", "troubleshooting", "rules")
]
KEYS = r"(?:Ctrl\+(?:Shift\+)?\w|F\d)\b"


@pytest.fixture
def picture(analyst, tmp_path):
    def take(name, height):
        analyst.window.resize(1360, height)
        analyst.wait().view.verticalScrollBar().setValue(0)
        analyst.workspace.status.clearMessage()
        path = Path(os.environ.get("NEWSPATH_PICTURES", tmp_path)) / f"{name}.png"
        assert analyst.window.grab().save(str(path))

    return take


def test_a_new_analyst_can_follow_the_manual(analyst, picture):
    workspace = analyst.start(choice=None, new=True).wait().workspace
    picture("first-run", 920)
    analyst.click("Stay offline")
    for sample in sorted(SAMPLES.glob("*.txt"), reverse=True):
        analyst.drop(sample).wait()

    analyst.click_names(*HINTED_NAMES.read_text("utf-8").splitlines()).click(analyst.paths.chain.rows[2])
    path = analyst.paths.path
    assert path.labels == ("Martin Campbell", "Casino Royale", "Daniel Craig", "Rachel Weisz")
    assert [hop.origin for hop in path.hops] == ["graph", "graph", "text"]
    picture("path", 900)
    analyst.click("Copy with sources")
    assert "not confirmed" in QGuiApplication.clipboard().text()
    assert analyst.click("Confirm").paths.path.hops[2].origin == "confirmed"
    assert analyst.press("Ctrl+Z").paths.path.hops[2].origin == "text"

    analyst.press("Esc").click_names(
        "Rachel Weisz", "Eva Green", "Martin Campbell", "Ian Fleming", held=SHIFT
    )
    picture("map", 720)

    analyst.press("Esc", "Ctrl+3").enter("Martin Camp", workspace.search.form.path.anchor)
    analyst.enter("whose director").enter("cast member")
    assert [hit.article.title for hit in workspace.search.hits.items] == [analyst.analysis.article.title]
    picture("search", 620)

    analyst.choose("View", "Theme", "Dark").press("Ctrl+2", "J", "J", "J")
    picture("review", 520)
    analyst.choose("View", "Theme", "Follow")


def label(text):
    return text.replace("&", "").removesuffix("…")


def bold_in(page):
    """Bold words are the window's own, unless they make a sentence."""
    bold = (after.content for token, after in pairwise(page.inline) if token.type == "strong_open")
    return [words for words in bold if not words.endswith(".")]


def action_at(window, route):
    menu = window.menuBar()
    for entry in route.split(" → "):
        found = [action for action in menu.actions() if label(action.text()).partition(":")[0] == entry]
        assert found, f"The menus have no {route}"
        menu = found[0].menu()
    return found[0]


def keys_of(*holders):
    sequences = (key for h in holders for key in (h.keys() if isinstance(h, QShortcut) else h.shortcuts()))
    return {key.toString(QKeySequence.SequenceFormat.PortableText) for key in sequences}


def test_the_manuals_buttons_menus_and_keys_exist(analyst):
    workspace = analyst.start().wait().workspace
    # Most buttons exist only while they are in view, so they are sought in the window's code.
    written = {
        label(node.value)
        for path in (ROOT / "app").rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
    }
    bound = keys_of(*analyst.window.findChildren(QAction))
    for page in GUIDES:
        assert bold_in(page)
        for words in bold_in(page):
            assert action_at(analyst.window, words) if " → " in words else words in written, words
        for route, key in re.findall(rf"\*\*([^*]+)\*\*\s\(({KEYS})\)", page.text):
            assert key in keys_of(action_at(analyst.window, route)), route
        assert set(re.findall(KEYS, page.text)) <= bound

    queues = {"Review": workspace.review.edges} | workspace.review.pages
    rows = [row for row in PAGES["daily-use"].rows("Where") if row[0].content in queues]
    assert rows
    for where, keys, _ in rows:
        assert set(keys.content.split(", ")) <= keys_of(*queues[where.content].findChildren(QShortcut))
