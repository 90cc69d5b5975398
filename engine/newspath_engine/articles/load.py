"""Gets the bytes of a file or a web address that the user chose."""

import os
import re
import stat
from pathlib import Path

from ..errors import NewspathError
from . import limits
from .content import Content, suffix_of, too_large, unpacked

_SCHEME = re.compile(r"([a-z][a-z0-9+.-]+)://", re.I)


def load(source: str | Path) -> Content:
    if isinstance(source, str) and (scheme := _SCHEME.match(source.strip())):
        if scheme[1].lower() not in ("http", "https"):
            raise NewspathError(f"Only http and https addresses can be opened, not {scheme[1]} ones.")
        from .download import download  # httpx is slow to import

        return download(source.strip(), chosen_by_user=True)
    if not str(source).strip():
        raise NewspathError("No file or address was given.")
    path = Path(source)
    name = _printable(path)
    data = unpacked(_read_file(path, name), name)
    return Content(data, name, _printable(path.absolute()), suffix_of(path.name))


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
        raise too_large(name)
    return data
