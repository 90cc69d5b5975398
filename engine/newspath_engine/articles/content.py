"""The bytes of a file or a download, with what is known of where they came from."""

import gzip
import zlib
from dataclasses import dataclass
from io import BytesIO
from pathlib import PurePosixPath

from charset_normalizer import CharsetMatch, from_bytes

from ..errors import NewspathError
from . import limits


@dataclass(frozen=True)
class Content:
    data: bytes
    name: str
    """What a message calls it."""
    source: str
    suffix: str
    media_type: str = ""
    address: str = ""
    """Where the redirects ended."""
    home: str = ""
    """The server it came from, if that is on a private network."""
    internal: bool = True
    """False only when every server on the way was seen to be public, and none was given a password."""

    def text(self) -> str:
        return str(decoded(self.data, self.name))


def decoded(data: bytes, name: str) -> CharsetMatch:
    # Left free it reads short Western text as cp1250, and it would trust a wrongly declared charset.
    # The last three stop it scoring the prose, where one Chinese name can make valid UTF-8 lose.
    best = from_bytes(
        data,
        cp_isolation=["utf_8", "utf_16", "cp1252"],
        preemptive_behaviour=False,
        threshold=100.0,
        steps=1,
        chunk_size=1,
    ).best()
    if best is None:
        raise NewspathError(f"{name} is not text in UTF-8, UTF-16 or Windows-1252.")
    return best


def suffix_of(name: str) -> str:
    return PurePosixPath(name.lower().removesuffix(".gz")).suffix


def unpacked(data: bytes, name: str) -> bytes:
    """The data itself, or what it holds if it is gzipped."""
    if not data.startswith(b"\x1f\x8b"):
        return data
    try:
        data = gzip.GzipFile(fileobj=BytesIO(data)).read(limits.MAX_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise NewspathError(f"{name} is compressed, and is cut short or damaged.") from error
    if len(data) > limits.MAX_BYTES:
        raise too_large(f"{name}, once unpacked,")
    return data


def too_large(name: str) -> NewspathError:
    return NewspathError(f"{name} is larger than the limit of {limits.MAX_MEGABYTES} MB.")
