import json
import os
import shutil
import sqlite3
import threading
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path, PureWindowsPath
from types import SimpleNamespace

import pytest

from desk_helpers import hop_of, keep
from helpers import dump
from newspath.cli import main
from newspath_engine import Backups, Library, NewspathError, UnusableLibrary
from newspath_engine.store import backups, copying, daily
from newspath_engine.store.copying import address_of


@pytest.fixture
def path(tmp_path):
    """A closed library with one article, added long ago, and one verdict."""
    (tmp_path / "desk").mkdir()
    with Library(tmp_path / "desk" / "my desk?.sqlite") as library:
        confirm(library, "Zyxwhistle")
    execute(library.path, "UPDATE articles SET added = '2020-01-01T00:00:00+00:00'")
    return library.path


@pytest.fixture
def old(tmp_path):
    execute(
        tmp_path / "old.sqlite", (Path(__file__).parents[1] / "data" / "library-0001.sql").read_text("utf-8")
    )
    return tmp_path / "old.sqlite"


def execute(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def confirm(library, name):
    analysis = keep(library, f"[{name}] sued [Norvane].", (name, "sued", "Norvane"))
    library.judge(analysis, hop_of(library, analysis), "confirmed")
    return analysis


def confirmed(path):
    with Library(path) as library:
        return sorted(judged.head_label for judged in library.history.standing())


def kinds(path):
    return [backup.kind for backup in Backups(path).all()]


def age(path, **back):
    for backup in reversed(Backups(path).all()):
        earlier = f"{backup.made - timedelta(**back):%Y%m%d-%H%M%S}"
        backup.path.rename(backup.path.with_name(backup.path.name.replace(backup.id, earlier)))


def overwrite(path, offset, data):
    with path.open("r+b") as file:
        file.seek(offset)
        file.write(data)


def spoil_table(path, table="facts"):
    with closing(sqlite3.connect(path)) as connection:
        (page,) = connection.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", (table,)).fetchone()
    overwrite(path, 4096 * (page - 1), b"\xff" * 4096)


def test_an_upgrade_is_preceded_by_one_exact_backup_which_brings_the_old_format_back(old):
    before = dump(old)
    threads = [threading.Thread(target=lambda: Library(old).close()) for _ in range(2)]
    for step in (threading.Thread.start, threading.Thread.join):
        for thread in threads:
            step(thread)
    (backup,) = Backups(old).all()
    assert backup.kind == "upgrade" and dump(backup.path) == before != dump(old)
    Backups(old).restore(backup.id)
    assert dump(old) == before


def test_without_room_for_the_backup_there_is_no_upgrade(old, monkeypatch):
    before = dump(old)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=1_000_000))
    with pytest.raises(NewspathError, match=r"too full for a copy of the library; free 50 MB"):
        Library(old)
    assert dump(old) == before and kinds(old) == []


def test_a_damaged_library_is_not_upgraded(old):
    spoil_table(old, "text_edges")
    before = old.read_bytes()
    with pytest.raises(UnusableLibrary, match="is damaged"):
        Library(old)
    assert old.read_bytes() == before and kinds(old) == []


def test_a_backup_is_made_once_a_day_if_the_library_changed_and_seven_stay(path):
    for day in range(9):
        age(path, days=1)
        with Library(path) as library:
            confirm(library, f"Day{day}")
    confirmed(path)
    assert kinds(path) == ["daily"] * 7
    age(path, days=1)
    os.utime(path, (0, (datetime.now(UTC) - timedelta(days=2)).timestamp()))
    before = Backups(path).all()
    confirmed(path)
    assert Backups(path).all() == before


def test_a_new_library_has_no_backup_and_one_that_stays_open_gets_it_later(tmp_path, monkeypatch, qtbot):
    monkeypatch.setattr(daily, "LOOK_SECONDS", 0.01)
    with Library(tmp_path / "new.sqlite") as library:
        confirm(library, "Delmar")
        qtbot.wait(50)
        assert library.backups.all() == []
        execute(library.path, "UPDATE articles SET added = '2020-01-01T00:00:00+00:00'")
        qtbot.waitUntil(lambda: kinds(library.path) == ["daily"], timeout=60_000)


def test_closing_never_waits_for_the_backup_of_a_large_library(path, monkeypatch):
    monkeypatch.setattr(daily, "LARGE_BYTES", 0)
    confirmed(path)
    store, abandon = Backups(path), threading.Event()
    abandon.set()
    with pytest.raises(copying.Abandoned), store.alone():
        store.add("daily", abandon)
    assert [file for file in path.parent.iterdir() if file.stat().st_size] == [path]


