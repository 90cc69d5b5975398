"""Articles coming in through the window, and leaving."""

import threading

import pytest
from analyst import SHIFT, rows_of

from article_files import HEADLINE, page, rss
from desk_helpers import found
from helpers import UNKNOWNS, dump
from newspath.widgets.paged_list import PAGE
from newspath_engine.lab.loopback import serving


@pytest.fixture
def gate(analyst, monkeypatch):
    """Lets articles through the models one at a time."""
    turns, analyse = threading.Semaphore(0), analyst.models.analyse
    monkeypatch.setattr(
        analyst.models, "analyse", lambda *given: turns.acquire(timeout=60) and analyse(*given)
    )
    yield turns
    turns.release(99)


@pytest.fixture
def folder(tmp_path):
    (news := tmp_path / "news").mkdir()
    for number, name in enumerate(("Ana Roe", "Bo Lind", "Cy Marsh", "Di Quill")):
        (news / f"{number}.txt").write_text(f"{name} spoke on Monday.")
    return news


def test_the_queue_pauses_resumes_after_a_restart_and_can_be_cancelled(analyst, gate, folder):
    workspace = analyst.start().wait().drop(folder).workspace
    analyst.until(workspace.inbox.queue.pause.isVisible).workspace.inbox.queue.pause.click()
    gate.release()
    assert analyst.wait().workspace.inbox.queue.title.text() == "Paused at 2 of 4"

    workspace = analyst.quit().start().workspace
    analyst.until(
        lambda: "Adding 2 of 4" in workspace.status.doing.text()
    ).workspace.inbox.queue.pause.click()
    gate.release()
    analyst.wait().press("Ctrl+5").click("Cancel the rest")
    assert workspace.inbox.queue.title.text() == "Added 2 articles" and "2 items" in analyst.told


def test_a_click_and_a_wanted_article_go_ahead_of_the_queue(analyst, gate, folder):
    gate.release()
    workspace = analyst.start().wait().paste(UNKNOWNS).drop(folder).workspace
    analyst.until(lambda: workspace.intake.progress.waiting)
    workspace.selection.select(*list(analyst.analysis.entities)[:2])
    gate.release()
    analyst.until(lambda: analyst.paths.path).until(lambda: workspace.intake.progress.added)
    assert workspace.intake.progress.waiting == 3

    gate.release(3)
    waiting = analyst.press("Ctrl+5").workspace.inbox.queue.list
    analyst.click_row(waiting, 3).press("Return").until(lambda: not workspace.intake.progress.waiting).wait()
    assert analyst.view.isVisible() and analyst.view.toPlainText() == "Di Quill spoke on Monday."
    assert [row[:2] for row in rows_of(workspace.read.shelf.list)[:4]] == ["Cy", "Bo", "Di", "An"]


def test_a_feeds_address_is_followed_and_refreshed_on_request(analyst):
    entries = []

    def answer(request):
        request.reply((rss(*entries) if request.path.endswith("api.php") else page()).encode())

    with serving(answer) as address:
        workspace = analyst.start().wait().press("Ctrl+L").enter(address).workspace
        analyst.click_tab(workspace.inbox, "Feeds")
        assert [feed.title for feed in workspace.inbox.feeds.list.items] == ["The Courier"]
        entries.append(f"<title>Yard</title><link>{address}/yard</link>")
        analyst.press("F5", "Ctrl+1")
    assert [entry.title for entry in workspace.read.shelf.list.items] == [HEADLINE]


def test_delete_can_be_undone_and_erase_leaves_nothing(analyst):
    analyst.has(["[Quillmere] grew."], ["[Brantwick] shrank."]).start().wait()
    workspace, shelf = analyst.workspace, analyst.workspace.read.shelf.list
    analyst.click_row(shelf, 0).press("Del")
    assert shelf.total == 1 and not analyst.view.isVisible()
    assert analyst.press("Ctrl+Z").view.toPlainText() == "Brantwick shrank."

    analyst.click_row(shelf, 0).click_row(shelf, 1, SHIFT).press("Del", "Ctrl+5")
    deleted = analyst.click_tab(workspace.inbox, "Deleted").workspace.inbox.deleted.list
    analyst.click_row(deleted, 1).click("Restore").click_row(deleted, 0).click("Erase for good…").press(
        "Return"
    )
    assert deleted.total == 1
    analyst.click("Erase for good…").click("Erase").press("Ctrl+1")
    assert [entry.title for entry in shelf.items] == ["Quillmere grew."]
    assert "Brantwick" not in "".join(dump(analyst.path)) + analyst.view.toPlainText()


def test_a_long_list_is_fetched_a_page_at_a_time(analyst):
    with analyst.library() as library:
        for number in range(2 * PAGE + 5):
            library.holdings.keep(found(f"Item {number} of the news."))
    shelf = analyst.start().wait().workspace.read.shelf.list
    assert (len(shelf.items), shelf.total) == (PAGE, 2 * PAGE + 5)
    analyst.click_row(shelf, 0).press("End", "End", "End")
    assert len({entry.id for entry in shelf.items}) == shelf.total
    assert analyst.view.toPlainText() == "Item 0 of the news."
