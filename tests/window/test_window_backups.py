import os

from analyst import rows_of
from PySide6.QtWidgets import QListWidget

from desk_helpers import keep
from newspath_engine import Backups

FIRST, SECOND = ("[Delmar] sued [Norvane].",), ("[Quillmere] paid [Brantwick].",)


def restore(analyst, row=0):
    old = analyst.workspace
    analyst.click_row(analyst.form.findChild(QListWidget), row).click("Restore")
    assert analyst.workspace is not old and analyst.window.isVisible()
    return analyst.workspace.banner.label.text()


def articles(analyst):
    with analyst.library() as library:
        return len(library.articles())


def test_the_menu_restores_a_backup_and_then_what_it_replaced(analyst):
    analyst.has(FIRST).start().wait().choose("File", "Restore from Backup")
    assert "There is no backup" in analyst.reads()
    with analyst.library() as library:
        library.backups.make()
        keep(library, *SECOND)
    analyst.choose("File", "Restore from Backup")
    assert restore(analyst).startswith("The backup is restored") and articles(analyst) == 1
    analyst.choose("File", "Restore from Backup")
    assert [row.split("  ·  ")[1:] for row in rows_of(analyst.form.findChild(QListWidget))] == [
        ["replaced by a restore", "2 articles, 0 verdicts"],
        ["made by you", "1 article, 0 verdicts"],
    ]
    with analyst.library():
        assert restore(analyst).startswith("Nothing was restored. The library")
    analyst.choose("File", "Restore from Backup")
    restore(analyst)
    assert articles(analyst) == 2


def test_a_damaged_library_is_named_with_the_offer_to_restore_it(analyst):
    Backups(analyst.has(FIRST).path).make()
    os.truncate(analyst.path, 20_000)
    analyst.start(choice=None).wait()
    assert analyst.workspace.banner.label.text() == f"The file {analyst.path} is damaged."
    analyst.click("Restore from Backup…")
    restore(analyst)
    assert articles(analyst) == 1 and "is damaged" not in analyst.reads()
