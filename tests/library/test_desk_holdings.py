import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from desk_helpers import hop_of, keep, mention, said, without_models
from helpers import UNKNOWNS
from newspath_engine import Library, NewspathError, Query
from newspath_engine.library.models import Models

desk = pytest.fixture(without_models)

SECRET = "Zyxwhistle memo\n\n[Quorvath Blenheimer:PER] paid [Xanthippor] through the vorpalite account."
FEED = "<rss version='2.0'><channel><title>Harbour News</title>{}</channel></rss>"
ENTRY = "<item><title>{0}</title><description>{0} sailed today.</description></item>"


def old_library(path):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript((Path(__file__).parents[1] / "data" / "library-0001.sql").read_text("utf-8"))
    return path


def traces(folder, *words):
    raw = b"".join(path.read_bytes() for path in folder.iterdir()).lower()
    return [word for word in words if word.encode() in raw]


def test_a_library_of_the_released_format_opens_with_every_article_and_verdict(tmp_path):
    with Library(old_library(tmp_path / "old.sqlite")) as library:
        wedding, suit = (library.open(entry.id) for entry in library.articles())
        assert (len(suit.mentions), len(suit.edges), suit.article.text[:5]) == (3, 2, "Tilda")
        assert [(j.verdict.kind, j.hop.label, j.hop.origin) for j in library.history.standing()] == [
            ("confirmed", "founded by", "text"),
            ("rejected", "sued", "text"),
            ("false", "cast member", "graph"),
        ]
        assert library.history.verdicts().total == 6
        assert [hit.article.id for hit in library.search.find("married")] == [wedding.id]
        assert [item.hop.label for item in library.review.queue()] == ["spouse"]
        library.undo(suit)
        library.undo(suit)
        assert [judged.verdict.kind for judged in library.verdicts(suit)] == ["unsure"]


def test_deleting_hides_an_article_with_its_verdicts_and_adding_it_again_restores_them(desk):
    analysis = keep(desk, SECRET, ("Quorvath Blenheimer", "paid", "Xanthippor"))
    desk.judge(analysis, hop_of(desk, analysis), "confirmed")
    desk.holdings.delete(analysis.id)
    assert desk.articles() == desk.history.standing() == desk.entities.complete("quor") == []
    assert desk.search.find("vorpalite").total == desk.history.verdicts().total == 0
    assert desk.add(analysis.article) == analysis
    assert said(desk.verdicts(analysis)) == [("Quorvath Blenheimer", "paid", "Xanthippor")]


def test_erasing_leaves_no_trace_in_the_library_or_its_backup_and_spares_the_rest(desk, tmp_path):
    other = keep(desk, "[Delmar] sued [Norvane].", ("Delmar", "sued", "Norvane"))
    secret = keep(desk, SECRET, ("Quorvath Blenheimer", "paid", "Xanthippor"), source="/tips/jabberwock.pdf")
    desk.review.judge(desk.review.queue().items, "confirmed")
    desk.judge(secret, hop_of(desk, secret), "unsure", note="Ask Mimsybor.")
    desk.search.watch("Quorvath Blenheimer")
    desk.merges.merge(["Xanthippor"], into="Norvane")
    desk.corrections.remove(secret, mention(secret, "Quorvath Blenheimer"))
    desk.history.undo()
    with (
        closing(sqlite3.connect(desk.path)) as source,
        closing(sqlite3.connect(f"{desk.path}.bak")) as backup,
    ):
        source.backup(backup)
    words = ("zyxwhistl", "quorvath", "blenheim", "xanthippor", "vorpalit", "jabberwock", "mimsybor")
    assert traces(tmp_path, *words) == list(words)
    desk.holdings.erase(secret.id)
    assert traces(tmp_path, *words) == []
    assert said(desk.verdicts(other)) == [("Delmar", "sued", "Norvane")]
    assert desk.search.find(Query("sued")).total == 1
    assert [action.description for action in desk.history.actions()] == ["Confirm 2 edges"]


def test_erasing_reaches_a_backup_of_the_old_format_but_not_another_library(tmp_path):
    folder = tmp_path / "desk"
    folder.mkdir()
    shutil.copy(old_library(folder / "old.sqlite"), folder / "old.backup-1.sqlite")
    separate = old_library(folder / "old-project.sqlite")
    before = separate.read_bytes()
    with Library(folder / "old.sqlite") as library:
        library.holdings.erase(library.holdings.find("Tilda").id)
    assert separate.read_bytes() == before
    separate.unlink()
    assert traces(folder, "varnhagen", "weisz") == ["weisz"]


