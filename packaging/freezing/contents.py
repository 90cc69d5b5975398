"""Our own modules and files."""

from collections.abc import Iterator
from pathlib import Path

from project import PACKAGES, PAYLOAD, UNSHIPPED


def modules() -> list[str]:
    """All of them, since some are imported only by a migration."""
    code = [place for _, place in _shipped() if _is_module(place)]
    return [".".join(place.with_suffix("").parts).removesuffix(".__init__") for place in code]


def data_files() -> list[tuple[str, str]]:
    files = [(file, place) for file, place in _shipped() if not _is_module(place)]
    return [(str(file), str(place.parent)) for file, place in files] + [(str(PAYLOAD), ".")]


def _is_module(place: Path) -> bool:
    return place.suffix == ".py" and "migrations" not in place.parts  # Alembic reads those as files.


def _shipped() -> Iterator[tuple[Path, Path]]:
    for package in PACKAGES:
        for file in sorted(package.rglob("*")):
            place = file.relative_to(package.parent)
            is_litter = any(part.startswith((".", "__pycache__")) for part in place.parts)
            if file.is_file() and not is_litter and ".".join(place.parts[:2]) not in UNSHIPPED:
                yield file, place
