"""Starting, being asked to open more, and closing: none may make the window wait, or lose anything."""

import logging
import os
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing
from pathlib import Path

import pytest
from analyst import rows_of
from PySide6.QtGui import QGuiApplication

from helpers import UNKNOWNS, write_pack
from newspath import benchmark, launch
from newspath.shell.doorbell import Doorbell
from newspath_engine import Library, NewspathError
from newspath_resources import FIRST_SAMPLE

ELSE = "Ana Roe founded Delmar."


@pytest.fixture
def held():
    """Wraps a function so that it waits until the test lets it go."""
    free, begun = threading.Event(), threading.Event()

    def hold(function):
        return lambda *given: (begun.set(), free.wait(60), function(*given))[-1]

    hold.free, hold.begun = free, begun
    yield hold
    free.set()


def python(code, *arguments, **environment):
    command = [sys.executable, "-c", code, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, env=os.environ | environment, timeout=120)


def test_the_text_is_painted_before_the_store_or_the_models_are_imported(tmp_path):
    code = """
import os, sys
from newspath import cli, launch
slow = {"sqlalchemy", "numpy", "torch", "importlib.metadata", "newspath.workspace"}
launch._HEAD_START_MS = 60_000
launch.Launch._import = lambda _: (print(sorted(slow & sys.modules.keys()), flush=True), os._exit(0))
cli.main()
"""
    assert python(code, FIRST_SAMPLE, NEWSPATH_SETTINGS=str(tmp_path)).stdout == "[]\n"


def test_qt_classes_are_defined_only_on_the_windows_thread(tmp_path):
    code = """
import os, sys, threading
from newspath import cli, launch
class Watch:
    def find_spec(name, *_):
        if name.split(".")[0] in ("newspath", "PySide6"):
            threads.add(threading.current_thread().name)
threads = set()
sys.meta_path.insert(0, Watch)
launch.Launch._put_in = lambda *_: (print(*threads, flush=True), os._exit(0))
cli.main()
"""
    assert python(code, FIRST_SAMPLE, NEWSPATH_SETTINGS=str(tmp_path)).stdout == "MainThread\n"


def test_the_text_stays_where_it_was_when_the_panels_arrive(analyst, monkeypatch):
    def position(page):
        return page.viewport().mapTo(analyst.window, page.boxes((900, 901))[0].topLeft())

    def scroll_first(launched):
        if not before:
            page = analyst.window.centralWidget().page
            page.scroll_to(230)
            before.append(position(page))
        go_on(launched)

    before, go_on = [], launch.Launch._import
    monkeypatch.setattr(launch, "_HEAD_START_MS", 60_000)
    monkeypatch.setattr(launch.Launch, "_import", scroll_first)
    analyst.size = 1360, 500
    analyst.start(FIRST_SAMPLE).wait()
    assert analyst.view.verticalScrollBar().value()
    assert (position(analyst.view) - before[0]).manhattanLength() <= 2


def test_a_second_start_hands_its_files_to_the_open_window(analyst, tmp_path):
    (tmp_path / "story.txt").write_text(ELSE)
    doorbell = Doorbell(tmp_path, str(analyst.path))
    assert not doorbell.hand_over([])
    doorbell.rung.connect(analyst.start().launch.open)
    doorbell.listen()
    second = subprocess.Popen(
        [sys.executable, "-m", "newspath", "--library", "library.sqlite", "story.txt"],
        cwd=tmp_path,
        env=os.environ | {"NEWSPATH_SETTINGS": str(tmp_path)},
    )
    try:
        analyst.until(lambda: second.poll() is not None)
    finally:
        second.kill()
    assert second.returncode == 0 and analyst.wait().view.toPlainText() == ELSE

    assert not Doorbell(tmp_path, str(tmp_path / "other.sqlite")).hand_over([])
    doorbell.leave()
    assert not Doorbell(tmp_path, str(analyst.path)).hand_over([])


def test_the_systems_request_to_open_a_file_is_passed_on():
    code = """
from PySide6.QtGui import QFileOpenEvent
from newspath.launch import Application
app = Application([])
app.asked_to_open.connect(print)
app.sendEvent(app, QFileOpenEvent("/news/a story.txt"))
"""
    assert python(code).stdout == "['/news/a story.txt']\n"


