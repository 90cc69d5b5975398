"""The build's parts, without a freeze. Every build ends with a smoke test of the whole."""

import ast
import shutil
import subprocess
import sys
from importlib.metadata import distribution
from importlib.util import find_spec
from pathlib import Path

import pytest

from freezing import contents, dependencies, elf, entry, licences, payload, pruning
from installers import deb, linux, windows
from newspath.cli import lab, main
from newspath_engine import Library
from newspath_engine.articles import ARTICLE_SUFFIXES
from newspath_engine.models.pretrained import REVISIONS
from project import PAYLOAD, BuildError


def needs(*tools):
    return pytest.mark.skipif(not all(map(shutil.which, tools)), reason=f"needs {', '.join(tools)}")


def shipped_imports():
    for module in contents.modules():
        if not module.startswith("newspath.cli.lab"):
            for node in ast.walk(ast.parse(Path(find_spec(module).origin).read_text("utf-8"))):
                if isinstance(node, ast.Import):
                    yield from (alias.name for alias in node.names)
                elif isinstance(node, ast.ImportFrom) and not node.level:
                    yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_nothing_that_the_product_imports_is_left_out():
    left_out = tuple(f"{name}." for name in dependencies.undeclared_modules() + pruning.unused_modules(False))
    assert {"pytest.", "sympy.", "readline."} <= set(left_out)
    assert [name for name in shipped_imports() if f"{name}.".startswith(left_out)] == []


def test_our_modules_and_files_go_in_but_the_lab_does_not():
    modules = contents.modules()
    files = {Path(place, Path(file).name).as_posix() for file, place in contents.data_files()}
    assert {"newspath", "newspath.launch", "newspath_engine.library.library"} <= set(modules)
    assert {"newspath/theme.qss", "newspath_engine/store/migrations/env.py"} <= files
    assert [
        name for name in (*modules, *files) if name[:19] in ("newspath_engine.lab", "newspath_engine/lab")
    ] == []


def test_without_the_lab_its_commands_get_one_sentence(monkeypatch, capsys):
    monkeypatch.setattr(lab, "find_spec", lambda _: None)
    assert main(["lab", "train", "reader", "--data", "here"]) == 1
    assert capsys.readouterr().err.endswith("run them from the source.\n")


def test_pruning_keeps_our_own_version_and_drops_links_to_what_it_drops():
    kept = [
        ("newspath-2.dist-info/METADATA", str(PAYLOAD / "METADATA"), "DATA"),
        ("keyring-25.dist-info/entry_points.txt", "/site/x", "DATA"),
        ("PySide6/plugins/platforms/qwindows.dll", "/site/x", "DATA"),
        ("qwindows.dll", "PySide6/plugins/platforms/qwindows.dll", "SYMLINK"),
    ]
    dropped = [
        ("newspath-1.dist-info/METADATA", "/site/x", "DATA"),
        ("keyring-25.dist-info/RECORD", "/site/x", "DATA"),
        ("PySide6/Qt/plugins/platforms/libqvnc.so", "/site/x", "DATA"),
        ("libqvnc.so", "PySide6/Qt/plugins/platforms/libqvnc.so", "SYMLINK"),
    ]
    assert pruning.needed_files(kept + dropped, False) == kept


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux's launcher sets the path")
@pytest.mark.parametrize("original", [{}, {"LD_LIBRARY_PATH": "/theirs"}])
def test_child_programs_get_the_environment_that_we_were_given(original):
    environment = {"HOME": "/home", "LD_LIBRARY_PATH": "/ours", "_PYI_ARCHIVE_FILE": "/newspath"}
    environment |= {f"{name}_ORIG": value for name, value in original.items()}
    entry.restore(environment)
    assert environment == {"HOME": "/home"} | original


def a_file_of(package):
    return next(Path(file.locate()).resolve() for file in distribution(package).files if file.suffix == ".py")


