"""Opens a file or a web address as an Article."""

import os
import re
import stat
from pathlib import Path

from charset_normalizer import from_bytes

from ..errors import NewspathError
from . import limits
from .article import Article
from .formats import is_page, refuse_unsupported
from .text import freeze

_SCHEME = re.compile(r"([a-z][a-z0-9+.-]+)://", re.I)
_PAGE_SUFFIXES = {".html", ".htm", ".xhtml", ".shtml"}
_PAGE_TYPES = {"text/html", "application/xhtml+xml"}


def read_article(source: str | Path) -> Article:
    """Reads a text file, a saved HTML page or an http(s) address."""
    if isinstance(source, str) and (scheme := _SCHEME.match(source.strip())):
        if scheme[1].lower() not in ("http", "https"):
            raise NewspathError(f"Only http and https addresses can be opened, not {scheme[1]} ones.")
        from .download import download  # httpx and trafilatura are slow to import, and pasting needs neither

        url = source.strip()
        data, media_type = download(url)
        return _parse(data, url, url, labelled_html=media_type in _PAGE_TYPES)
    if not str(source).strip():
        raise NewspathError("No file or address was given.")
    path = Path(source)
    name = _printable(path)
    data = _read_file(path, name)
    return _parse(
        data, name, _printable(path.absolute()), labelled_html=path.suffix.lower() in _PAGE_SUFFIXES
    )


def _printable(path: Path) -> str:
    # A file name that is not UTF-8 arrives with surrogates, which can be neither shown nor stored.
    return os.fspath(path).encode(errors="replace").decode()


def _read_file(path: Path, name: str) -> bytes:
    try:
        if stat.S_ISDIR(path.stat().st_mode):
            raise NewspathError(f"{name} is a folder, not a file.")
        with path.open("rb") as file:
            data = file.read(limits.MAX_BYTES + 1)
    except (FileNotFoundError, NotADirectoryError, ValueError) as error:
        hint = "; a web address starts with https://" if name.startswith("www.") else ""
        raise NewspathError(f"{name} does not exist{hint}.") from error
    except OSError as error:
        raise NewspathError(
            f"{name} cannot be read: {(error.strerror or 'unknown error').lower()}."
        ) from error
    if len(data) > limits.MAX_BYTES:
        raise NewspathError(f"{name} is larger than the limit of {limits.MAX_MEGABYTES} MB.")
    return data


def _parse(data: bytes, name: str, source: str, labelled_html: bool) -> Article:
    refuse_unsupported(data, name)
    # Left free it reads short Western text as cp1250, and it would trust a wrongly declared charset.
    # The last three stop it scoring the prose, where one Chinese name can make valid UTF-8 lose.
    decoded = from_bytes(
        data,
        cp_isolation=["utf_8", "utf_16", "cp1252"],
        preemptive_behaviour=False,
        threshold=100.0,
        steps=1,
        chunk_size=1,
    ).best()
    if decoded is None:
        raise NewspathError(f"{name} is not text in UTF-8, UTF-16 or Windows-1252.")
    text = str(decoded)
    if not is_page(text, labelled_html):
        return freeze(text, name, source)
    from .page import extract_story

    story = extract_story(text, name)
    return freeze(story.body, name, source, story.headline, story.warnings)