def test_past_the_budget_only_the_newest_of_a_kind_stays_and_never_goes_one_of_the_users(path, monkeypatch):
    monkeypatch.setattr(backups, "BUDGET_BYTES", 2.5 * path.stat().st_size)
    store = Backups(path)
    for kind in ("manual", "upgrade", "upgrade", "daily", "daily", "daily"):
        with store.alone():
            store.add(kind)
    assert kinds(path) == ["daily", "daily", "upgrade", "manual"]


def test_damage_is_reported_and_pushes_out_no_sound_backup(path, monkeypatch):
    monkeypatch.setitem(backups.KEPT, "daily", 1)
    confirmed(path)
    age(path, days=1)
    spoil_table(path)
    before, heard = Backups(path).all(), []
    with Library(path) as library:
        library.daily_backup.on_trouble(heard.append)
    assert str(heard[0]) == f"Today's backup was not made: the file {path} is damaged."
    assert Backups(path).all() == before != []


def test_verdicts_go_through_during_a_backup_which_holds_the_moment_it_began(path, monkeypatch):
    monkeypatch.setattr(copying, "_PAGES_AT_ONCE", 20)
    with Library(path) as library:
        library.daily_backup.close()
        before, given = dump(path), []
        # It is asked between any two steps of the copy whether to give up.
        meanwhile = SimpleNamespace(is_set=lambda: given.append(confirm(library, f"Late{len(given)}")))
        with library.backups.alone():
            backup = library.backups.add("manual", meanwhile)
        assert len(library.history.standing()) == len(given) + 1 > 3
    assert dump(backup.path) == before


@pytest.mark.skipif(os.name != "posix", reason="file modes")
def test_a_backup_is_no_more_readable_than_the_library(path):
    path.chmod(0o640)
    backup = Backups(path).make()
    assert backup.path.stat().st_mode & 0o777 == 0o640
    path.chmod(0o600)
    confirmed(path)
    assert backup.path.stat().st_mode & 0o777 == 0o600
    Backups(path).restore(backup)
    assert path.stat().st_mode & 0o777 == 0o600


def test_a_restore_can_be_taken_back_and_waits_for_other_programs_to_close(path):
    with Library(path) as library:
        backup = library.backups.make()
        confirm(library, "Later")
        with Library(path), pytest.raises(NewspathError, match="is open in a window or a program"):
            library.restore(backup)
        assert len(library.articles()) == 2
        replaced = library.restore(backup)
        assert len(library.articles()) == 1
        with Library(path), pytest.raises(NewspathError, match="is open"):
            library.restore(replaced)
        library.restore(replaced)
    assert confirmed(path) == ["Later", "Zyxwhistle"]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: os.truncate(path, 0), "is damaged"),
        (lambda path: os.truncate(path, 1), "not a Newspath library"),
        (lambda path: os.truncate(path, 20_000), "is damaged"),
        (lambda path: overwrite(path, 0, bytes(100)), "not a Newspath library"),
        (lambda path: overwrite(path, 47, b"\xfe"), "is damaged"),
        (lambda path: overwrite(path, 100, b"\xff" * 3000), "is damaged"),
        (lambda path: execute(path, "DELETE FROM alembic_version"), "is damaged"),
        (lambda path: execute(path, "UPDATE alembic_version SET version_num = '9999'"), "newer"),
    ],
)
def test_an_unusable_file_is_named_left_alone_and_kept_by_a_restore(path, spoil, cause):
    backup = Backups(path).make()
    spoil(path)
    before = path.read_bytes()
    for use in (lambda: Library(path), Backups(path).make):
        with pytest.raises(UnusableLibrary, match=cause):
            use()
    kept = Backups(path).restore(backup).path.read_bytes()
    assert kept == before and confirmed(path) == ["Zyxwhistle"]


def test_a_restore_turns_on_no_service_that_is_off_now(path):
    with Library(path) as library:
        library.look_up.choose("wikidata")
        library.sources.add_endpoint("https://register.example.org/sparql", name="Register")
        backup = library.backups.make()
        library.sources.turn("Wikidata", False)
        library.restore(backup)
        assert [source.name for source in library.look_up.services()] == ["Register"]


