"""The work that `faults` interrupts. None of it needs a model."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from sqlite3 import connect

from alembic import command
from sqlalchemy import URL, NullPool, create_engine

from newspath_engine.articles import article_from_text
from newspath_engine.graph.hop import STATED, Hop
from newspath_engine.inference.analysis import Analysis
from newspath_engine.inference.text_edge import TextEdge
from newspath_engine.library.library import Library
from newspath_engine.linking.mention import Mention
from newspath_engine.store.formats import APPLICATION_ID, migrations

Acknowledge = Callable[[str], object]
_ARTICLES = 12


class Job:
    """`work` acknowledges each action once its call has returned, and `held` finds them again."""

    def __init__(self, folder: Path, facts: int) -> None:
        self.template, self.facts = folder / "library.sqlite", facts
        self.prepare()

    def prepare(self) -> None:
        Library(self.template).close()

    def work(self, path: Path, acknowledge: Acknowledge) -> None:
        raise NotImplementedError

    def held(self, library: Library) -> set[str]:
        return {
            *(f"article {entry.id}" for entry in library.articles()),
            *(f"verdict {past.edge.verdict.note}" for past in library.history.verdicts(limit=None)),
            *(f"source {source.name}" for source in library.sources.all()),
        }

    def is_whole(self, library: Library) -> bool:
        """Every article has its edge, and that waits for review exactly if it has no verdict."""
        stored = [library.open(entry.id) for entry in library.articles()]
        waiting = {item.hop.head for item in library.review.queue(limit=1000)}
        return all(a.edges and (a.edges[0].head in waiting) != bool(library.verdicts(a)) for a in stored)


class Verdicts(Job):
    def work(self, path: Path, acknowledge: Acknowledge) -> None:
        with Library(path) as library:
            for number in range(_ARTICLES):
                _add_and_judge(library, number, acknowledge)


class Imports(Job):
    """A small pack, then a large one with verdicts given while it goes in."""

    def prepare(self) -> None:
        super().prepare()
        self.sizes = {"small": 50, "large": self.facts}
        for name, size in self.sizes.items():
            (pack := self.template.with_name(name)).mkdir()
            entities = "".join(f"{name}{n}\t{name} {n}\n" for n in range(size // 5 + 5))
            facts = "".join(f"{name}{n // 5}\tP108\t{name}{n // 5 + n % 5 + 1}\n" for n in range(size))
            (pack / "entities.tsv").write_text(f"id\tlabel\n{entities}", "utf-8")
            (pack / "facts.tsv").write_text(f"head\trelation\ttail\n{facts}", "utf-8")

    def work(self, path: Path, acknowledge: Acknowledge) -> None:
        with Library(path) as library:
            numbers = iter(range(1000))

            def judge_meanwhile(share: float) -> None:
                if 0.75 < share < 1:
                    _add_and_judge(library, next(numbers), acknowledge)

            library.sources.add(self.template.with_name("small"))
            acknowledge("source small")
            library.sources.add(self.template.with_name("large"), judge_meanwhile)
            acknowledge("source large")

    def is_whole(self, library: Library) -> bool:
        """Each source shows all of its facts or none, and importing it again completes it."""

        def shown(name: str) -> int:
            return len(library.graph.facts_around([f"{name}{n}" for n in range(self.sizes[name] // 5)]))

        for name, size in self.sizes.items():
            listed = f"source {name}" in self.held(library)
            if shown(name) != size * listed:
                return False
            if library.sources.add(self.template.with_name(name)).already_there != listed:
                return False
            with library.store.reading() as connection:
                query = "SELECT count(*) FROM facts WHERE head LIKE ?"
                if connection.exec_driver_sql(query, (f"{name}%",)).scalar() != size:
                    return False
        return super().is_whole(library)


class Migrations(Job):
    """Opens a library of the first format, whose articles and verdicts were acknowledged long ago."""

    def prepare(self) -> None:
        config = migrations()
        engine = create_engine(URL.create("sqlite", database=str(self.template)), poolclass=NullPool)
        with engine.begin() as config.attributes["connection"]:
            command.upgrade(config, "0001")
        self.analyses = [_story(number) for number in range(_ARTICLES)]
        with closing(connect(self.template)) as connection, connection:
            connection.executescript(f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA journal_mode = WAL")

            def put(table: str, *row: object) -> None:
                connection.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", row)

            put("sources", 1, "old", "digest")
            for n in range(self.facts):
                put("entities", f"old{n}", f"Old {n}", "", "", "ORG", "", 0, 2)
                put("facts", f"old{n}", f"old{(n + 1) % self.facts}", "P108", 1, "")
            for analysis in self.analyses:
                id_, text, (one, other) = analysis.id, analysis.article.text, analysis.mentions
                when, spans = "2026-01-01T00:00:00+00:00", f"[[0, {len(text)}]]"
                edge = one.entity, STATED, other.entity, "sued"
                put("articles", id_, text, "", when, "[]", spans, text)
                for m in analysis.mentions:
                    put("mentions", id_, m.start, m.end, m.entity, m.label, m.type, 0.9)
                put("text_edges", id_, *edge, "asserted", 0.8, spans, 0.9, "[]")
                ends = one.label, other.label
                put("verdicts", None, id_, "confirmed", when, *edge, *ends, "asserted", 0.8, spans, text)

    def work(self, path: Path, acknowledge: Acknowledge) -> None:
        for analysis in self.analyses:
            acknowledge(f"article {analysis.id}")
            acknowledge(f"judged {analysis.id}")
        Library(path).close()

    def held(self, library: Library) -> set[str]:
        return super().held(library) | {f"judged {j.verdict.article}" for j in library.history.standing()}

    def is_whole(self, library: Library) -> bool:
        """The graph came along, and every backup from before the upgrade is complete."""
        with library.store.reading() as connection:
            facts = connection.exec_driver_sql("SELECT count(*) FROM facts").scalar()
        backups = {backup.contents() for backup in library.backups.all() if backup.kind == "upgrade"}
        return facts == self.facts and backups == {(_ARTICLES, _ARTICLES)} and super().is_whole(library)


def _story(number: int) -> Analysis:
    one, other = f"Alder{number}", f"Birch{number}"
    article = article_from_text(f"{one} sued {other}.")
    head, tail = map(Analysis(article, (), ()).unknown_id, (one, other))
    mentions = tuple(
        Mention(article.text.index(name), article.text.index(name) + len(name), entity, name, "ORG", 0.9)
        for name, entity in ((one, head), (other, tail))
    )
    edge = TextEdge(head, STATED, tail, "sued", "asserted", 0.8, article.sentences, 0.9, ())
    return Analysis(article, mentions, (edge,))


def _add_and_judge(library: Library, number: int, acknowledge: Acknowledge) -> None:
    analysis = library.holdings.keep(_story(number))
    acknowledge(f"article {analysis.id}")
    (edge,) = analysis.edges
    hop = Hop(edge.head, STATED, edge.tail, edge.words, "text", edge.status, edge.confidence, edge.evidence)
    for kind in ("unsure", "rejected", "confirmed"):
        library.judge(analysis, hop, kind, note=f"{kind} {number}")
        acknowledge(f"verdict {kind} {number}")
