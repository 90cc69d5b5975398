import errno
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from newspath_engine import Library, NewspathError
from newspath_engine.library import library as facade
from newspath_engine.store.prepared import start_from


@pytest.fixture
def prepared(tmp_path):
    table = tmp_path / "deals.csv"
    table.write_text("head,relation,tail\nDelmar,owns,Kestrel Marine\n")
    with Library(tmp_path / "prepared.sqlite") as library:
        library.sources.add(table)
    library.path.chmod(0o444)
    return library.path


def sources(path):
    with Library(path) as library:
        return [source.name for source in library.sources.all() if source.kind != "starter"]


def test_only_a_new_library_gets_the_bundled_graph(tmp_path, prepared, monkeypatch):
    old, new = tmp_path / "old.sqlite", tmp_path / "new folder" / "new.sqlite"
    assert sources(old) == []
    before = old.read_bytes()
    monkeypatch.setattr(facade, "PREPARED_LIBRARY", prepared)
    assert (sources(old), sources(new)) == ([], ["deals"])
    assert old.read_bytes() == before
    assert new.stat().st_mode == old.stat().st_mode and new.parent.stat().st_mode & 0o777 == 0o700


def test_a_users_own_files_beside_the_library_are_left_alone(tmp_path, prepared):
    own = [shutil.copy(prepared, tmp_path / name) for name in ("desk-new", "desk-copy")]
    start_from(prepared, tmp_path / "desk")
    with Library(tmp_path / "desk") as library:
        library.backups.make()
    assert [file.read_bytes() for file in own] == [prepared.read_bytes()] * 2


def test_programs_that_start_together_get_one_whole_library(tmp_path, prepared):
    path = tmp_path / "new.sqlite"
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(start_from, [prepared] * 4, [path] * 4))
    assert path.read_bytes() == prepared.read_bytes()


def test_a_library_that_appears_during_the_copy_is_kept(tmp_path, prepared, monkeypatch):
    path = tmp_path / "new.sqlite"
    monkeypatch.setattr(shutil, "copyfileobj", lambda *_: path.write_text("theirs"))
    start_from(prepared, path)
    assert path.read_text() == "theirs"


def test_a_full_disk_leaves_no_part_of_a_library(tmp_path, prepared, monkeypatch):
    def fill(_, copy):
        copy.write(b"SQLite")
        raise OSError(errno.ENOSPC, "full")

    monkeypatch.setattr(shutil, "copyfileobj", fill)
    with pytest.raises(NewspathError, match="disk is full"):
        start_from(prepared, tmp_path / "new.sqlite")
    assert [path.name for path in tmp_path.glob("new*") if path.stat().st_size] == []


def test_the_log_of_a_deleted_library_is_not_played_into_the_new_one(tmp_path, prepared):
    path, other = tmp_path / "new.sqlite", tmp_path / "other.sqlite"
    with closing(sqlite3.connect(other)) as connection:
        connection.executescript("PRAGMA journal_mode = WAL; CREATE TABLE strange (a)")
        shutil.copyfile(f"{other}-wal", f"{path}-wal")
    start_from(prepared, path)
    assert sources(path) == ["deals"]


def test_a_folder_that_cannot_be_made_is_refused_in_a_sentence(tmp_path, prepared):
    (tmp_path / "file").touch()
    with pytest.raises(NewspathError):
        start_from(prepared, tmp_path / "file" / "new.sqlite")
