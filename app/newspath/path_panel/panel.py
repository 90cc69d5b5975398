"""Shows the answer for the chosen pair, with its alternatives and the article's verdicts."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QScrollArea, QVBoxLayout, QWidget

from newspath.path_panel.chain import Chain
from newspath.path_panel.lists import AlternativeRow, PairChooser, VerdictRow
from newspath.theme import plain_label, small_button
from newspath.wording import NO_CONNECTION, percent
from newspath_engine import Analysis, Connection, Hop, Path
from newspath_engine.library.verdicts import JudgedEdge

_HINTS = (
    "Click two highlighted names to see how they connect in this story.",
    "Now click a second name.",
    "Finding the path…",
)


class PathPanel(QScrollArea):
    path_shown = Signal(object)
    hop_chosen = Signal(int)
    judged = Signal(object, object)

    def __init__(self) -> None:
        super().__init__()
        self.setWidgetResizable(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMinimumWidth(300)
        self.path: Path | None = None
        self.chain: Chain | None = None
        self._analysis: Analysis | None = None
        self._connection = Connection()
        self._weak_wanted = False
        self._judged_path: list[tuple[str, ...]] = []

        self.pair, self.message = PairChooser(), plain_label(role="heading")
        self.weak_button = small_button("Show weak candidates")
        self.weak_button.clicked.connect(self._show_weak)
        self._answer, self._verdicts = QVBoxLayout(), QVBoxLayout()
        self._answer.setSpacing(2)
        content = QWidget()
        content.setObjectName("side")
        layout = QVBoxLayout(content)
        layout.setContentsMargins(16, 16, 14, 16)
        layout.addWidget(self.pair)
        layout.addWidget(self.message)
        layout.addLayout(self._answer)
        layout.addWidget(self.weak_button)
        layout.addLayout(self._verdicts)
        layout.addStretch()
        self.setWidget(content)
        self.show_analysis(None)

    def show_analysis(self, analysis: Analysis | None) -> None:
        self._analysis = analysis
        self.pair.offer(analysis)
        self.pair.setVisible(analysis is not None)
        self.show_selection(())
        self.show_verdicts([])

    def show_selection(self, entities: tuple[str, ...]) -> None:
        self.pair.show_selection(entities)
        self._connection, self._weak_wanted = Connection(), False
        self._show(None)
        if self._analysis and len(self._analysis.entities) < 2:
            self.message.setText("This article has fewer than two names, so there is nothing to connect.")
        else:
            self.message.setText(_HINTS[len(entities)] if self._analysis else "")

    def show_connection(self, connection: Connection) -> None:
        self._connection = connection
        # After judging a hop the analyst goes on with that path, wherever it now ranks.
        reading = [path for path in self._offered() if _edges(path) == self._judged_path]
        self._judged_path = []
        self._show(next(iter(reading or self._offered()), None))

    def show_verdicts(self, edges: list[JudgedEdge]) -> None:
        _empty(self._verdicts)
        if edges:
            self._verdicts.addWidget(plain_label("Your verdicts in this article", "heading"))
        for edge in reversed(edges):
            row = VerdictRow(edge)
            row.judged.connect(self.judged)
            self._verdicts.addWidget(row)

    def _offered(self) -> tuple[Path, ...]:
        return self._connection.paths + (self._connection.weak if self._weak_wanted else ())

    def _show_weak(self) -> None:
        self._weak_wanted = True
        self._show(self.path or self._offered()[0])

    def _show(self, path: Path | None) -> None:
        self.path, self.chain = path, None
        _empty(self._answer)
        self.weak_button.setVisible(bool(self._connection.weak) and not self._weak_wanted)
        self.message.setText(self._title(path) if path else NO_CONNECTION)
        if path and self._analysis:
            self.chain = Chain(self._analysis, path)
            self.chain.hop_chosen.connect(self.hop_chosen)
            self.chain.judged.connect(self._chain_judged)
            self._answer.addWidget(self.chain)
            for heading, paths in (
                ("Other paths", self._connection.paths),
                ("Weak candidates", self._connection.weak),
            ):
                self._list_alternatives(heading, [p for p in paths if p != path and p in self._offered()])
        self.path_shown.emit(path)

    def _chain_judged(self, hop: Hop, verdict: str | None) -> None:
        if self.chain and self.path:
            self.chain.setEnabled(False)
            self._judged_path = _edges(self.path)
        self.judged.emit(hop, verdict)

    def _list_alternatives(self, heading: str, paths: list[Path]) -> None:
        if paths:
            self._answer.addWidget(plain_label(heading, "heading"))
        for path in paths:
            row = AlternativeRow(path)
            row.chosen.connect(self._show)
            self._answer.addWidget(row)

    def _title(self, path: Path) -> str:
        paths = self._connection.paths
        kind = "Weak candidate" if path not in paths else "Best path" if path == paths[0] else "Another path"
        return f"{kind} · {percent(path.score)} likely the right route"


def _edges(path: Path) -> list[tuple[str, ...]]:
    return [hop.key for hop in path.hops]


def _empty(layout: QVBoxLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()
