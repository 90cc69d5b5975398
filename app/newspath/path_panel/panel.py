"""Shows the answer for whatever is chosen in the article, above the article's verdicts."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from newspath.correcting.names import NameMenus
from newspath.desk.look_up import LookUp
from newspath.desk.reading import Reading, Surroundings
from newspath.desk.selection import Selection
from newspath.path_panel.answer import Answer
from newspath.path_panel.entity import EntityAnswer
from newspath.path_panel.lists import Chooser, VerdictRow
from newspath.path_panel.paths import PathAnswer
from newspath.shell.exporting import Exporting
from newspath.widgets.basics import plain_label, say
from newspath.widgets.layouts import Sheet, column, framed, refill
from newspath_engine import Edge, JudgedEdge, Map, Mention

_HINT = """\
Click two highlighted names to see how they connect in this story.

Click one for its strongest connections, or Shift-click several for a map. \
Right-click a name, or words that you select, to correct them.

In the text, ← and → move between names, Enter chooses one and F2 corrects it."""
_TOO_FEW = "This article has fewer than two names. Select words and right-click them to make a name."
_MOST_VERDICTS = 20


class PathPanel(Sheet):
    path_shown = Signal(object)
    pointed = Signal(object, int)

    def __init__(
        self, reading: Reading, selection: Selection, look_up: LookUp, names: NameMenus, exporting: Exporting
    ) -> None:
        super().__init__("Answer", "side", (16, 16, 14, 16))
        self._reading, self._selection = reading, selection
        self._judged: Sequence[JudgedEdge] = ()
        self.chooser, self.hint, self._verdicts = Chooser(), plain_label(role="muted"), column(spacing=2)
        self.entity = EntityAnswer(reading, selection, look_up, names)
        self.paths, self.map_edges = PathAnswer(reading, selection, exporting), Answer(reading)
        self._steps = plain_label()
        self.try_it = framed(
            column(plain_label("Try it on this sample", "name"), self._steps, margins=(12, 10, 12, 12)), "tip"
        )
        self.try_it.hide()
        self.fill(
            [
                self.try_it,
                self.chooser,
                self.hint,
                self.entity,
                self.paths,
                self.map_edges,
                framed(self._verdicts),
            ]
        )
        for answer in (self.entity.suggested, self.entity.strongest, self.paths.chain, self.map_edges):
            answer.pointed.connect(self.pointed)
        self.paths.path_shown.connect(self.path_shown)
        self.chooser.chosen.connect(lambda entities: selection.select(*entities))
        reading.text_shown.connect(self._show_analysis)
        reading.analysed.connect(self._show_analysis)
        reading.surrounded.connect(self._show_verdicts)
        selection.selected.connect(self._show_selection)
        selection.mapped.connect(self._show_map)
        self._show_analysis()

    def point_at(self, mentions: tuple[Mention, ...]) -> None:
        self.try_it.setVisible(bool(mentions))
        if mentions:
            first, second = (mention.label for mention in mentions)
            self._steps.setText(f"Click {first}, and then {second}, to see how this story connects them.")

    def choose_edge(self, edge: Edge) -> None:
        for row in self.map_edges.rows:
            if row.hop.key == edge.hop.key:
                self.map_edges.choose(row)
                self.ensureWidgetVisible(row)

    def _show_analysis(self) -> None:
        self.chooser.offer(self._reading.analysis)
        self.chooser.setVisible(self._reading.analysis is not None)
        self._show_selection(self._selection.entities)

    def _show_selection(self, entities: tuple[str, ...]) -> None:
        analysis = self._reading.analysis
        count = -1 if self._selection.shows_map or analysis is None else len(entities)
        self.chooser.show_selection(entities)
        say(self.hint, (_HINT if len(analysis.entities) > 1 else _TOO_FEW) if analysis and count == 0 else "")
        self.entity.reset(entities[0] if count == 1 else "")
        self.paths.reset()
        self.map_edges.fill()
        self.entity.setVisible(count == 1)
        self.paths.setVisible(count == 2)

    def _show_map(self, drawn: Map) -> None:
        heading = plain_label(
            "Edges on the map" if drawn.edges else "Nothing firm joins them here.", "heading"
        )
        self.map_edges.fill([heading, *map(self.map_edges.edge_row, drawn.edges)])

    def _show_verdicts(self, around: Surroundings) -> None:
        if around.verdicts != self._judged:
            self._judged = around.verdicts
            refill(self._verdicts, self._verdict_rows(around.verdicts))

    def _verdict_rows(self, verdicts: Sequence[JudgedEdge]) -> list[QWidget]:
        if not (verdicts and (analysis := self._reading.analysis)):
            return []
        latest, earlier = verdicts[-_MOST_VERDICTS:], len(verdicts[:-_MOST_VERDICTS])
        rows: list[QWidget] = [plain_label("Your verdicts in this article", "heading")]
        rows += [VerdictRow(self._reading, analysis, edge) for edge in reversed(latest)]
        if earlier:
            rows.append(plain_label(f"And {earlier:,} more, under Review → History.", "muted"))
        return rows