def test_erasing_takes_its_names_out_of_verdicts_given_in_other_articles(desk, tmp_path):
    other = keep(desk, "[Daniel Craig] met [Norvane].", ("Daniel Craig", "met", "Norvane"))
    secret = keep(desk, "[Quorvath:PER] paid [Daniel Craig].", ("Quorvath", "paid", "Daniel Craig"))
    desk.review.judge(desk.review.queue().items, "confirmed")
    (seen,) = (hop for hop in desk.stories.knowledge(other).facts_around(["Q4547"]) if hop.label == "paid")
    desk.judge(other, seen, "rejected")
    desk.holdings.erase(secret.id)
    assert traces(tmp_path, "quorvath") == []
    assert said(desk.history.standing()) == [("Daniel Craig", "met", "Norvane")]


def test_erasing_reaches_a_backup_in_which_the_article_was_still_waiting(desk, tmp_path):
    source = str(tmp_path / "jabberwock.pdf")
    desk.inbox.put([source, tmp_path / "other.pdf"])
    backup = desk.backups.make()
    desk.inbox.cancel()
    desk.holdings.erase(keep(desk, SECRET, source=source).id)
    assert traces(tmp_path, "jabberwock") == []
    desk.restore(backup)
    assert [Path(item.source).name for item in desk.inbox.items()] == ["other.pdf"]


def test_erasing_tells_its_own_copies_from_those_of_a_library_with_a_longer_name(tmp_path):
    own = ["old.sqlite", "old.bak", "old Backup 2.sqlite", "old.sqlite.2024.bak", "old_backup.sqlite"]
    others = ["old-2.sqlite", "old-2.sqlite.bak", "old-2.backup", "old-bakery.sqlite", "older.bak"]
    first = old_library(tmp_path / own[0])
    for name in own[1:] + others:
        shutil.copy(first, tmp_path / name)
    with Library(first) as library:
        library.holdings.erase(library.holdings.find("Tilda").id)
    assert {path.name for path in tmp_path.iterdir() if b"Varnhagen" in path.read_bytes()} == set(others)


def test_a_folder_gives_every_document_in_it_but_not_what_a_browser_saved_beside_a_page(desk, tmp_path):
    wanted = ["case_files/memo.txt", "letter.doc", "page.html", "wire.txt.gz"]
    for name in (*wanted, "page_files/advert.html", "~$letter.doc", "photo.jpg"):
        (tmp_path / "news" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "news" / name).touch()
    desk.inbox.put(tmp_path / "news")
    assert [Path(item.source) for item in desk.inbox.items()] == [tmp_path / "news" / name for name in wanted]


def test_the_queue_resumes_after_a_restart_and_one_bad_file_stops_nothing(library, models, tmp_path):
    folder = tmp_path / "news"
    (folder / "more").mkdir(parents=True)
    for name, text in {
        "a.txt": "",
        "b.txt": UNKNOWNS,
        "more/c.TXT": UNKNOWNS,
        ".hidden.txt": "x",
        "d.png": "x",
    }.items():
        (folder / name).write_text(text)
    urgent = tmp_path / "caf\udce9.txt"
    urgent.write_text("Halbrook Group bought Norvane Foods.")
    library.inbox.put(folder)
    library.inbox.put(urgent, first=True)
    assert library.inbox.work_one().title.startswith("Halbrook")
    with Library(library.path, models) as reopened:
        assert [item.state for item in reopened.inbox.work()] == ["failed", "added", "duplicate"]
    assert "is empty" in library.inbox.items("failed")[0].message
    assert (library.inbox.retry(), library.inbox.cancel(), library.inbox.progress().total) == (1, 1, 3)


def test_missing_models_leave_the_queue_waiting(tmp_path):
    (tmp_path / "a.txt").write_text(UNKNOWNS)
    with Library(tmp_path / "desk.sqlite", Models(tmp_path / "no weights")) as library:
        library.inbox.put(tmp_path / "a.txt")
        with pytest.raises(NewspathError):
            library.inbox.work_one()
        assert library.inbox.progress().waiting == 1


def test_a_feed_queues_each_entry_once_unless_it_was_cancelled(library, tmp_path):
    path = tmp_path / "feed.xml"
    path.write_text(FEED.format(ENTRY.format("Delmar")))
    library.inbox.put(path)
    assert [item.state for item in library.inbox.work()] == ["feed", "added"]
    path.write_text(FEED.format(ENTRY.format("Delmar") + ENTRY.format("Norvane")))
    assert [feed.queued for feed in library.feeds.refresh()] == [1]
    library.inbox.cancel()
    assert [library.feeds.refresh()[0].queued for _ in range(2)] == [1, 0]
    path.unlink()
    assert "does not exist" in library.feeds.refresh()[0].trouble == library.feeds.all()[0].trouble
