import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from newspath_engine import Library, NewspathError
from newspath_engine.store import schema
from newspath_engine.store.database import Store


def execute(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(statement)


def test_migrations_build_the_schema_that_the_code_uses(tmp_path):
    store = Store(tmp_path / "new.sqlite")
    with store.reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection), schema.metadata) == []
    store.close()


@pytest.mark.parametrize("name", ["a b.sqlite", "100%?#.sqlite", "new/folder/Ünï.sqlite"])
def test_a_missing_library_is_created_under_exactly_its_name(tmp_path, name):
    with Library(tmp_path / name) as library:
        assert library.graph.entities(["Q4547"])["Q4547"].label == "Daniel Craig"
    assert (tmp_path / name).is_file()


def notes(path):
    path.write_text("These are my notes, not a database. " * 10)


def another_database(path):
    execute(path, "CREATE TABLE recipes (name)")


def from_the_future(path):
    Library(path).close()
    execute(path, "UPDATE alembic_version SET version_num = '9999'")


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (notes, "not a Newspath library"),
        (another_database, "not a Newspath library"),
        (from_the_future, "newer"),
    ],
)
def test_a_file_that_we_cannot_use_is_named_and_left_alone(tmp_path, make, cause):
    path = tmp_path / "file"
    make(path)
    before = path.read_bytes()
    with pytest.raises(NewspathError, match=cause):
        Library(path)
    assert path.read_bytes() == before


def test_a_folder_is_not_a_library(tmp_path):
    with pytest.raises(NewspathError, match="cannot be opened"):
        Library(tmp_path)


def test_opening_a_library_loads_neither_torch_nor_qt():
    script = "import sys, newspath_engine as e; e.Library(); print({'torch', 'PySide6'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
