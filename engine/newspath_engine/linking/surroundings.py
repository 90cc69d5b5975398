"""How well what the graph says of a candidate fits the words around its name."""

import re
from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from newspath_engine.articles.article import Article, sentence_at
from newspath_engine.linking.candidates import Candidate, Shortlists
from newspath_engine.linking.clusters import Cluster
from newspath_engine.linking.spellings import YEAR
from newspath_engine.models.encoder import TextEncoder

_WORD = re.compile(r"[^\W\d_]{4,}")
_STEM = 5  # letters: enough to match "Austrian" with "Austria"
_NEAR = 40  # characters
_SENTENCES = 2
# ", a Leeds plumber" or ", 34,": the writer expects the reader not to know this person.
_INTRODUCED = re.compile(r",\s(?:(?:aged\s)?\d\d,\s)?an?\s([^,.;()]{3,60})")
_WITHIN = re.compile(r",\s([A-Z][\w.]+(?: [A-Z]\w+)?)")
_AT = re.compile(r"\b(?:in|at|near|from)\s\Z", re.I)
_THE = re.compile(r"\bthe\s\Z", re.I)
_OPPONENT = re.compile(r"\b(?:against|beat|beating|defeat\w*|fac\w+|play\w*|over|versus|vs?\.?)\s\Z")
_STATEHOOD = re.compile(
    r"\b(?:states?|upstate|senat\w+|gov(?:ernor)?|congress\w*|representative|county)\b", re.I
)
_SCORE = re.compile(r"\b\d{1,3} ?[-\u2013] ?\d{1,3}\b")
_HOMES = {"P17", "P27", "P131", "P159", "P495", "P1001"}


def _stems(text: str, proper: bool = False) -> set[str]:
    return {word[:_STEM].lower() for word in _WORD.findall(text) if not proper or word[0].isupper()}


def _share(some: set[str], among: set[str]) -> float:
    return len(some & among) / (len(some) + 0.5)


@dataclass(frozen=True)
class _Setting:
    sentences: list[str]
    introduction: str
    near: set[str]
    within: set[str]
    """The "Texas" of "Paris, Texas"."""
    grammar: list[float]


class Surroundings:
    def __init__(
        self, article: Article, clusters: list[Cluster], shortlists: Shortlists, encoder: TextEncoder
    ) -> None:
        self._encoder = encoder
        self._words, self._years = _stems(article.text), set(YEAR.findall(article.text))
        self._lower_case = {word for word in _WORD.findall(article.text) if word.islower()}
        listed = [(c, own) for c, own in zip(clusters, shortlists.candidates, strict=True) if own]
        self._settings = {cluster: _setting(article, cluster, own) for cluster, own in listed}
        self._homes: dict[str, set[str]] = defaultdict(set)
        for fact in shortlists.facts:
            if fact.relation in _HOMES and fact.tail in shortlists.neighbours:
                self._homes[fact.head] |= _stems(shortlists.neighbours[fact.tail].label, proper=True)
        # A story that names Texas is also about the United States.
        self._places: dict[str, set[Cluster]] = defaultdict(set)
        for cluster, (first, *_) in listed:
            if cluster.type == "LOC":
                told = first.entity.label if "demonym" in first.roles else first.entity.text
                for stem in _stems(told, proper=True):
                    self._places[stem].add(cluster)
        self._opening = [article.text[slice(*span)] for span in article.sentences[:_SENTENCES]]
        # One batch for the encoder; `features` then reads its cache.
        texts = [
            text
            for cluster, own in listed
            if (setting := self._settings[cluster]).sentences
            for text in (*setting.sentences, setting.introduction, *(c.about for c in own), *self._opening)
        ]
        encoder.embed(list(filter(None, texts)))

    def features(self, cluster: Cluster, listed: list[Candidate]) -> list[list[float]]:
        setting = self._settings[cluster]
        own = _stems(" ".join(cluster.names))
        plain_word = cluster.names[0].lower() in self._lower_case
        fits = np.array(
            [[*self._meaning(setting, c), *self._wording(cluster, setting, own, c)] for c in listed],
            np.float32,
        )
        rows = np.hstack([fits, fits - fits.max(0)]).tolist()
        return [[*row, *setting.grammar, plain_word, bool(setting.sentences)] for row in rows]

    def _meaning(self, setting: _Setting, candidate: Candidate) -> list[float]:
        if not (setting.sentences and candidate.about):
            return [0, 0, 0]
        vector = self._encoder.embed([candidate.about])[0]

        def fit(texts: list[str], usual: float) -> float:
            return 5 * (float((self._encoder.embed(texts) @ vector).max()) - usual)

        introduced = fit([setting.introduction], 0.4) if setting.introduction else 0
        return [fit(setting.sentences, 0.2), fit(self._opening, 0.15), introduced]

    def _wording(
        self, cluster: Cluster, setting: _Setting, own: set[str], candidate: Candidate
    ) -> list[float]:
        entity = candidate.entity
        told = f"{candidate.about} {entity.wikipedia_title}"
        extra = _stems(entity.label) - own
        proper = (_stems(told, proper=True) | self._homes[entity.id] | extra) - own
        common = _stems(told) - proper - own
        placed = {
            s for s in proper if s in self._words or len(self._places[s]) > (cluster in self._places[s])
        }
        years = set(YEAR.findall(f"{entity.label} {told}")) if entity.type in ("WORK", "EVENT", "") else set()
        years_near = set(YEAR.findall(" ".join(setting.sentences)))
        return [
            _share(common, self._words),
            bool(common & setting.near),
            _share(proper, self._words),
            _share(proper, placed),
            bool(proper & setting.near),
            -float(bool(proper) and not placed),
            -float(len(extra - placed) / (len(extra) + 0.5)),
            bool(setting.within and proper) * (1 if proper & setting.within else -1),
            bool(years) * (1 if years & years_near else 0.5 if years & self._years else -1),
        ]


def _setting(article: Article, cluster: Cluster, listed: list[Candidate]) -> _Setting:
    text, spans = article.text, cluster.spans[:4]
    numbers = list(dict.fromkeys(sentence_at(article.sentences, start) for start, _ in spans))[:_SENTENCES]
    sentences = [text[slice(*article.sentences[number])] for number in numbers]
    introduced = None
    if cluster.type == "PER":
        # The encoder knows famous names, and would match any namesake to the famous one.
        for name in cluster.names:
            sentences = [sentence.replace(name, "this person") for sentence in sentences]
        introduced = next(filter(None, (_INTRODUCED.match(text, end) for _, end in spans[:2])), None)
    elif "demonym" in listed[0].roles or (len(listed) == 1 and listed[0].entity.degree > 100):
        sentences = []  # too plain a case to be worth the encoder's time
    before = [text[max(start - _NEAR, 0) : start] for start, _ in spans]
    after = [text[end : end + _NEAR] for _, end in spans]
    within = _WITHIN.match(after[0]) if cluster.type == "LOC" else None
    return _Setting(
        sentences,
        introduced[1] if introduced else "",
        _stems(" ".join(before + after)),
        _stems(within[1]) if within else set(),
        [
            *(
                sum(bool(cue.search(words)) for words in before) / len(spans)
                for cue in (_AT, _THE, _OPPONENT)
            ),
            bool(_STATEHOOD.search(" ".join(before + after))),
            bool(_SCORE.search(" ".join(before + after))),
            before[0].endswith(", "),
            bool(re.match(r" [A-Z]", after[0])),
            bool(introduced),
        ],
    )