def test_an_error_in_painting_is_reported_and_ends_nothing():
    code = """
from PySide6.QtWidgets import QApplication, QWidget
from newspath.shell.overrides import guard_overrides
class Broken(QWidget):
    __module__ = "newspath.broken"
    def paintEvent(self, event):
        int("one")
app = QApplication([])
guard_overrides()
try:
    Broken().grab()
except ValueError:
    print("caught")
"""
    done = python(code)
    assert done.returncode == 0 and ("caught" in done.stdout or "ValueError" in done.stderr)


def test_pasted_text_outlasts_quitting_before_it_has_been_read(analyst, monkeypatch, held):
    def never(*_):
        raise NewspathError("The program has ended.")

    analyst.start().wait()
    with monkeypatch.context() as patched:
        patched.setattr(analyst.models, "analyse", held(never))
        QGuiApplication.clipboard().setText(UNKNOWNS)
        analyst.workspace.opening.paste()
        analyst.until(held.begun.is_set).quit()
    held.free.set()
    analyst.start().wait()
    assert analyst.view.toPlainText() == UNKNOWNS and analyst.analysis.mentions
    assert analyst.paste(ELSE).workspace.intake.progress.total == 1


def test_a_corrected_name_gets_its_edges_though_the_program_ended_first(analyst):
    analyst.has(["[Ana Roe] founded Delmar."])
    with analyst.library() as library:
        corrected = library.corrections.make(analyst.stored[0], (16, 22), "ORG")
    assert not corrected.edges
    analyst.start().wait().workspace.reading.open_stored(corrected.id)
    (edge,) = analyst.wait().analysis.edges
    assert {edge.head, edge.tail} == corrected.entities.keys()
    with analyst.library() as library:
        assert not library.corrections.are_unread(corrected.id)


def test_a_click_is_answered_while_another_article_is_being_analysed(analyst, monkeypatch, held):
    workspace = analyst.start().wait().paste(UNKNOWNS).workspace
    first = analyst.analysis
    monkeypatch.setattr(analyst.models, "analyse", held(analyst.models.analyse))
    workspace.intake.paste(ELSE)
    analyst.until(held.begun.is_set).workspace.reading.open_stored(first.id)
    analyst.until(lambda: analyst.analysis).workspace.selection.select(*list(first.entities)[:2])
    assert analyst.until(lambda: analyst.paths.path) and workspace.desk.thinking.busy
    held.free.set()
    analyst.wait()


def test_the_window_closes_while_the_library_is_still_closing(analyst, monkeypatch, held):
    analyst.start().wait()
    closed = []
    monkeypatch.setattr(
        Library, "close", held(lambda library, close=Library.close: closed.append(close(library)))
    )
    assert analyst.window.close() and not closed
    held.free.set()
    analyst.workspace.desk.wait_until_closed()
    assert closed


def test_a_failed_gpu_is_one_notice(analyst, monkeypatch):
    def fall_back(*given, analyse=analyst.models.analyse):
        logging.getLogger("newspath_engine.models.device").warning(
            "The GPU failed, so the %s takes over.", "CPU"
        )
        monkeypatch.setattr(type(analyst.models), "device_name", "CPU")
        return analyse(*given)

    monkeypatch.setattr(type(analyst.models), "device_name", "GPU")
    monkeypatch.setattr(analyst.models, "analyse", fall_back)
    assert "on the GPU" in analyst.start().wait().reads()
    shown = analyst.paste(ELSE).reads()
    assert "The GPU failed, so the CPU takes over." in shown and "on the CPU" in shown


def test_every_place_shows_a_library_of_the_first_format(analyst):
    with closing(sqlite3.connect(analyst.path)) as old:
        old.executescript((Path(__file__).parents[1] / "data" / "library-0001.sql").read_text("utf-8"))
    analyst.start().wait().press(*(f"Ctrl+{number}" for number in range(1, 7)))
    assert rows_of(analyst.workspace.sources.list)


def test_the_benchmark_works_through_every_step(tmp_path, monkeypatch):
    monkeypatch.setattr(benchmark, "_STARTS", 1)
    articles = [tmp_path / "1.txt", tmp_path / "2.txt"]
    for article, text in zip(articles, (UNKNOWNS, ELSE), strict=True):
        article.write_text(text)
    pack = write_pack(tmp_path / "pack", [("q", "Quillmere", "firm")], [])
    measured = benchmark.measure_window(tmp_path / "library.sqlite", articles, pack)
    steps = ("loading", "analysis", "clicks", "import", "search", "places", "theme")
    assert measured["longest_freeze"] == max(measured[f"freeze_{step}"] for step in steps)
    with Library(tmp_path / "library.sqlite") as library:
        assert len(library.articles()) == len(library.sources.all()) == 2
