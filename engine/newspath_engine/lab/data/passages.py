"""Our own model-written passages, whose names are slots filled afresh each time (docs/models.md)."""

import csv
import random
import re
from collections import defaultdict
from pathlib import Path

from newspath_engine.articles import split_sentences
from newspath_engine.articles.article import Article, sentence_at
from newspath_engine.errors import NewspathError
from newspath_engine.graph.hop import STATED
from newspath_engine.lab.data.documents import Document, LabelledHop
from newspath_engine.linking.mention import Mention

_SLOT = re.compile(r"\{(?P<slot>(?P<kind>[A-Z]+)\d+)(?::(?P<form>last|adj)|=(?P<wording>[^}]+))?\}")
_FIRST_NAMES = {"PER": "FIRST", "MAN": "MAN", "WOMAN": "WOMAN"}
_TYPES = {
    **dict.fromkeys(_FIRST_NAMES, "PER"),
    **dict.fromkeys(("CITY", "COUNTRY"), "LOC"),
    **dict.fromkeys(("WORK", "PRODUCT", "AWARD"), "WORK"),
    "EVENT": "EVENT",
}
_SHORT_PASSAGE = 350


class Passages:
    def __init__(self, folder: Path, with_articles: bool = False) -> None:
        files = sorted(folder.glob("passages/*.txt"))
        if not files:
            raise NewspathError(f"{folder} holds no passages; give the project's training folder.")
        files += sorted(folder.glob("articles/*.txt")) if with_articles else []
        self.templates = [
            block.strip().splitlines()
            for file in files
            for block in file.read_text("utf-8").strip().split("\n\n")
        ]
        self._names: dict[str, list[tuple[str, str]]] = defaultdict(list)
        with (folder / "names.tsv").open(encoding="utf-8") as table:
            for row in csv.DictReader(table, delimiter="\t"):
                self._names[row["kind"]].append((row["name"], row["adjective"]))

    def draw(self, templates: list[list[str]], rng: random.Random) -> list[Document]:
        """Short passages are often joined into a roundup, whose items have nothing to do with each other."""
        groups = [[template] for template in templates if len(template[0]) > _SHORT_PASSAGE]
        short = [template for template in templates if len(template[0]) <= _SHORT_PASSAGE]
        rng.shuffle(short)
        while short:
            groups.append([short.pop() for _ in range(min(len(short), rng.choice((1, 1, 2, 3, 4))))])
        return [self._fill(f"passage-{number}", group, rng) for number, group in enumerate(groups)]

    def _fill(self, name: str, group: list[list[str]], rng: random.Random) -> Document:
        unused = {kind: rng.sample(names, len(names)) for kind, names in self._names.items()}
        text, mentions, pending = "", [], []
        for item, (template, *hop_lines) in enumerate(group):
            opening = len(text)
            filled: dict[str, tuple[str, str]] = {}
            template, copied = template.replace(" ¶ ", "\n\n"), 0
            for slot in _SLOT.finditer(template):
                if slot["slot"] not in filled:
                    filled[slot["slot"]] = (
                        (slot["wording"],) * 2 if slot["wording"] else _take(slot["kind"], unused)
                    )
                full, other = filled[slot["slot"]]
                surface = slot["wording"] or (other if slot["form"] else full)
                text += template[copied : slot.start()]
                kind = _TYPES.get(slot["kind"], "ORG")
                mentions.append(
                    Mention(len(text), len(text) + len(surface), f"{item}{slot['slot']}", full, kind)
                )
                text, copied = text + surface, slot.end()
            text += template[copied:] + "\n\n"
            pending += [(item, opening, line) for line in hop_lines]
        article = Article(text, "", split_sentences(text))
        return Document(
            name, article, tuple(mentions), tuple(_hop(article, mentions, *hop) for hop in pending)
        )


def _take(kind: str, unused: dict[str, list[tuple[str, str]]]) -> tuple[str, str]:
    """A full name, and its surname or adjective."""
    if kind not in _FIRST_NAMES:
        return unused[kind].pop()
    last = unused["LAST"].pop()[0]
    return f"{unused[_FIRST_NAMES[kind]].pop()[0]} {last}", last


def _hop(article: Article, mentions: list[Mention], item: int, opening: int, line: str) -> LabelledHop:
    fact, _, words = line.partition(" | ")
    head, relation, tail, status = fact.split()
    head, tail, relation = f"{item}{head}", f"{item}{tail}", STATED if relation == "-" else relation

    found = words and re.compile(rf"(?<!\w){re.escape(words.strip())}(?!\w)").search(article.text, opening)
    if not found:
        return LabelledHop(head, relation, tail, status)
    # An end that the sentence leaves to a pronoun is taken from the last sentence that names it.
    at = sentence_at(article.sentences, found.start())
    named = [
        [sentence_at(article.sentences, m.start) for m in mentions if m.entity == end] for end in (head, tail)
    ]
    evidence = {min(sentences, key=lambda number: (number > at, abs(number - at))) for sentences in named}
    return LabelledHop(head, relation, tail, status, tuple(sorted(evidence | {at})), found.span())
