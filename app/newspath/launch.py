"""Starts the program: first a window with the article's text, and then all the rest."""

import os
import signal
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from platformdirs import user_config_path, user_log_path
from PySide6.QtCore import QEvent, QObject, QSettings, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from newspath.desk.first_article import first_article
from newspath.desk.garbage import Collector
from newspath.preview import Preview
from newspath.shell.doorbell import Doorbell
from newspath.shell.overrides import guard_overrides
from newspath.window import Window
from newspath_engine.articles import Article
from newspath_resources import ICON

if TYPE_CHECKING:
    from newspath.desk.desk import Desk
    from newspath.workspace import Workspace
    from newspath_engine import Library

_HEAD_START_MS = 400
_BETWEEN_TURNS_MS = 8
# Each brings in a part of the next. Defining Qt classes on another thread can crash the running event loop.
_QT_MODULES = ("desk.tour", "widgets.paged_list", "path_panel.panel", "workspace")


class Launch(QObject):
    """Shows a preview while the engine is imported on another thread, and then puts a workspace there."""

    furnished = Signal(object)
    _read, _imported = Signal(object), Signal(object)

    def __init__(self, window: Window, open_library: Callable[[], "Library"], sources: Sequence[str]) -> None:
        super().__init__(window)
        self.workspace: Workspace | None = None
        self._window, self._open_library, self._sources = window, open_library, list(sources)
        self._preview, self._threads = Preview(window), ThreadPoolExecutor(2)
        self._first: Future[Article | None] | None = None
        self._importing: Future[object] | None = None
        window.setCentralWidget(self._preview)
        self._read.connect(self._show_text)
        self._imported.connect(self._finish)
        # The import would slow the first article down, so it waits for that, though not for a download.
        self._preview.painted.connect(self._import)
        QTimer.singleShot(_HEAD_START_MS if sources else 0, self, self._import)
        if sources:
            self._first = self._threads.submit(first_article, sources[0])
            self._first.add_done_callback(self._read.emit)

    def open(self, sources: Sequence[str]) -> None:
        """For the system's "Open with", which may come at any time."""
        if self.workspace:
            self.workspace.intake.open(sources)
        else:
            self._sources += sources
        self._window.come_forward()

    def _show_text(self, first: "Future[Article | None]") -> None:
        if self.workspace is None and not first.exception() and (article := first.result()):
            self._preview.page.set_article(article)
            self._window.show_title(article)

    def _import(self) -> None:
        if self._importing is None:
            self._importing = self._threads.submit(import_module, "newspath_engine.public")
            self._importing.add_done_callback(self._imported.emit)
            self._threads.shutdown(wait=False)

    def _finish(self, imported: "Future[object]") -> None:
        imported.result()
        self._in_turns(*(partial(import_module, f"newspath.{name}") for name in _QT_MODULES), self._furnish)

    def _furnish(self) -> None:
        from newspath.desk.desk import Desk

        guard_overrides()
        workspace = self._build(Desk(self._open_library))
        self._in_turns(
            lambda: workspace.read, lambda: workspace.read.panel, lambda: self._replace_preview(workspace)
        )

    def _in_turns(self, step: Callable[[], object], *rest: Callable[[], object]) -> None:
        """Together they would hold the window up for long enough to notice."""

        def take() -> None:
            step()
            if rest:
                self._in_turns(*rest)

        QTimer.singleShot(_BETWEEN_TURNS_MS, self, take)

    def _replace_preview(self, workspace: "Workspace") -> None:
        place = self._preview.page.verticalScrollBar().value()
        self._put_in(workspace, self._sources, self._first)
        workspace.read.view.scroll_to(place)

    def _build(self, desk: "Desk") -> "Workspace":
        from newspath.workspace import Workspace

        workspace = Workspace(self._window, desk)
        workspace.restoring.handed_over.connect(lambda successor: self._put_in(self._build(successor)))
        return workspace

    def _put_in(
        self,
        workspace: "Workspace",
        sources: Sequence[str] = (),
        first: "Future[Article | None] | None" = None,
    ) -> None:
        self.workspace = workspace
        self.furnished.emit(workspace)
        workspace.start(sources, first)


class Application(QApplication):
    asked_to_open = Signal(list)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):  # macOS names files this way, and not on the command line.
            self.asked_to_open.emit([event.file() or event.url().toString()])
            return True
        return super().event(event)


def run_window(library: str | None, sources: list[str]) -> None:
    def open_library() -> "Library":
        from newspath_engine import Library

        return Library(library)

    # X11 matches the name with the menu entry. macOS would ask us to open any argument that Qt has not seen.
    app = Application(["newspath", *sys.orig_argv])
    app.setApplicationName("Newspath")
    app.setDesktopFileName("newspath")
    app.setWindowIcon(QIcon(str(ICON)))
    collector = Collector(app)
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    # One frame calls into Python many times, and each call may wait this long for a busy job to let go.
    sys.setswitchinterval(0.0005)
    chosen = os.environ.get("NEWSPATH_SETTINGS")
    folder = Path(chosen or user_config_path("newspath", False))
    doorbell = Doorbell(folder, library or os.environ.get("NEWSPATH_LIBRARY", ""))
    if doorbell.hand_over(sources):
        return

    settings = QSettings(str(folder / "window.ini"), QSettings.Format.IniFormat)
    window = Window(settings, Path(chosen or user_log_path("newspath", False)) / "newspath.log")
    window.faults.catch_everything()
    launch = Launch(window, open_library, sources)
    launch.furnished.connect(lambda workspace: workspace.desk.thinking.idle.connect(collector.settle))
    app.asked_to_open.connect(launch.open)
    doorbell.rung.connect(launch.open)
    window.show()
    doorbell.listen()
    status = app.exec()
    doorbell.leave()
    if launch.workspace:
        launch.workspace.desk.close()
        launch.workspace.desk.wait_until_closed()
    # Every verdict is on disk by now. Python would also wait for a download or a model that is still loading.
    os._exit(status)
