"""The shipped predictor on news articles that neither its training nor its calibration saw."""

from collections import Counter, defaultdict
from pathlib import Path

from newspath_engine.inference.prediction.predictor import Predictor
from newspath_engine.inference.prediction.relations import RELATIONS
from newspath_engine.lab.data.documents import read_news_hops
from newspath_engine.lab.evaluate.report import Table, calibration_error, percent
from newspath_engine.lab.inductive.shipped.catalogue import Catalogue
from newspath_engine.lab.inductive.shipped.news import News, Subject
from newspath_engine.lab.inductive.shipped.training import judged
from newspath_engine.library.models import Models
from newspath_engine.library.reading.suggestions import SUGGESTED_FROM


def evaluate_suggestions(data: Path, tables: Path, models: Models, split: str) -> list[Table]:
    news, predictor = News(Catalogue(data, tables), tables), models.predictor
    subjects = [s for document in read_news_hops(data, split) for s in news.subjects(document)]
    taught = [s for document in read_news_hops(data, "train") for s in news.subjects(document)]
    return [_cards(predictor, subjects), _hidden_facts(predictor, subjects, taught)]


def _cards(predictor: Predictor, subjects: list[Subject]) -> Table:
    """What an analyst would see, against our labels."""
    claims, true = defaultdict(list), Counter[str]()
    for subject, prediction, right in judged(predictor, subjects):
        for row in _rows(subject, prediction.relation):
            claims[row].append((predictor.confidence(prediction), right))
    for subject in subjects:
        for relation in RELATIONS:
            true.update(_rows(subject, relation) * len(subject.true(relation)))
    table = {}
    for row in (
        *(relation.label for relation in RELATIONS.values()),
        "all",
        "all, of names not in the graph",
    ):
        shown = [claim for claim in claims[row] if claim[0] >= SUGGESTED_FROM]
        rights = sum(right for _, right in shown)
        table[row] = {
            "suggested": str(len(shown)),
            "right, %": percent(right for _, right in shown),
            "mean confidence, %": f"{100 * sum(p for p, _ in shown) / len(shown):.1f}" if shown else "-",
            "calibration error": calibration_error(shown),
            "true facts found": f"{rights} of {true[row]}",
        }
    return table


def _rows(subject: Subject, relation: str) -> list[str]:
    return [
        RELATIONS[relation].label,
        "all",
        *([] if subject.in_graph else ["all, of names not in the graph"]),
    ]


def _hidden_facts(predictor: Predictor, subjects: list[Subject], taught: list[Subject]) -> Table:
    """The first guess for entities that the graph does know, against the graph's facts."""
    table = {}
    for relation in ("P106", "P27", "P17"):
        counts = Counter(number for subject in taught for number in subject.from_graph.get(relation, ()))
        firsts, commonest, shown = [], [], []
        for subject in subjects:
            true = subject.from_graph.get(relation)
            if true and predictor.targets.could_be_in(subject.mentions[0].label, true[0]):
                predictions = predictor.predict(subject.document.article, subject.mentions, [relation])
                best = max(predictions, key=predictor.confidence, default=None)
                firsts.append(best is not None and predictor.targets.numbers[best.target.id] in true)
                commonest.append(counts.most_common(1)[0][0] in true)
                shown += firsts[-1:] if best and predictor.confidence(best) >= SUGGESTED_FROM else []
        table[RELATIONS[relation].label] = {
            "entities": str(len(firsts)),
            "first guess right, %": percent(firsts),
            "most frequent target right, %": percent(commonest),
            "suggested": str(len(shown)),
            "of those right, %": percent(shown),
        }
    return table
