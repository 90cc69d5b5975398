"""Freezes Newspath, writes this platform's installers to dist/ and tries the result (docs/building.md)."""

import argparse
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path

from project import DIST, PACKAGING, ROOT, SOURCES, VERSION, WORK, BuildError, size_of

LARGEST_BYTES = 600_000_000


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--graph", type=Path, metavar="PACK", help="a graph that new libraries start with")
    parser.add_argument("--graph-licence", default="", metavar="TERMS", help="if its about.tsv names none")
    parser.add_argument("--cuda", action="store_true", help="for NVIDIA cards; needs torch's CUDA build")
    options = parser.parse_args()
    venv = ROOT / ".venv"
    python = shutil.which("python", path=venv / ("Scripts" if os.name == "nt" else "bin"))
    if python and Path(sys.prefix).resolve() != venv.resolve() and not _is_set_up():
        return subprocess.call([python, __file__, *sys.argv[1:]])
    if not _is_set_up():
        sys.exit("The build's packages are missing; run ./start setup, or pip install -e '.[build]'.")
    # This checkout is what gets frozen, even if another is installed.
    sys.path[1:1] = SOURCES
    os.umask(0o022)
    from newspath_engine import NewspathError

    try:
        build(options.graph, options.graph_licence, options.cuda)
    except (BuildError, NewspathError, subprocess.CalledProcessError) as error:
        sys.exit(str(error))
    return 0


def build(graph: Path | None, graph_licence: str, cuda: bool) -> None:
    from freezing import dependencies, payload
    from installers import this_platform
    from smoke.run import smoke_test

    platform = this_platform()
    platform.check_tools()
    dependencies.runtime()
    dependencies.check_torch(cuda)

    with _step("Gathering the models" + (" and the graph" if graph else "")):
        payload.gather(graph, graph_licence)
    with _step("Freezing"):
        _freeze(cuda)
    folder, unproven = DIST / platform.FOLDER, WORK / "installers"
    shutil.rmtree(unproven, ignore_errors=True)
    unproven.mkdir()
    with _step("Packing"):
        extras = ".".join(name for name, chosen in (("cuda", cuda), ("graph", graph)) if chosen)
        platform.pack(folder, unproven, f"{VERSION}+{extras}" if extras else VERSION, graph)
    for installer in unproven.iterdir():
        if not extras and size_of(installer) > LARGEST_BYTES:
            raise BuildError(f"{installer} is larger than {LARGEST_BYTES // 10**6} MB.")
    with _step("Running the smoke test"), platform.program(folder, unproven) as program:
        smoke_test(program, with_graph=bool(graph))
    for path in (folder, *(file.replace(DIST / file.name) for file in sorted(unproven.iterdir()))):
        print(f"{size_of(path) / 1e6:6,.0f} MB  {path.relative_to(ROOT)}")


def _is_set_up() -> bool:
    return all(map(find_spec, ("PyInstaller", "PySide6", "torch")))


def _freeze(cuda: bool) -> None:
    places = ["--distpath", str(DIST), "--workpath", str(WORK / "pyinstaller")]
    spec = [str(PACKAGING / "newspath.spec"), *(["--", "--cuda"] if cuda else [])]
    frozen = subprocess.run(
        [sys.executable, "-m", "PyInstaller", "--noconfirm", "--log-level", "WARN", *places, *spec],
        env=os.environ | {"PYTHONPATH": os.pathsep.join([str(PACKAGING), *SOURCES])},
    )
    if frozen.returncode:
        raise BuildError("Freezing failed, for the reason above.")


@contextmanager
def _step(name: str) -> Iterator[None]:
    print(f"{name}...", flush=True)
    started = time.monotonic()
    yield
    print(f"  done in {time.monotonic() - started:.0f} s", flush=True)


if __name__ == "__main__":
    sys.exit(main())
