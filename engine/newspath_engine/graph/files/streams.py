"""Opens a file, plain or compressed, as a stream that reports how far it has been read."""

import bz2
import gzip
import io
import lzma
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, Any

from newspath_engine.errors import NewspathError
from newspath_engine.graph.progress import Progress, unwatched

_UNPACKERS: dict[str, Any] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
_DAMAGE = (OSError, EOFError, zlib.error, lzma.LZMAError, zipfile.BadZipFile)


class _Watched(io.FileIO):
    def __init__(self, path: Path, progress: Progress) -> None:
        super().__init__(path)
        self._progress, self._size, self._furthest = progress, path.stat().st_size or 1, 0

    def readinto(self, buffer: Any) -> int:
        self._furthest = max(self._furthest, self.tell())
        self._progress(self._furthest / self._size)
        return super().readinto(buffer)


def plain_name(path: Path) -> Path:
    """The name of what a compressed file holds."""
    if path.suffix.lower() == ".zip":
        with opened(path) as stream:
            return Path(Path(stream.name).name)
    return Path(path.stem if path.suffix.lower() in _UNPACKERS else path.name)


@contextmanager
def opened(path: Path, progress: Progress = unwatched) -> Iterator[IO[bytes]]:
    try:
        with ExitStack() as stack:
            stream: IO[bytes] = stack.enter_context(io.BufferedReader(_Watched(path, progress), 1 << 18))
            if unpack := _UNPACKERS.get(path.suffix.lower()):
                stream = stack.enter_context(unpack(stream))
            elif path.suffix.lower() == ".zip":
                archive = stack.enter_context(zipfile.ZipFile(stream))
                files = [f for f in archive.infolist() if not f.is_dir() and "__MACOSX" not in f.filename]
                if len(files) != 1 or files[0].flag_bits & 1:
                    raise NewspathError(f"{path} is not one file without a password; unpack it first.")
                stream = stack.enter_context(archive.open(files[0]))
            yield stream
    except _DAMAGE as error:
        raise NewspathError(f"{path} is damaged or cannot be read.") from error
