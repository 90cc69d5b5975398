"""The W3C's Turtle and N-Triples tests, through the product's import."""

import tarfile
from collections import Counter, defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

from pyoxigraph import RdfFormat, parse

from newspath_engine import Library, NewspathError
from newspath_engine.graph.files.triples import triples
from newspath_engine.graph.progress import unwatched
from newspath_engine.lab.evaluate.report import Table

_OUTCOMES = ("imported", "bad lines reported", "refused", "wrong number of triples")


def evaluate_rdf_conformance(data: Path, work: Path) -> Table:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    if not (suite := data / "w3c-rdf-tests" / "turtle-ntriples.tar.gz").is_file():
        raise NewspathError(f"The data file {suite} is missing.")
    work.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=work) as folder, Library(Path(folder) / "library.sqlite") as library:
        with tarfile.open(suite) as archive:
            archive.extractall(folder, filter="data")
        for manifest in sorted(Path(folder).rglob("manifest.ttl")):
            tests: dict[str, dict[str, str]] = defaultdict(dict)
            for quad in parse(path=manifest, base_iri="file:///"):
                name = quad.predicate.value.rpartition("#")[2]
                tests[str(quad.subject)][name] = str(quad.object).strip("<>").removeprefix("file:///")
            for test in tests.values():
                if "action" in test:
                    expected = manifest.parent / test["result"] if "result" in test else None
                    outcome = _outcome(library, manifest.parent / test["action"], expected)
                    counts[test["type"].rpartition("#Test")[2]][outcome] += 1
    return {kind: {name: str(count[name]) for name in _OUTCOMES} for kind, count in counts.items()}


def _outcome(library: Library, path: Path, expected: Path | None) -> str:
    try:
        # Some tests are the same bytes, so each takes the place of the one before.
        report = library.sources.add(path, name="test", replace=True)
    except NewspathError:
        return "refused"
    if report.skipped:
        return "bad lines reported"
    if expected:
        found = set(triples(path, unwatched, lambda *_: None))
        if len(found) != len(set(parse(path=expected, format=RdfFormat.N_TRIPLES))):
            return "wrong number of triples"
    return "imported"
