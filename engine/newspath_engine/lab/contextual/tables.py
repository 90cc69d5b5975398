"""The results as Markdown tables, and the plot of %Recov against edges dropped."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import fmean

from newspath_engine.lab.contextual import measures as m
from newspath_engine.lab.contextual.corpora import DROPS
from newspath_engine.lab.contextual.measures import Results
from newspath_engine.lab.evaluate.report import markdown

_LIKENESS = (m.RECOVERED, m.SIMILARITY, m.NGEO_E, m.NGEO_R)
_FAULTS = (m.UNFINISHED, m.ILL_FORMED, m.UNSUPPORTED, m.NO_PATH)
_FRACTIONS = {m.SIMILARITY, m.NGEO_E, m.NGEO_R}
EXTRACTION, GENERATION, ORACLES, DROPPED_EDGES = (
    "extractors",
    "paths by extractor",
    "oracles",
    "edges dropped",
)


def tables(corpus: str, results: Mapping[str, Results]) -> str:
    sections = [
        (EXTRACTION, m.RECALL, _across(results[EXTRACTION], (m.PRECISION, m.RECALL))),
        (GENERATION, m.RECOVERED, _across(results[GENERATION], _LIKENESS)),
        (ORACLES, m.RECOVERED, _down(results[ORACLES], (*_LIKENESS, *_FAULTS))),
        (
            DROPPED_EDGES,
            m.RECOVERED,
            _down(results[DROPPED_EDGES], (*_LIKENESS, m.DROPPED, m.DROPPED_RECOVERED)),
        ),
    ]
    return "\n".join(
        f"## {corpus}: {name} ({_count(results[name], counted)} queries)\n\n{table}\n"
        for name, counted, table in sections
    )


def _count(results: Results, measure: str) -> int:
    return max(len(scores.get(measure, ())) for scores in results.values())


def _cell(scores: m.Scores, measure: str) -> str:
    if not scores.get(measure):
        return "-"
    mean = fmean(scores[measure])
    return f"{mean:.3f}" if measure in _FRACTIONS else f"{100 * mean:.1f}"


def _across(results: Results, measures: Sequence[str]) -> str:
    """A method's conditions side by side."""
    methods, conditions = (dict.fromkeys(part) for part in zip(*results, strict=True))
    return markdown(
        {
            method: {
                f"{measure}, {condition}": _cell(results.get((method, condition), {}), measure)
                for condition in conditions
                for measure in measures
            }
            for method in methods
        }
    )


def _down(results: Results, measures: Sequence[str]) -> str:
    """A method's conditions one below the other."""
    methods = list(dict.fromkeys(method for method, _ in results))
    rows = sorted(results, key=lambda row: methods.index(row[0]))
    return markdown(
        {", ".join(filter(None, row)): {name: _cell(results[row], name) for name in measures} for row in rows}
    )


def plot(dropped: Mapping[str, Results], path: Path) -> None:
    """A panel for each data set."""
    from matplotlib.figure import Figure

    figure = Figure(figsize=(4.5 * len(dropped), 3.6), layout="constrained")
    panels = figure.subplots(1, len(dropped), sharey=True, squeeze=False)[0]
    for panel, (corpus, results) in zip(panels, dropped.items(), strict=True):
        for method, marker in zip(dict.fromkeys(method for method, _ in results), "os^D", strict=False):
            recovered = [100 * fmean(results[method, f"{drop}%"][m.RECOVERED]) for drop in DROPS]
            panel.plot(DROPS, recovered, marker=marker, label=method)
        panel.set(title=corpus, xlabel="% of edges dropped", xticks=DROPS, ylim=(0, 100))
        panel.grid(alpha=0.3)
    panels[0].set_ylabel(m.RECOVERED)
    panels[0].legend(loc="lower left")
    figure.savefig(path, dpi=110)
