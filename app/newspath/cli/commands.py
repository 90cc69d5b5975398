"""What each everyday command does and prints."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path as FilePath

from tqdm import tqdm

from newspath.wording import NO_CONNECTION, fact_line, origin_line, percent
from newspath_engine import Analysis, Library, NewspathError, Path, read_article
from newspath_engine.library.requests import Json, answer_line, answer_pair, mentions_json
from newspath_resources import FIRST_SAMPLE


def window(options: Namespace) -> None:
    from newspath.launch import run_window  # The other commands must work where Qt cannot load.

    run_window(options.library, [*options.sources, *([str(FIRST_SAMPLE)] if options.sample else [])])


def link(options: Namespace) -> None:
    article = read_article(options.file)
    with Library(options.library) as library:
        analysis = _warned(library.analyse(article))
        if options.json:
            _print_json(analysis, [])
            return
        for card in library.cards(analysis).values():
            print(
                card.id,
                card.type,
                card.label,
                card.description if card.in_graph else "not in the graph",
                sep="\t",
            )


def path(options: Namespace) -> None:
    article = read_article(options.file)
    with Library(options.library) as library:
        analysis = _warned(library.analyse(article))
        if options.json:
            _print_json(
                analysis, [answer_pair(library, analysis, [options.first, options.second], options.top)]
            )
            return
        connection = library.connect(analysis, options.first, options.second, options.top)
    if not connection.paths:
        print(NO_CONNECTION)
    for found in connection.paths:
        _print_path(analysis, found, "")
    for found in connection.weak if options.weak else ():
        _print_path(analysis, found, ", weak")


def batch(options: Namespace) -> None:
    lines = _request_lines(options.file)
    with Library(options.library) as library:
        library.models.load()
        for line in lines:
            if line.strip():
                print(json.dumps(answer_line(library, line, options.top)), flush=True)


def import_graph(options: Namespace) -> None:
    bar = tqdm(total=1.0, desc="Importing", bar_format="{l_bar}{bar}| {elapsed}", delay=0.5, mininterval=0.5)

    def advance(share: float) -> None:
        bar.update(share - bar.n)

    with Library(options.library) as library, bar:
        report = library.import_graph(options.folder, advance)
    print(report)


def _request_lines(name: str) -> Iterator[bytes]:
    try:
        return iter(sys.stdin.buffer if name == "-" else FilePath(name).open("rb"))
    except OSError as error:
        raise NewspathError(f"The file {name} is missing or cannot be read.") from error


def _warned(analysis: Analysis) -> Analysis:
    for warning in analysis.article.warnings:
        print(warning, file=sys.stderr)
    return analysis


def _print_json(analysis: Analysis, answers: list[Json]) -> None:
    article = analysis.article
    reply = {"id": analysis.id, "title": article.title, "text": article.text}
    print(json.dumps(reply | {"mentions": mentions_json(analysis), "answers": answers}, ensure_ascii=False))


def _print_path(analysis: Analysis, found: Path, note: str) -> None:
    print(f"{' → '.join(found.labels)}  ({percent(found.score)}{note})")
    labels = dict(zip(found.entities, found.labels, strict=True))
    for hop in found.hops:
        print(f"  {fact_line(hop, labels[hop.head], labels[hop.tail])}  [{origin_line(hop)}]")
        for start, end in hop.evidence:
            print(f"      “{analysis.article.text[start:end]}”")
