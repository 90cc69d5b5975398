"""Exports for colleagues: the confirmed edges as RDF, or a pack with them and the library's sources."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from pyoxigraph import RdfFormat
from sqlalchemy import Connection

from newspath_engine.errors import NewspathError
from newspath_engine.graph.catalogue import Source
from newspath_engine.graph.exporting import ExportReport, reported_edges, write_pack
from newspath_engine.graph.files.edges import write_edges
from newspath_engine.graph.graph import Entity
from newspath_engine.graph.hop import Hop, Report
from newspath_engine.graph.pack import EDGES
from newspath_engine.graph.progress import Progress
from newspath_engine.graph.services.access import is_on_the_open_web
from newspath_engine.library.record.shelf import entries, internal_among
from newspath_engine.library.record.verdicts import JudgedEdge, claim_of, standing_verdicts
from newspath_engine.store.sql import run, snapshot

if TYPE_CHECKING:
    from newspath_engine.library.library import Library

SYNTAXES = {
    ".ttl": RdfFormat.TURTLE,
    ".nt": RdfFormat.N_TRIPLES,
    ".rdf": RdfFormat.RDF_XML,
    ".jsonld": RdfFormat.JSON_LD,
}


@dataclass(frozen=True)
class Export:
    path: Path
    by: str
    licence: str
    include_private: bool
    sources: Sequence[Source]
    overwrite: bool


def export(library: "Library", job: Export, progress: Progress) -> ExportReport:
    path, syntax = job.path, SYNTAXES.get(job.path.suffix.lower())
    if syntax is None and path.suffix[1:].isalpha() and not path.is_dir():
        raise NewspathError(f"Export to a folder for a pack, or to a file ending in {', '.join(SYNTAXES)}.")
    try:
        if any(path.iterdir()) if path.is_dir() else path.exists() and not (syntax and job.overwrite):
            raise NewspathError(f"{path} exists already; choose another name.")
        # Written aside and then moved, so that a cancelled export leaves nothing.
        with TemporaryDirectory(dir=path.resolve().parent, prefix=".newspath-") as aside:
            draft = Path(aside) / "export"
            with snapshot(library.store) as connection:
                report = _write(library, connection, job, syntax, draft, progress)
            progress(1.0)
            if path.is_dir():
                path.rmdir()
            draft.replace(path)
    except OSError as error:
        raise NewspathError(f"{path} cannot be written.") from error
    return report


def _write(
    library: "Library",
    connection: Connection,
    job: Export,
    syntax: RdfFormat | None,
    draft: Path,
    progress: Progress,
) -> ExportReport:
    verdicts = standing_verdicts(connection)
    struck = [judged.hop for judged in verdicts if judged.verdict.kind == "false"]
    false = set(map(claim_of, [*struck, *library.graph.under_every_id(struck)]))
    confirmed = [judged for judged in verdicts if judged.verdict.kind == "confirmed"]
    hops = _vouched(connection, confirmed, job.by)
    hops += [] if syntax else reported_edges(connection, library.graph, job.sources)
    hops = [hop for hop in hops if claim_of(hop) not in false]
    shown = hops if job.include_private else [_without_private(hop) for hop in hops]
    counts, licence = (0, 0), job.licence
    if syntax is None:
        draft.mkdir()
        counts = write_pack(
            connection,
            library.graph,
            job.sources,
            draft,
            lambda h: not false or claim_of(h) not in false,
            progress,
        )
        # Each source's terms travel with its facts.
        terms = [job.licence, *(f"{s.name}: {s.licence or 'not stated'}" for s in job.sources)]
        licence = " ".join("; ".join(filter(None, terms)).split())
        (draft / "about.tsv").write_text(f"name\tlicence\n{job.by}\t{licence}\n", "utf-8")
    with (draft if syntax else draft / EDGES).open("wb") as file:
        ends = _ends(library, connection, shown, confirmed)
        write_edges(file, syntax or RdfFormat.TURTLE, shown, ends, job.by, licence)
    return ExportReport(job.path, len(shown), sum(a != b for a, b in zip(hops, shown, strict=True)), *counts)


def _vouched(connection: Connection, confirmed: list[JudgedEdge], by: str) -> list[Hop]:
    articles = entries(connection, {judged.verdict.article for judged in confirmed})
    internal, hops = internal_among(connection, articles), []
    for judged in confirmed:
        verdict, article = judged.verdict, articles[judged.verdict.article]
        private = article.id in internal or not is_on_the_open_web(article.source)
        # A file's path says where the analyst keeps things, and is no use to anyone else.
        address = article.address or ("" if private else article.source)
        told = verdict.quote, article.title, address, article.published
        hops.append(
            replace(judged.hop, report=Report(by, verdict.given, judged.hop.confidence, *told, private))
        )
    return hops


def _without_private(hop: Hop) -> Hop:
    if not (hop.report and hop.report.private):
        return hop
    return replace(hop, report=replace(hop.report, quote="", title="", address=""))


def _ends(
    library: "Library", connection: Connection, hops: list[Hop], confirmed: list[JudgedEdge]
) -> list[Entity]:
    ids = sorted({end for hop in hops for end in (hop.head, hop.tail)})
    labels = {j.hop.head: j.head_label for j in confirmed} | {j.hop.tail: j.tail_label for j in confirmed}
    types = {
        row.entity: row.type for row in run(connection, "SELECT * FROM roster WHERE entity IN :ids", ids=ids)
    }
    known = library.graph.entities(ids)
    return [known.get(id_) or Entity(id_, labels.get(id_, id_), type=types.get(id_, "")) for id_ in ids]
