"""All that the window holds for one library: its state, its places, and the ways between them."""

from collections.abc import Sequence
from concurrent.futures import Future
from functools import cached_property, partial
from typing import TypeVar

from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QWidget

from newspath.captions import counted
from newspath.desk.desk import Desk
from newspath.desk.graphs import Graphs
from newspath.desk.intake import Intake
from newspath.desk.look_up import LookUp
from newspath.desk.reading import Reading
from newspath.desk.selection import Selection
from newspath.desk.tour import Tour
from newspath.explore.place import ExplorePlace
from newspath.inbox.place import InboxPlace
from newspath.preview import PLACES
from newspath.reading.place import ReadPlace
from newspath.review.place import ReviewPlace
from newspath.search.place import SearchPlace
from newspath.search.saved import SavedPanel
from newspath.shell.exporting import Exporting
from newspath.shell.files import Files
from newspath.shell.menus import Menus
from newspath.shell.notices import Banner, StatusBar
from newspath.shell.opening import Opening
from newspath.shell.quitting import Quitting
from newspath.shell.restoring import Restoring
from newspath.sources.first_run import FirstRun
from newspath.sources.forms import SourceForms
from newspath.sources.place import SourcesPlace
from newspath.widgets.basics import small_button
from newspath.widgets.layouts import column
from newspath.widgets.tabs import Deferred, Tabs, bring_forward
from newspath.window import Window
from newspath_engine import Article

Place = TypeVar("Place", bound=QWidget)


class Workspace(QWidget):
    """Each place is built when first needed: all six at once would freeze the window."""

    def __init__(self, window: Window, desk: Desk) -> None:
        super().__init__(window)
        self.setAcceptDrops(True)
        self.desk, self.look, self._window = desk, window.look, window
        self.reading, self.graphs = Reading(desk), Graphs(desk)
        self.selection, self.intake = Selection(self.reading), Intake(self.reading)
        self.look_up = LookUp(self.reading)
        self.tour = Tour(self.reading, self.selection, self.intake, window.settings)
        chooser = Files(window, window.settings)
        self.opening = Opening(window, chooser, self.intake)
        self.exporting = Exporting(desk, chooser)
        self.source_forms = SourceForms(window, desk, self.graphs, chooser)
        self.banner, self.status = Banner(), StatusBar()
        self.restoring, self.quitting = Restoring(self, desk, self.banner), Quitting(self, desk)
        self._saved = SavedPanel(desk)  # It counts new articles for the tab, before anyone has searched.
        self._pages = {title: Deferred(partial(getattr, self, title.lower())) for title in PLACES}
        adding = small_button("Add articles…", self.opening.menu())
        self.places = Tabs("Places", dict(self._pages), adding, below=self.banner)
        self.places.bar.setObjectName("places")
        self.setLayout(column(self.places))
        self._connect()
        self._lay_ways()

    @cached_property
    def menus(self) -> Menus:
        return Menus(self)

    @cached_property
    def read(self) -> ReadPlace:
        state = self.reading, self.selection, self.look_up, self.tour
        self.first_run = FirstRun(self.desk)
        place = ReadPlace(*state, self.opening, self.exporting, self.first_run)
        place.view.zoomed.connect(self.look.enlarge)
        place.view.set_size(self.look.size)
        self.look.resized.connect(place.view.set_size)
        self.desk.go.article.connect(place.show_article)
        return self._placed("Read", place)

    @cached_property
    def review(self) -> ReviewPlace:
        return self._placed("Review", ReviewPlace(self.desk))

    @cached_property
    def search(self) -> SearchPlace:
        return self._placed("Search", SearchPlace(self.desk, self.exporting, self._saved))

    @cached_property
    def explore(self) -> ExplorePlace:
        return self._placed("Explore", ExplorePlace(self.desk, self.exporting))

    @cached_property
    def inbox(self) -> InboxPlace:
        return self._placed("Inbox", InboxPlace(self.desk, self.intake, self.opening))

    @cached_property
    def sources(self) -> SourcesPlace:
        return self._placed("Sources", SourcesPlace(self.desk, self.graphs, self.source_forms))

    def start(self, sources: Sequence[str] = (), first: Future[Article | None] | None = None) -> None:
        """Takes over the window. `first` is the first source, if it is being read already."""
        window = self._window
        window.setCentralWidget(self)
        window.setMenuBar(self.menus.bar)
        window.setStatusBar(self.status)
        for part in (self.menus.bar, self.status, self):
            part.show()
        window.show_title(None)
        self.intake.start(sources, first)
        if not sources:
            self.reading.reopen(str(window.settings.value("article", "")))
            self.tour.begin_if_new()

    def put_away(self) -> None:
        self._window.settings.setValue("article", self.reading.id if self.reading.article else "")
        self._window.save_splitters(self)
        self.desk.close()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        # Words dragged within the window are not a new article.
        if event.source() is None and (event.mimeData().hasUrls() or event.mimeData().hasText()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.opening.take(event.mimeData())

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self.quitting.may_close())
        if event.isAccepted():
            self.put_away()

    def _placed(self, title: str, place: Place) -> Place:
        self._window.restore_splitters(place)
        self._pages[title].hold(place)
        return place

    def _connect(self) -> None:
        desk, status, faults = self.desk, self.status, self._window.faults
        desk.device_named.connect(status.show_device)
        desk.working.connect(status.show_work)
        desk.told.connect(status.tell)
        desk.refused.connect(self.banner.say)
        desk.offered.connect(self.banner.offer)
        desk.crashed.connect(faults.report)
        faults.repeated.connect(status.tell)
        self.graphs.changed.connect(lambda: status.cancel.setVisible(self.graphs.running))
        self.graphs.arrived.connect(self._offer_links)
        status.cancel.clicked.connect(self.graphs.cancel)
        self.reading.text_shown.connect(self._window.show_title)
        self.reading.summoned.connect(self.banner.hide)
        self.selection.selected.connect(self._make_way)
        self.selection.connected.connect(self.intake.make_way)
        self.intake.progressed.connect(self._show_counts)
        self._saved.list.loaded.connect(self._show_counts)
        self.restoring.leaving.connect(self.put_away)

    def _lay_ways(self) -> None:
        go = self.desk.go
        go.entity.connect(lambda entity: self.explore.entity.show_entity(entity))
        go.who_else.connect(lambda entity: self.explore.entity.show_entity(entity, who_else=True))
        go.connections.connect(lambda entities: self.explore.connections.show_entities(entities))
        go.search.connect(lambda entity: self.search.show_entity(entity))
        go.review.connect(lambda entity: self.review.show_edges_of(entity))
        go.links.connect(lambda: bring_forward(self.review.links))
        go.inbox.connect(lambda: bring_forward(self.inbox.queue))
        go.sources.connect(lambda: bring_forward(self.sources))

    def _make_way(self, entities: tuple[str, ...]) -> None:
        if entities:
            self.intake.make_way()

    def _show_counts(self) -> None:
        progress = self.intake.progress
        self.places.show_count(self._pages["Inbox"], progress.waiting + progress.failed)
        self.places.show_count(self._pages["Search"], self._saved.new)

    def _offer_links(self, number: int) -> None:
        self.reading.reanalyse()
        if number:
            offer = (
                f"The graph now has a match for {counted(number, 'name')} that your articles left unknown."
            )
            self.banner.offer(offer, "Review the links", self.desk.go.links.emit)
