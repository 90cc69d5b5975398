"""What the analyst named, as the files and addresses to queue."""

import os
from collections.abc import Iterator
from pathlib import Path

from newspath_engine.articles.content import suffix_of
from newspath_engine.articles.formats import ARTICLE_SUFFIXES, PAGE_SUFFIXES
from newspath_engine.errors import NewspathError

# The last six cannot be read, but are tried so that the analyst hears of each one that is left out.
_TRIED = (*ARTICLE_SUFFIXES, ".doc", ".rtf", ".odt", ".mht", ".mhtml", ".webarchive")


def absolute(source: str | Path) -> str:
    """A later run may start in another folder."""
    if not str(source).strip():
        raise NewspathError("No file or address was given.")
    is_address = isinstance(source, str) and (
        "://" in source or (source.startswith("www.") and not os.path.lexists(source))
    )
    return str(source).strip() if is_address else str(Path(source).absolute())


def expanded(source: str | Path) -> Iterator[str]:
    source = absolute(source)
    if not os.path.isdir(source):  # noqa: PTH112 (Path.is_dir raises for a name that is too long)
        yield source
        return
    found: list[str] = []
    for folder, folders, names in os.walk(source, onerror=lambda error: found.append(error.filename)):
        # Hidden files, Word's lock files and the folder that a browser saves beside a page are no articles.
        assets = {f"{Path(name).stem}_files" for name in names if name.lower().endswith(PAGE_SUFFIXES)}
        folders[:] = [name for name in folders if not name.startswith(".") and name not in assets]
        wanted = (name for name in names if suffix_of(name) in _TRIED and not name.startswith((".", "~$")))
        found.extend(str(Path(folder, name)) for name in wanted)
    # An empty folder is queued as itself, so that it is reported like any other bad item.
    yield from sorted(found) or [source]
