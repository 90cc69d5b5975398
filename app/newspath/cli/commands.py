"""What each everyday command does and prints."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path as FilePath

from tqdm import tqdm

from newspath.wording import NO_CONNECTION, article_of, fact_line, origin_line, report_line
from newspath_engine import Analysis, Article, Library, NewspathError, Path, read_article
from newspath_engine.graph.progress import Progress
from newspath_engine.library.requests import Json, answer_lines, answer_pair, mentions_json
from newspath_engine.library.web.phrases import percent


def link(options: Namespace) -> None:
    article = read_article(options.file)
    with Library(options.library) as library:
        analysis = _analysed(library, article, options.look_up)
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
        analysis = _analysed(library, article, options.look_up)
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
        if options.look_up:
            library.look_up.check_on()
        library.models.load()
        # A program at the other end of a pipe may wait for each reply before it asks again.
        together = library.models.articles_a_batch if FilePath(options.file).is_file() else 1
        requests = (line for line in lines if line.strip())
        for reply in answer_lines(library, requests, options.top, options.look_up, together):
            print(json.dumps(reply), flush=True)


@contextmanager
def progress_bar(job: str) -> Iterator[Progress]:
    shape = "{l_bar}{bar}| {elapsed}"
    with tqdm(total=1.0, desc=job, bar_format=shape, delay=0.5, mininterval=0.5) as bar:

        def advance(share: float) -> None:
            bar.update(share - bar.n)

        yield advance


def _request_lines(name: str) -> Iterator[bytes]:
    try:
        return iter(sys.stdin.buffer if name == "-" else FilePath(name).open("rb"))
    except OSError as error:
        raise NewspathError(f"The file {name} is missing or cannot be read.") from error


def _analysed(library: Library, article: Article, look_up: bool) -> Analysis:
    if look_up:
        library.look_up.check_on()
    analysis = library.analyse(article)
    warnings = list(article.warnings)
    if look_up:
        with progress_bar("Looking up") as progress:
            report = library.look_up.run(analysis, progress)
        analysis, warnings = report.analysis, [*warnings, report.reason]
    for warning in filter(None, warnings):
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
        if hop.origin == "confirmed" and not hop.evidence and (ruling := hop.verdict):
            print(f"      “{ruling.quote}” in" if ruling.quote else "      In", article_of(ruling))
        if evidence := report_line(hop):
            print(f"      {evidence}")
