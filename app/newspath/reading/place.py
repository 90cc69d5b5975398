"""The place for reading: the shelf, the article with its map, and the side panel."""

from collections.abc import Sequence
from functools import cached_property

from PySide6.QtWidgets import QStackedWidget, QWidget

from newspath.correcting.names import NameMenus
from newspath.desk.look_up import LookUp
from newspath.desk.reading import Reading, Surroundings
from newspath.desk.selection import Selection
from newspath.desk.tour import Tour
from newspath.map.pane import MapPane
from newspath.path_panel.panel import PathPanel
from newspath.reading.find_bar import FindBar
from newspath.reading.masthead import Masthead
from newspath.reading.proportions import reading_columns
from newspath.reading.view import ReadingView
from newspath.reading.welcome import Welcome
from newspath.shelf.panel import ShelfPanel
from newspath.shell.exporting import Exporting
from newspath.shell.notices import Banner
from newspath.shell.opening import Opening
from newspath.widgets.layouts import column, framed, split
from newspath.widgets.panels import LivePanel
from newspath.widgets.tabs import Deferred, bring_forward
from newspath_engine import Article
from newspath_engine.articles import Span


class ReadPlace(LivePanel):
    def __init__(
        self,
        reading: Reading,
        selection: Selection,
        look_up: LookUp,
        tour: Tour,
        opening: Opening,
        exporting: Exporting,
        below_shelf: QWidget,
    ) -> None:
        super().__init__(reading.desk)
        self._reading, self._selection, self._exporting = reading, selection, exporting
        self.view, self.warnings = ReadingView(), Banner()
        self.names = NameMenus(self.view, reading, selection)
        self.shelf, self.masthead = ShelfPanel(reading, exporting), Masthead(reading, look_up)
        self._look_up, self._tour, self._side = look_up, tour, Deferred(lambda: self.panel)
        self.find_bar, self.map = FindBar(self.view), MapPane(self.desk, exporting, selection.toggle_map)
        page = framed(column(self.warnings, self.masthead, (self.view, 1), self.find_bar, spacing=0))
        self._pages = QStackedWidget()
        self._pages.addWidget(Welcome(opening))
        self._above_map = split("article", (page, 400), (self.map, 400), grows=0, upright=True)
        self._pages.addWidget(self._above_map)
        left = framed(column((self.shelf, 1), below_shelf, spacing=0))
        self.setLayout(column(reading_columns(left, self._pages, self._side)))
        self.setFocusProxy(self.view)
        self.map.hide()
        self._connect()
        tour.pointed.connect(self.view.point_at)

    @cached_property
    def panel(self) -> PathPanel:
        """Apart from the rest, so that the window can answer between the two as it starts."""
        panel = PathPanel(self._reading, self._selection, self._look_up, self.names, self._exporting)
        panel.path_shown.connect(self.view.show_path)
        panel.pointed.connect(self.view.light)
        self.map.view.edge_chosen.connect(panel.choose_edge)
        self._tour.pointed.connect(panel.point_at)
        self._side.hold(panel)
        return panel

    def show_article(self, article: str, spans: Sequence[Span]) -> None:
        bring_forward(self)
        self._reading.open_stored(article, spans)

    def refresh(self) -> None:
        self._reading.reload()

    def follow_growth(self) -> None:
        """Other articles' arrival changes nothing in this one."""

    def escape(self) -> None:
        if self.find_bar.isVisible():
            self.find_bar.dismiss()
        else:
            self.view.unselect()
            self._selection.clear()

    def export(self) -> None:
        if self.map.isVisible():
            self.map.export()
        elif self._reading.analysis:
            self._exporting.article(self._reading.id, self._reading.analysis.article.title)

    def _connect(self) -> None:
        reading, selection, view = self._reading, self._selection, self.view
        reading.summoned.connect(lambda: bring_forward(self))
        reading.text_shown.connect(self._show_text)
        reading.analysed.connect(view.show_analysis)
        reading.surrounded.connect(self._show_surroundings)
        reading.pointed.connect(view.light)
        selection.selected.connect(self._show_selection)
        selection.mapped.connect(self.map.show_map)
        view.picked.connect(selection.pick)
        view.menu_wanted.connect(self.names.pop_up)

    def _show_text(self, article: Article | None) -> None:
        self._pages.setCurrentIndex(int(article is not None))
        if article and not self.shelf.list.hasFocus() and self.isVisible():
            self.view.setFocus()
        self.warnings.say(" ".join(article.warnings) if article else "")
        self.view.show_text(article)
        self.find_bar.show_text(article)

    def _show_surroundings(self, around: Surroundings) -> None:
        self.view.cards = around.cards

    def _show_selection(self, entities: tuple[str, ...]) -> None:
        self.view.show_selection(entities)
        self.map.show_map(None)
        self.map.setVisible(self._selection.shows_map)
        # While names are being gathered the text needs room too; a map that was asked for takes most of it.
        if not self._above_map.property("moved"):
            height = self._above_map.height()
            text = height // (5 if self._selection.wants_map else 2)
            self._above_map.setSizes([text, height - text])
