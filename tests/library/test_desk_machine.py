"""Any run of actions, undos and restarts leaves the library where a plain model of it would be."""

import shutil
import tempfile
from copy import deepcopy
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from desk_helpers import found, hop_of
from helpers import write_pack
from newspath_engine import Library

NAMES = ("Alder", "Birch", "Cedar")
ANY = st.integers(0, 11)


class Desk(RuleBasedStateMachine):
    """The model gives each article the entities of its three mentions, and a verdict on its one edge."""

    def __init__(self):
        super().__init__()
        self.folder = Path(tempfile.mkdtemp())
        self.library = Library(self.folder / "desk.sqlite")
        self.added, self.model, self.past, self.future = {}, {}, [], []
        self.sources = set()

    def teardown(self):
        self.library.close()
        shutil.rmtree(self.folder)

    def live(self):
        return {id_: article for id_, article in self.model.items() if not article["deleted"]}

    def pick(self, number):
        id_ = list(self.live())[number % len(self.live())]
        return self.library.open(id_), self.model[id_]

    def entities(self):
        return sorted({entity for article in self.live().values() for entity in article["at"] if entity})

    def step(self):
        self.past.append(deepcopy(self.model))
        self.future = []

    def move(self, article, old, new):
        article["at"] = [new if entity == old else entity for entity in article["at"]]

    @initialize()
    def begin(self):
        self.add()

    @rule()
    def add(self):
        one, two, three = (f"{name}{len(self.added)}" for name in NAMES)
        analysis = self.library.holdings.keep(
            found(f"[{one}] sued [{two}] and not [{three}].", (one, "sued", two))
        )
        self.added[analysis.id] = {
            "at": [m.entity for m in analysis.mentions],
            "verdict": None,
            "deleted": False,
        }
        # Adding is no undo step, so the article is there at every point of the history.
        for model in (self.model, *self.past, *self.future):
            model[analysis.id] = deepcopy(self.added[analysis.id])

    @precondition(live)
    @rule(which=ANY, kind=st.sampled_from(["confirmed", "rejected", "unsure", None]))
    def judge(self, which, kind):
        analysis, article = self.pick(which)
        if analysis.edges:
            self.library.judge(analysis, hop_of(self.library, analysis), kind)
            if article["verdict"] != kind:
                self.step()
                article["verdict"] = kind

    @precondition(live)
    @rule(which=ANY, place=ANY, to=st.sampled_from(["Q4547", "Q134077", None]))
    def correct(self, which, place, to):
        analysis, article = self.pick(which)
        chosen = analysis.mentions and analysis.mentions[place % len(analysis.mentions)]
        if chosen and chosen.entity != to:
            self.step()
            self.move(article, chosen.entity, to)
            if to:
                self.library.corrections.relink(analysis, chosen, to)
            else:
                self.library.corrections.remove(analysis, chosen)

    @precondition(entities)
    @rule(one=ANY, other=ANY)
    def merge(self, one, other):
        old, new = (self.entities()[number % len(self.entities())] for number in (one, other))
        if old != new and old.startswith("local:"):
            self.step()
            for article in self.model.values():
                self.move(article, old, new)
            self.library.merges.merge([old], into=new)

    @precondition(live)
    @rule(which=ANY)
    def delete(self, which):
        analysis, article = self.pick(which)
        self.step()
        article["deleted"] = True
        self.library.holdings.delete(analysis.id)

    @rule(number=st.integers(0, 2))
    def import_graph(self, number):
        """The packs share one entity, and describe one that articles are corrected to. It is no undo step."""
        pack = self.folder / f"pack{number}"
        if not pack.exists():
            entities = [("hub", "Hub", ""), (f"own{number}", "Own", ""), ("Q4547", "Daniel Craig", "")]
            write_pack(pack, entities, [(f"own{number}", "P108", "hub"), ("Q4547", "P108", f"own{number}")])
        assert self.library.sources.add(pack).already_there == (number in self.sources)
        self.sources.add(number)

    @precondition(lambda self: self.sources)
    @rule(which=ANY)
    def remove_source(self, which):
        number = sorted(self.sources)[which % len(self.sources)]
        self.library.sources.remove(f"pack{number}")
        self.sources.remove(number)

    @invariant()
    def has_the_graph_of_its_sources(self):
        graph, own = self.library.graph, {f"own{number}" for number in self.sources}
        assert {fact.head for fact in graph.facts_around(["hub"])} == own
        held = graph.entities(["hub", "Q4547", "own0", "own1", "own2"])
        assert held.keys() == own | {"Q4547"} | ({"hub"} if own else set())

    @rule(back=st.booleans(), restart=st.booleans())
    def undo_or_redo(self, back, restart):
        if restart:
            self.library.close()
            self.library = Library(self.library.path)
        source, other = (self.past, self.future) if back else (self.future, self.past)
        assert bool(self.library.history.undo() if back else self.library.history.redo()) == bool(source)
        if source:
            other.append(self.model)
            self.model = source.pop()

    @invariant()
    def agrees(self):
        library, live = self.library, self.live()
        assert {entry.id for entry in library.articles()} == live.keys()
        for id_, article in live.items():
            assert [m.entity for m in library.open(id_).mentions] == list(filter(None, article["at"]))
        edges = {
            (id_, *a["at"][:2], a["verdict"]) for id_, a in live.items() if len({None, *a["at"][:2]}) == 3
        }
        standing = {
            (j.verdict.article, j.hop.head, j.hop.tail, j.verdict.kind) for j in library.history.standing()
        }
        assert standing == {edge for edge in edges if edge[3]}
        assert {(i.hop.head, i.hop.tail) for i in library.review.queue()} == {
            e[1:3] for e in edges if not e[3]
        }
        counts = {e.id: e.articles for e in library.entities.complete("", 99) if e.articles}
        assert counts == {e: sum(e in a["at"] for a in live.values()) for e in self.entities()}


TestDesk = Desk.TestCase
TestDesk.settings = settings(max_examples=12, stateful_step_count=25)
