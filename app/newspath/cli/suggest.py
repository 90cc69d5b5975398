"""`newspath suggest` and `newspath who-else`: facts predicted for entities that no graph knows."""

import json
import sys
from argparse import Namespace, _SubParsersAction

from tqdm import tqdm

from newspath.wording import fact_line
from newspath_engine import Library, read_article
from newspath_engine.library.reading.suggestions import Suggestion
from newspath_engine.library.requests import Json
from newspath_engine.library.web.phrases import percent


def add_commands(commands: _SubParsersAction) -> None:
    suggest = commands.add_parser("suggest", description="Predict facts about an entity that no graph knows.")
    suggest.add_argument("file", metavar="FILE", help="a text file, a saved page or a URL")
    suggest.add_argument("name", metavar="NAME", help="a name as in the text, or an id")
    suggest.set_defaults(run=_suggest)

    others = commands.add_parser(
        "who-else", description="Rank the library's unknown entities for a relation to a graph entity."
    )
    others.add_argument("entity", metavar="ENTITY", help="a country, employer or occupation, by name or id")
    others.add_argument("--relation", metavar="ID", help="one property, such as P27 (default: all that fit)")
    others.add_argument("--top", type=int, default=20, metavar="K", help="how many (default: 20)")
    others.set_defaults(run=_who_else)
    for command in (suggest, others):
        command.add_argument("--json", action="store_true", help="print JSON")


def _suggest(options: Namespace) -> None:
    article = read_article(options.file)
    for warning in article.warnings:
        print(warning, file=sys.stderr)
    with Library(options.library) as library:
        analysis = library.analyse(article)
        suggestions = library.suggestions.of(analysis, options.name)
        if library.graph.entities([entity := analysis.entity_named(options.name)]):
            print(f"{analysis.labels[entity]} is in the graph, so nothing is predicted.", file=sys.stderr)
    _print(suggestions, options.json)


def _who_else(options: Namespace) -> None:
    bar = tqdm(total=1.0, desc="Reading", bar_format="{l_bar}{bar}| {elapsed}", delay=2, disable=None)

    def advance(share: float) -> None:
        bar.update(share - bar.n)

    with Library(options.library) as library, bar:
        suggestions = library.suggestions.who_else(options.entity, options.relation, options.top, advance)
    _print(suggestions, options.json)


def _print(suggestions: list[Suggestion], as_json: bool) -> None:
    if as_json:
        print(json.dumps({"suggestions": [_json(each) for each in suggestions]}, ensure_ascii=False))
        return
    if not suggestions:
        print("Nothing to suggest.")
    for suggestion in suggestions:
        hop = suggestion.hop
        fact = fact_line(hop, suggestion.head_label, suggestion.tail_label)
        print(f"{fact}  [{hop.origin.capitalize()} · {percent(hop.confidence)}]")
        print(f"    “{suggestion.quote}”")


def _json(suggestion: Suggestion) -> Json:
    hop = suggestion.hop
    return {
        "relation": hop.relation,
        "tail": hop.tail,
        "label": suggestion.tail_label,
        "confidence": round(hop.confidence, 4),
        "relation_label": hop.label,
        "origin": hop.origin,
        "head": hop.head,
        "head_label": suggestion.head_label,
        "article": suggestion.article,
        "sentence": suggestion.quote,
    }