def test_the_licence_list_goes_by_what_is_in_the_program():
    listed = licences.licence_list({a_file_of("httpx"), a_file_of("typst")})
    assert "Encode OSS" in listed
    assert "GNU LESSER GENERAL PUBLIC LICENSE" in listed
    assert "PYTHON SOFTWARE FOUNDATION LICENSE" in listed
    assert "openpyxl" not in listed
    assert [name for name in REVISIONS if name not in listed] == []


def test_a_package_that_we_do_not_depend_on_stops_the_build():
    with pytest.raises(BuildError, match="holds pytest"):
        licences.licence_list({a_file_of("pytest")})


def test_a_pack_becomes_a_library_in_one_file_and_keeps_its_credits(tmp_path):
    (pack := tmp_path / "ships").mkdir()
    (pack / "entities.tsv").write_text("id\tlabel\nx1\tDelmar\nx2\tKestrel Marine\n")
    (pack / "facts.tsv").write_text("head\trelation\ttail\nx1\tP127\tx2\n")
    (pack / "SOURCE.txt").write_text("From the harbour's register.")
    credits = payload.prepare_library(pack, "CC BY 4.0", tmp_path / "prepared.sqlite")
    assert credits.endswith("Licence: CC BY 4.0.\n\nFrom the harbour's register.")
    assert {path.name for path in tmp_path.iterdir()} == {"ships", "prepared.sqlite"}
    with Library(tmp_path / "prepared.sqlite") as library:
        assert library.sources.get("ships").facts == 1


@needs("dpkg-deb", "dpkg-shlibdeps", "objdump")
def test_the_deb_is_roots_and_readable_and_declares_its_libraries(tmp_path):
    (folder := tmp_path / "newspath").mkdir(0o700)
    shutil.copyfile("/bin/true", folder / "newspath")
    (folder / "weights").touch(0o600)
    linux.open_to_all(folder)
    package = deb.write(folder, tmp_path, "1.2+graph")
    assert "libc6 (>= " in subprocess.check_output(["dpkg-deb", "--field", package, "Depends"], text=True)
    rows = [
        line.split() for line in subprocess.check_output(["dpkg-deb", "-c", package], text=True).splitlines()
    ]
    modes = {row[5]: row[0] for row in rows}
    assert {row[1] for row in rows} == {"root/root"}
    assert modes["./opt/newspath/"] == "drwxr-xr-x"
    assert modes["./opt/newspath/newspath"] == "-rwxr-xr-x"
    assert modes["./opt/newspath/weights"] == "-rw-r--r--"
    assert {"./usr/bin/newspath", f"./usr/share/applications/{deb.MENU_ENTRY}"} <= modes.keys()


@needs("objdump")
def test_only_libraries_that_something_links_to_are_carried():
    binary = Path("/bin/true")
    assert elf.unlinked({"a/module.so": binary, "libc.so.6": binary, "libgmp.so.10": binary}) == {
        "libgmp.so.10"
    }


@pytest.fixture
def frozen(tmp_path):
    (inner := tmp_path / "frozen app" / "_internal").mkdir(parents=True)
    for file in (inner.parent / "newspath.exe", inner / "a $5 file"):
        file.write_text("x")
    return inner.parent


def test_windows_removes_each_file_by_name_and_folders_only_when_empty(frozen):
    lists = windows.file_lists(frozen)
    assert lists.partition("!macro RemoveFiles\n")[2].partition("!macroend")[0].splitlines() == [
        r'Delete "$INSTDIR\newspath.exe"',
        r'Delete "$INSTDIR\_internal\a $$5 file"',
        r'RMDir "$INSTDIR\_internal"',
    ]
    assert [suffix for suffix in ARTICLE_SUFFIXES if f'"{suffix}"' not in lists] == []
    assert "/r" not in Path(windows.__file__).with_suffix(".nsi").read_text().split()


@needs("makensis")
def test_the_windows_installer_compiles_without_a_warning(frozen, tmp_path, monkeypatch):
    payload.draw_icons(tmp_path)
    monkeypatch.setattr(windows, "ICONS", tmp_path)
    windows.pack(frozen, tmp_path, "1.2.3+graph", None)
    assert (tmp_path / "Newspath-1.2.3+graph-windows-setup.exe").read_bytes().startswith(b"MZ")
