"""Lays out the panels and connects them to the desk."""

from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QMainWindow, QSplitter, QStackedWidget, QVBoxLayout, QWidget

from newspath.desk import Desk
from newspath.menus import Menus
from newspath.notices import Banner, StatusBar
from newspath.path_panel.panel import PathPanel
from newspath.reading.view import ReadingView
from newspath.shelf.panel import ShelfPanel
from newspath.welcome import Welcome
from newspath_engine import Analysis, Article


class Window(QMainWindow):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.setWindowTitle("Newspath")
        self.resize(1360, 860)
        self.desk, self.menus = desk, Menus(self, desk)
        self.shelf, self.view, self.panel = ShelfPanel(), ReadingView(), PathPanel()
        self.banner, self.status = Banner(), StatusBar()
        self._pages = QStackedWidget()
        self._pages.addWidget(Welcome(self.menus))
        self._pages.addWidget(self.view)
        self._lay_out()
        self._connect()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.desk.close()
        super().closeEvent(event)

    def _lay_out(self) -> None:
        middle = QWidget()
        column = QVBoxLayout(middle)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(self.banner)
        column.addWidget(self._pages, 1)
        splitter = QSplitter(childrenCollapsible=False, handleWidth=1)
        for panel in (self.shelf, middle, self.panel):
            splitter.addWidget(panel)
        splitter.setStretchFactor(1, 1)
        splitter.setSizes([210, 760, 390])
        self.setCentralWidget(splitter)
        self.setStatusBar(self.status)

    def _connect(self) -> None:
        desk, view, panel, status = self.desk, self.view, self.panel, self.status
        desk.articles_listed.connect(self.shelf.show_articles)
        desk.text_shown.connect(self._show_text)
        desk.analysed.connect(self._show_analysis)
        desk.cards_ready.connect(view.set_cards)
        desk.selected.connect(view.show_selection)
        desk.selected.connect(panel.show_selection)
        desk.connected.connect(panel.show_connection)
        desk.verdicts_listed.connect(panel.show_verdicts)
        desk.models_ready.connect(status.show_device)
        desk.working.connect(status.show_work)
        desk.importing.connect(status.cancel.setVisible)
        desk.told.connect(status.tell)
        desk.refused.connect(self.banner.say)

        self.shelf.chosen.connect(desk.open_stored)
        view.picked.connect(desk.pick)
        panel.pair.chosen.connect(lambda entities: desk.select(*entities))
        panel.path_shown.connect(view.show_path)
        panel.hop_chosen.connect(view.show_hop)
        panel.judged.connect(desk.judge)
        status.cancel.clicked.connect(desk.cancel_import)

    def _show_text(self, article: Article) -> None:
        self.setWindowTitle(f"{article.title} – Newspath")
        self._pages.setCurrentWidget(self.view)
        self.banner.say(" ".join(article.warnings))
        self.shelf.mark_current("")
        self.panel.show_analysis(None)
        self.view.show_text(article)

    def _show_analysis(self, analysis: Analysis) -> None:
        self.shelf.mark_current(analysis.id)
        self.view.show_analysis(analysis)
        self.panel.show_analysis(analysis)
