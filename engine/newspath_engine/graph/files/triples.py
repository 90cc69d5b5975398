"""Streams the triples of an RDF file. No parser here can fetch anything that a file refers to."""

from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Callable, Iterator
from pathlib import Path
from urllib.parse import quote
from xml.parsers import expat

from pyoxigraph import Quad, RdfFormat, parse

from newspath_engine.errors import NewspathError
from newspath_engine.graph.files.statements import StatementParser, cause_of
from newspath_engine.graph.files.streams import opened, plain_name
from newspath_engine.graph.progress import Progress

_BY_LINE = {".nt": RdfFormat.N_TRIPLES, ".nq": RdfFormat.N_QUADS} | dict.fromkeys(
    (".ttl", ".turtle", ".n3"), RdfFormat.TURTLE
)
_WHOLE = {".trig": RdfFormat.TRIG} | dict.fromkeys((".jsonld", ".json"), RdfFormat.JSON_LD)
_BUFFERED_JSON = 50 << 20
_LONGEST_ENTITY = 2000


def base_of(path: Path) -> str:
    return f"file:///{quote(plain_name(path).name, errors='replace')}"


def triples(path: Path, progress: Progress, skip: Callable[[int, str], None]) -> Iterator[Quad]:
    ending = plain_name(path).suffix.lower()
    syntax = _BY_LINE.get(ending) or _WHOLE.get(ending, RdfFormat.RDF_XML)
    with opened(path) as stream:
        start = stream.read(3)
    if start[:2] in (BOM_UTF16_LE, BOM_UTF16_BE):
        raise NewspathError(f"{path} is UTF-16 text; save it as UTF-8.")
    if syntax == RdfFormat.RDF_XML:
        _check_xml(path, progress)
    elif syntax == RdfFormat.JSON_LD and path.stat().st_size > _BUFFERED_JSON // (
        1 if path.suffix == ending else 10
    ):
        # The general parser holds a whole document while it looks for a context, which may come last.
        syntax = RdfFormat.STREAMING_JSON_LD
    with opened(path, progress) as stream:
        stream.read(3 if start == BOM_UTF8 else 0)
        if ending in _BY_LINE:
            yield from StatementParser(syntax, base_of(path), skip).quads(stream)
            return
        try:
            yield from parse(stream, syntax, base_iri=base_of(path), lenient=True)
        except SyntaxError as error:
            # After an error in a tree, the parser would hang what follows on the wrong subject.
            if "LoadDocumentCallback" in error.msg:
                raise NewspathError(
                    f"{path} refers to a JSON-LD context elsewhere, which is never fetched;"
                    " put the context in the file."
                ) from error
            where = f"Line {error.lineno} of {path}" if error.lineno else path
            raise NewspathError(f"{where} is not valid {syntax.name}: {cause_of(error)}.") from error


def _check_xml(path: Path, progress: Progress) -> None:
    """The RDF parser would take a cut file for a whole one, and expand entities without end."""

    def declared(name: str, _is_parameter: bool, value: str | None, *_: object) -> None:
        if value is None:
            raise NewspathError(f"{path} refers to the outside entity '{name}', which is never fetched.")
        if value.count("&") > 1 or len(value) > _LONGEST_ENTITY:
            raise NewspathError(f"{path} defines the entity '{name}', which is too large to expand.")

    parser = expat.ParserCreate()
    parser.EntityDeclHandler = declared
    with opened(path, lambda _: progress(0.0)) as stream:
        try:
            parser.ParseFile(stream)
        except expat.ExpatError as error:
            cause = expat.ErrorString(error.code)
            raise NewspathError(f"Line {error.lineno} of {path} is not valid XML: {cause}.") from error
        except (ValueError, LookupError) as error:
            raise NewspathError(f"{path} is not UTF-8 text; save it as UTF-8.") from error
