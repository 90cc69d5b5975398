"""The place for the graph's sources."""

from operator import attrgetter

from newspath.captions import counted, dotted
from newspath.desk.desk import Desk
from newspath.desk.graphs import Graphs
from newspath.sources.forms import SourceForms
from newspath.widgets.basics import plain_label, small_button
from newspath.widgets.forms import confirm
from newspath.widgets.layouts import STRETCH, Sheet, column, framed, row, split
from newspath.widgets.paged_list import PagedList
from newspath.widgets.panels import LivePanel
from newspath.widgets.rows import Row
from newspath.wording import GRAPH_CHOICES, day, source_fields
from newspath_engine.graph.catalogue import Source

_OWN = "Turtle, N-Triples, RDF/XML, JSON-LD, a Wikidata dump, or a table of head, relation and tail."


class SourcesPlace(LivePanel):
    def __init__(self, desk: Desk, graphs: Graphs, forms: SourceForms) -> None:
        super().__init__(desk)
        self._graphs = graphs
        self.list = PagedList(desk.reads, "Sources", _row, attrgetter("id"))
        self.turn, self.remove = small_button("Turn off", self._turn), small_button("Remove…", self._remove)
        self.wikidata = small_button("Turn look-up on", self._turn_wikidata)
        self.cancel, self.report = small_button("Cancel", graphs.cancel), plain_label()
        head = row(
            (plain_label("Where facts come from", "title"), 1), self.turn, self.remove, margins=(8, 0, 20, 6)
        )
        left = framed(column(head, self.list, margins=(20, 20, 8, 8)), "paper")
        adding = (
            small_button("Import a file…", forms.add_file),
            small_button("Import a pack…", forms.add_pack),
        )
        side = Sheet("Adding sources", "side", (20, 14, 20, 16))
        side.fill(
            [
                plain_label("Wikidata", "heading"),
                plain_label(GRAPH_CHOICES["wikidata"][1], "muted"),
                framed(row(self.wikidata, small_button("Contact address…", forms.set_contact), STRETCH)),
                plain_label("Your own data", "heading"),
                plain_label(_OWN, "muted"),
                framed(row(*adding, STRETCH)),
                small_button("Add a SPARQL endpoint…", forms.add_endpoint),
                plain_label("Colleagues", "heading"),
                plain_label("Hand on the edges that you confirmed, with their evidence.", "muted"),
                small_button("Export…", forms.export),
                framed(column(self.report, self.cancel, margins=(0, 16, 0, 0))),
            ]
        )
        self.setLayout(column(split("sources", (left, 940), (side, 420))))
        self.setFocusProxy(self.list)
        self.list.loaded.connect(self._show_buttons)
        self.list.chosen.connect(self._show_buttons)
        graphs.changed.connect(self._show_job)
        self._show_job()
        self._show_buttons()

    def refresh(self) -> None:
        self.list.refresh(lambda library, *_: library.sources.all())

    def _wikidata_is_on(self) -> bool:
        return any(source.kind == "wikidata" and source.asked for source in self.list.items)

    def _show_job(self) -> None:
        running = self._graphs.running
        self.cancel.setVisible(running)
        self.report.setText(
            "Working on it. You can go on reading meanwhile." if running else self._graphs.report
        )

    def _show_buttons(self) -> None:
        source = next(iter(self.list.selected), None)
        self.wikidata.setText("Turn look-up off" if self._wikidata_is_on() else "Turn look-up on")
        self.remove.setEnabled(source is not None and source.kind != "starter")
        self.turn.setVisible(source is not None and source.is_service)
        self.turn.setText("Turn off" if source and source.asked else "Turn on")

    def _turn_wikidata(self) -> None:
        choice = "import" if self._wikidata_is_on() else "wikidata"
        self.desk.change(lambda library: library.look_up.choose(choice))

    def _turn(self) -> None:
        (source,) = self.list.selected
        self.desk.change(lambda library: library.sources.turn(source.id, not source.asked))

    def _remove(self) -> None:
        (source,) = self.list.selected
        warning = (
            f"Remove {source.name} and its {counted(source.facts, 'fact')}? Your articles and verdicts stay. "
            "Undo does not bring a source back; adding it again does."
        )
        confirm(self, "Remove Source", "Remove", warning, lambda: self._graphs.remove(source))


def _row(source: Source) -> Row:
    name, kind, *_, licence = source_fields(source)
    counts = counted(source.entities, "entity", "entities"), counted(source.facts, "fact")
    address = source.address if source.is_service else ""
    added = source.added and f"added {day(source.added)}"  # The first format of library kept no date.
    return Row(name, dotted(*counts, licence, added, address), badge=kind)
