"""Lays out the places, and remembers how they were left."""

from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path

from PySide6.QtCore import QByteArray, QSettings, QSize
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QIcon
from PySide6.QtWidgets import QMainWindow, QMenu, QSplitter

from newspath.captions import counted
from newspath.desk.desk import Desk
from newspath.desk.graphs import Graphs
from newspath.desk.intake import Intake
from newspath.desk.look_up import LookUp
from newspath.desk.reading import Reading
from newspath.desk.selection import Selection
from newspath.explore.place import ExplorePlace
from newspath.inbox.place import InboxPlace
from newspath.reading.place import ReadPlace
from newspath.review.place import ReviewPlace
from newspath.search.place import SearchPlace
from newspath.shell.exporting import Exporting
from newspath.shell.faults import Faults
from newspath.shell.files import Files
from newspath.shell.menus import Menus
from newspath.shell.notices import Banner, StatusBar
from newspath.shell.opening import Opening
from newspath.shell.quitting import Quitting
from newspath.shell.restoring import Restoring
from newspath.sources.first_run import FirstRun
from newspath.sources.forms import SourceForms
from newspath.sources.place import SourcesPlace
from newspath.theme import Look
from newspath.widgets.basics import column, framed, small_button
from newspath.widgets.panels import Tabs
from newspath_engine import Article


class Window(QMainWindow):
    def __init__(self, desk: Desk, settings: QSettings, log: Path) -> None:
        super().__init__()
        self.setWindowTitle("Newspath")
        self.setWindowIcon(QIcon(str(files("newspath_resources") / "icons" / "newspath.svg")))
        self.setAcceptDrops(True)
        self.desk, self._settings = desk, settings
        self.look, self.faults = Look(settings, self), Faults(self, log)
        self.reading, self.graphs = Reading(desk), Graphs(desk)
        self.selection, self.intake, self.look_up = (
            Selection(self.reading),
            Intake(self.reading),
            LookUp(self.reading),
        )
        chooser = Files(self, settings)
        self.opening, self.exporting = (
            Opening(self, chooser, self.reading, self.intake),
            Exporting(desk, chooser),
        )
        self.source_forms = SourceForms(self, desk, self.graphs, chooser)
        self._lay_out()
        self.restoring = Restoring(self, desk, self.banner)
        self.quitting = Quitting(self, desk)
        self.menus = Menus(self)
        self._connect()
        self._restore_layout()

    def start(self, sources: Sequence[str] = ()) -> None:
        if not sources:
            self.reading.reopen(str(self._settings.value("article", "")))
        self.intake.start(sources)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        # Words dragged within the window are not a new article.
        if event.source() is None and (event.mimeData().hasUrls() or event.mimeData().hasText()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.opening.take(event.mimeData())

    def closeEvent(self, event: QCloseEvent) -> None:
        if event.spontaneous() and self.quitting.must_wait:
            event.ignore()
            self.quitting.ask()
            return
        self._settings.setValue("geometry", self.saveGeometry())
        self._settings.setValue("article", self.reading.id if self.reading.analysis else "")
        for splitter in self.findChildren(QSplitter):
            if splitter.property("moved"):
                self._settings.setValue(f"splitters/{splitter.objectName()}", splitter.saveState())
        self._settings.sync()
        self.desk.close()
        super().closeEvent(event)

    def _lay_out(self) -> None:
        desk, opening = self.desk, self.opening
        self.read = ReadPlace(self.reading, self.selection, self.look_up, opening, self.exporting)
        self.review, self.search = ReviewPlace(desk), SearchPlace(desk, self.exporting)
        self.explore, self.inbox = ExplorePlace(desk, self.exporting), InboxPlace(desk, self.intake, opening)
        self.sources = SourcesPlace(desk, self.graphs, self.source_forms)
        self.first_run, self.banner, self.status = FirstRun(desk), Banner(), StatusBar()
        adding = QMenu()
        for text, action in (
            ("Files…", opening.files),
            ("A Folder…", opening.folder),
            ("An Address…", opening.address),
            ("A Feed…", opening.feed),
            ("From the Clipboard", opening.paste),
        ):
            adding.addAction(text, action)
        titles = ("Read", "Review", "Search", "Explore", "Inbox", "Sources")
        places = (self.read, self.review, self.search, self.explore, self.inbox, self.sources)
        self.places = Tabs(
            "Places",
            dict(zip(titles, places, strict=True)),
            small_button("Add articles…", adding),
            below=framed(column(self.first_run, self.banner, spacing=0)),
        )
        self.places.bar.setObjectName("places")
        self.setCentralWidget(self.places)
        self.setStatusBar(self.status)

    def _connect(self) -> None:
        desk, status = self.desk, self.status
        desk.models_ready.connect(status.show_device)
        desk.working.connect(status.show_work)
        desk.told.connect(status.tell)
        desk.refused.connect(self.banner.say)
        desk.crashed.connect(self.faults.report)
        self.faults.repeated.connect(status.tell)
        self.graphs.running.connect(status.cancel.setVisible)
        self.graphs.arrived.connect(self._offer_links)
        status.cancel.clicked.connect(self.graphs.cancel)
        self.read.view.zoomed.connect(lambda by: self.look.choose_size(self.look.size + by))
        self.look.changed.connect(self._apply_text_size)
        self.reading.text_shown.connect(self._show_title)
        self.selection.selected.connect(self._make_way)
        self.selection.connected.connect(self.intake.make_way)
        self.reading.summoned.connect(self.banner.hide)
        self.intake.progressed.connect(self._show_counts)
        self.search.saved.list.loaded.connect(self._show_counts)

    def _restore_layout(self) -> None:
        self.resize(QSize(1360, 860).boundedTo(self.screen().availableSize() * 0.94))
        self._apply_text_size()
        if isinstance(geometry := self._settings.value("geometry"), QByteArray):
            self.restoreGeometry(geometry)
        for splitter in self.findChildren(QSplitter):
            if isinstance(state := self._settings.value(f"splitters/{splitter.objectName()}"), QByteArray):
                splitter.setProperty("moved", splitter.restoreState(state))

    def _apply_text_size(self) -> None:
        self.read.view.set_size(self.look.size)

    def _make_way(self, entities: tuple[str, ...]) -> None:
        if entities:
            self.intake.make_way()

    def _show_title(self, article: Article | None) -> None:
        self.setWindowTitle(f"{article.title.replace('[*]', '[*][*]')} – Newspath" if article else "Newspath")

    def _show_counts(self) -> None:
        self.places.show_count(self.inbox, self.intake.progress.waiting + self.intake.progress.failed)
        self.places.show_count(self.search, self.search.saved.new)

    def _offer_links(self, number: int) -> None:
        self.reading.reanalyse()
        if number:
            offer = (
                f"The graph now has a match for {counted(number, 'name')} that your articles left unknown."
            )
            self.banner.offer(offer, "Review the links", self.desk.go.links.emit)