@pytest.mark.skipif(os.name != "posix", reason="file modes")
def test_a_folder_made_for_a_library_is_closed_to_other_users(tmp_path):
    Library(tmp_path / "new" / "library.sqlite").close()
    assert (tmp_path / "new").stat().st_mode & 0o077 == 0


def test_a_restore_leaves_no_log_of_the_crashed_library_behind(path, tmp_path):
    crashed, backup = tmp_path / "crashed.sqlite", Backups(path).make()
    with Library(path) as library:
        confirm(library, "Later")
        for ending in ("", "-wal"):
            shutil.copy(f"{path}{ending}", f"{crashed}{ending}")
    replaced = Backups(crashed).restore(backup.path)
    assert confirmed(crashed) == ["Zyxwhistle"] and replaced.contents() == (2, 2)


def test_a_backup_that_was_renamed_by_hand_serves_as_a_library_beside_other_programs(path):
    renamed = Backups(path).make().path.rename(path.with_name("renamed.sqlite"))
    with Library(renamed) as library, closing(sqlite3.connect(renamed)) as reader:
        reader.executescript("BEGIN; SELECT * FROM articles")
        confirm(library, "Later")
    assert confirmed(renamed) == ["Later", "Zyxwhistle"]


def test_a_damaged_backup_is_refused_and_a_deleted_library_comes_back(path):
    sound, spoilt = Backups(path).make(), Backups(path).make()
    spoil_table(spoilt.path)
    before = path.read_bytes()
    with pytest.raises(NewspathError, match=r"manual\.backup is damaged"):
        Backups(path).restore(spoilt)
    assert path.read_bytes() == before
    path.unlink()
    assert Backups(path).restore(sound) is None and confirmed(path) == ["Zyxwhistle"]


def test_erasing_reaches_every_kind_of_backup_but_not_those_of_another_library(old):
    other = Backups(shutil.copy(old, old.with_name("old-2.sqlite"))).make()
    other.path.with_name("old-2.sqlite").unlink()
    before = other.path.read_bytes()
    with Library(old) as library:
        library.restore(library.backups.make())
        with library.backups.alone():
            library.backups.add("daily")
        shutil.copy(other.path, f"{old}-newspath-unfinished")  # as a killed backup leaves it
        library.holdings.erase(library.holdings.find("Tilda").id)
        assert kinds(old) == ["daily", "replaced", "manual", "upgrade"]
        assert {backup.contents() for backup in library.backups.all()} == {(1, 3)}
    assert other.path.read_bytes() == before
    assert [file for file in old.parent.iterdir() if b"varnhagen" in file.read_bytes().lower()] == [
        other.path
    ]


@pytest.mark.parametrize(
    ("place", "address"),
    [
        (r"\\desk\news\a #1.sqlite", "file:////desk/news/a%20%231.sqlite"),
        (r"C:\a.sqlite", "file:///C:/a.sqlite"),
    ],
)
def test_a_library_on_a_windows_share_has_an_address_that_sqlite_takes(place, address):
    assert address_of(PureWindowsPath(place)) == address
    with pytest.raises(sqlite3.OperationalError, match="unable to open"):
        sqlite3.connect(f"{address}?mode=rw", uri=True)


def test_erasing_names_a_damaged_copy_that_it_cannot_clean(path):
    backup = Backups(path).make()
    overwrite(path, 0, bytes(100))
    damaged = Backups(path).restore(backup)
    with Library(path) as library:
        with pytest.raises(NewspathError, match="traces stay") as refusal:
            library.holdings.erase(library.articles()[0].id)
        assert library.articles() == [] and str(damaged.path) in str(refusal.value)
    assert [file for file in path.parent.iterdir() if b"Zyxwhistle" in file.read_bytes()] == [damaged.path]


def test_the_command_lists_makes_and_restores_even_when_the_library_is_damaged(path, capsys):
    def run(*words):
        return main(["--library", str(path), *words]), *capsys.readouterr()

    assert run("backup") == (0, "", "The library has no backup yet.\n")
    assert Path(run("backup", "make")[1].strip()).is_file()
    os.truncate(path, 20_000)
    assert run("list") == (1, "", f"The file {path} is damaged.\n")
    assert "made by you\t1 article, 1 verdict" in run("backup")[1]
    assert run("backup", "restore", "yesterday")[2].startswith("There is no backup 'yesterday'")
    assert run("backup", "restore", json.loads(run("backup", "list", "--json")[1])["id"])[0] == 0
    assert "Zyxwhistle" in run("list")[1] and "replaced by a restore\tdamaged" in run("backup")[1]
