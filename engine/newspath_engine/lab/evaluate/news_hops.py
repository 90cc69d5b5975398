"""Routes through each story's labelled hops, with mentions given and no graph, and their calibration."""

import random
from pathlib import Path

from tqdm import tqdm

from newspath_engine.graph.hop import STATED
from newspath_engine.graph.inverses import canonical
from newspath_engine.lab.data.documents import Document, read_news_hops
from newspath_engine.lab.data.judged_routes import read_judged_routes
from newspath_engine.lab.data.routes import strict_queries
from newspath_engine.lab.evaluate.paths import ask, takes_a_right_route
from newspath_engine.lab.evaluate.report import Table, calibration_error, percent
from newspath_engine.lab.evaluate.systems import systems
from newspath_engine.library.library import Library
from newspath_engine.library.models import Models


def evaluate_news_hops(data: Path, work: Path, models: Models, split: str, training: Path) -> Table:
    documents, judged = read_news_hops(data, split), read_judged_routes(training, split)
    table = {}
    for name, system in systems(models).items():
        rng = random.Random(0)
        by_rule, by_reader, unconnected, path_claims, hops = [], [], [], [], {}
        with Library(work / "starter.sqlite", system) as library:
            for document in tqdm(documents, name, leave=False, disable=None):
                strict = strict_queries(document, rng)
                asked = ask(library, document, [*strict, *judged.get(document.id, [])])
                by_rule += [takes_a_right_route(*pair) for pair in asked[: len(strict)]]
                for query, answer in asked[len(strict) :]:
                    if query.routes:
                        by_reader.append(takes_a_right_route(query, answer))
                    else:
                        unconnected.append(not answer["paths"])
                    path_claims += [
                        (p["score"], tuple(p["entities"]) in query.routes) for p in answer["paths"]
                    ]
                for hop in (hop for _, answer in asked for path in answer["paths"] for hop in path["hops"]):
                    triple = hop["head"], hop["relation"], hop["tail"]
                    hops[document.id, triple] = hop["confidence"], is_labelled(document, *triple)
        table[name] = {
            f"the rule's route (of {len(by_rule)})": percent(by_rule),
            f"a reader's route (of {len(by_reader)})": percent(by_reader),
            f"no path when unconnected (of {len(unconnected)})": percent(unconnected),
            "hop calibration error": calibration_error(list(hops.values())),
            "path calibration error": calibration_error(path_claims),
        }
    return table


def is_labelled(document: Document, head: str, relation: str, tail: str) -> bool:
    """A property must be the labelled one; a `stated` hop needs only a labelled hop between the two."""
    if relation == STATED:
        return any({hop.head, hop.tail} == {head, tail} for hop in document.hops)
    return any(
        canonical(hop.head, hop.relation, hop.tail) == canonical(head, relation, tail)
        for hop in document.hops
    )
