"""Wikipedia sentences that mention an entity with a Wikidata id."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from newspath_engine.articles.article import Span
from newspath_engine.inference.prediction.contexts import Context, context_of
from newspath_engine.lab.data.files import read_json, read_records

_PRONOUN = re.compile("he|she|it|they|his|her|its|their|him|them|i|we|our|my", re.I)


@dataclass(frozen=True, order=True)
class Sentence:
    name: str
    """As it is written in the text."""
    source: str
    text: str

    def context(self) -> Context:
        """The name is masked, and so is each of its longer words where it stands alone."""
        words = [word for word in re.findall(r"\w{4,}", self.name) if word[0].isupper()]
        alone = (rf"\b{re.escape(word)}\b" for word in words)
        whole = self._spans(rf"(?i)(?<!\w){re.escape(self.name)}(?!\w)") or self._spans(re.escape(self.name))
        spans = whole + (self._spans("|".join(alone)) if words else [])
        return context_of(self.text, spans) if spans else Context(self.text, "")

    def _spans(self, pattern: str) -> list[Span]:
        return [match.span() for match in re.finditer(pattern, self.text)]


def read_sentences(data: Path) -> dict[str, list[Sentence]]:
    found: dict[str, dict[str, Sentence]] = defaultdict(dict)
    for entity, name, source, text in _mentions(data):
        if entity and name and name.strip() and not _PRONOUN.fullmatch(name):
            found[entity].setdefault(text.lower(), Sentence(_tidy(name), source, _tidy(text)))
    return {entity: list(sentences.values()) for entity, sentences in found.items()}


def _tidy(text: str) -> str:
    """Undoes tokenising, and takes out the separator of IRT2's files."""
    spaced = " ".join(text.replace("|", " ").split())
    return re.sub(r" (?=[,.;:)]|'s\b)|(?<=\() ", "", spaced).replace(" - ", "-")


def _mentions(data: Path) -> Iterator[tuple[str, str, str, str]]:
    for record in read_records(data / "knowledgenet" / "train_passages.jsonl.gz"):
        for end in (fact[role] for fact in record["facts"] for role in ("subject", "object")):
            yield end["qid"], end["text"], "knowledgenet", record["text"]
    for source, file in (("tekgen", "tekgen_sample.jsonl.gz"), ("fewrel", "wiki80_sample.jsonl.gz")):
        for record in read_records(data / source / file):
            for end in (record["head"], record["tail"]):
                yield end["qid"], end["text"], source, record["text"]
    for record in chain(*read_json(data / "fewrel" / "val_wiki.json.gz").values()):
        for _, entity, (places, *_) in (record["h"], record["t"]):
            tokens = record["tokens"]
            yield entity, " ".join(tokens[place] for place in places), "fewrel", " ".join(tokens)
