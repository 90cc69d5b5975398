"""Parses Turtle and N-Triples a block at a time, so that one bad line cannot swallow those after it."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice

from pyoxigraph import Quad, RdfFormat, parse

Line = tuple[int, bytes]
_BLOCK = 500  # statements
_MOST_REPAIRS = 20
_LONG_QUOTES = (b'"""', b"'''")
_TOKEN = re.compile(rb'''"""|\'\'\'|"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|<[^<>\s]*>|\\.|#.*''')
_NEEDS_LEXING = re.compile(rb'''"""|\'\'\'|[#\\]''')
_PLACE = re.compile(r"Parser error (?:at|between) line [^:]*: ")


def cause_of(error: SyntaxError) -> str:
    cause = " ".join(_PLACE.sub("", error.msg).split())[:200].rstrip(".")
    return cause[:1].lower() + cause[1:] if cause[1:2].islower() else cause


class StatementParser:
    def __init__(self, syntax: RdfFormat, base: str, skip: Callable[[int, str], None]) -> None:
        self._syntax, self._base, self._skip = syntax, base, skip
        self._prefixes = b""

    def quads(self, stream: Iterable[bytes]) -> Iterator[Quad]:
        # Splitting again honours old Mac line ends.
        lines = enumerate(chain.from_iterable(line.splitlines(keepends=True) for line in stream), 1)
        statements = _statements(lines) if self._syntax == RdfFormat.TURTLE else ([line] for line in lines)
        while block := list(islice(statements, _BLOCK)):
            try:
                yield from self._parsed(chain.from_iterable(block))
            except SyntaxError:
                for statement in block:
                    yield from self._salvaged(statement)

    def _parsed(self, lines: Iterable[Line]) -> list[Quad]:
        text = self._prefixes + b"".join(text for _, text in lines)
        parser = parse(text, self._syntax, base_iri=self._base)
        quads = list(parser)
        self._base = parser.base_iri or self._base
        self._prefixes = "".join(f"@prefix {p}: <{iri}> . " for p, iri in parser.prefixes.items()).encode()
        return quads

    def _salvaged(self, lines: list[Line]) -> list[Quad]:
        quads: list[Quad] = []
        for _ in range(_MOST_REPAIRS):
            try:
                return quads + self._parsed(lines)
            except SyntaxError as error:
                written = [n for n, (_, text) in enumerate(lines) if _code(text)[0]] or [0]
                upto = [n for n in written if n < (error.lineno or 1)] or written[:1]
                place, (number, text) = upto[-1], lines[upto[-1]]
                before = _code(lines[upto[-2]][1])[0][-1:] if len(upto) > 1 else b""
                if before and "dot" in error.msg and before not in b";," and not text[:1].isspace():
                    # The statement above lacks only its dot.
                    quads += self._salvaged([*lines[:place], (lines[upto[-2]][0], b".\n")])
                    self._skip(lines[upto[-2]][0], "the closing dot is missing")
                    lines = lines[place:]
                    continue
                mended = _without(text, before) if len(written) > 1 else None
                if mended is None or mended == text:
                    rest = f", so lines {lines[written[0]][0]} to {lines[-1][0]} are left out"
                    self._skip(number, cause_of(error) + (rest if len(written) > 1 else ""))
                    return quads
                self._skip(number, cause_of(error))
                lines = [*lines[:place], (number, mended), *lines[place + 1 :]]
        self._skip(lines[0][0], f"the statement that ends in line {lines[-1][0]} has too many errors")
        return quads


def _without(line: bytes, before: bytes) -> bytes | None:
    """What must stay of a bad line for its statement's other lines to keep their meaning."""
    end = line.rstrip()[-1:]
    if end not in (b";", b".") or re.search(rb"[\[\]()]|\"\"\"|'''", line):
        return None
    if before == b";":
        return end + b"\n"
    return line.split()[0] + b"\n" if not before and end == b";" else None


def _statements(lines: Iterable[Line]) -> Iterator[list[Line]]:
    statement: list[Line] = []
    quotes = b""
    for line in lines:
        statement.append(line)
        code, quotes = _code(line[1], quotes)
        if code.endswith(b".") or (not quotes and code[:7].upper() == b"PREFIX " and code.endswith(b">")):
            yield statement
            statement = []
    if statement:
        yield statement


def _code(line: bytes, quotes: bytes = b"") -> tuple[bytes, bytes]:
    """The line without its comment, and the quotes of a long string that is still open at its end."""
    if not quotes and not _NEEDS_LEXING.search(line):
        return line.strip(), b""
    at = 0
    while token := (re.compile(rb"\\.|" + quotes) if quotes else _TOKEN).search(line, at):
        at = token.end()
        if token[0] in _LONG_QUOTES:
            quotes = b"" if quotes else token[0]
        elif token[0].startswith(b"#"):
            return line[: token.start()].strip(), b""
    return b"" if quotes else line.strip().replace(b"\\.", b"_"), quotes
