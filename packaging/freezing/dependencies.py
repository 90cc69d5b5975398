"""The declared runtime dependencies, as against whatever else is installed beside them."""

import os
import sys
from functools import cache
from importlib.metadata import Distribution, PackageNotFoundError, distribution, distributions
from pathlib import Path

from packaging.requirements import Requirement

from project import PACKAGES, REQUIREMENTS, BuildError


@cache
def runtime() -> dict[str, Distribution]:
    """With their own dependencies, by name."""
    found, seen = {}, set()
    waiting = [(text, "") for text in REQUIREMENTS]
    while waiting:
        text, extra = waiting.pop()
        wanted = Requirement(text)
        if wanted.marker and not wanted.marker.evaluate({"extra": extra}):
            continue
        try:
            installed = distribution(wanted.name)
        except PackageNotFoundError:
            raise BuildError(f"{wanted.name} is not installed; run ./start setup.") from None
        found[installed.name] = installed
        for extra in ("", *wanted.extras):
            if (installed.name, extra) not in seen:
                seen.add((installed.name, extra))
                waiting += [(text, extra) for text in installed.requires or ()]
    return found


def undeclared_modules() -> list[str]:
    """Libraries import what they happen to find, and PyInstaller would follow them."""
    declared = {name for each in runtime().values() for name in _top_modules(each)}
    installed = {name for each in distributions() for name in _top_modules(each)}
    return sorted(installed - declared - sys.stdlib_module_names - {package.name for package in PACKAGES})


@cache
def owners() -> dict[Path, Distribution]:
    """Which installed package each file came with."""
    roots = {each: os.path.realpath(str(each.locate_file(""))) for each in distributions()}
    return {
        Path(os.path.normpath(Path(root, file))): each
        for each, root in roots.items()
        for file in each.files or ()
    }


def check_torch(cuda: bool) -> None:
    import torch

    if cuda and not torch.version.cuda:
        raise BuildError("--cuda needs torch's CUDA build; pytorch.org gives the command that installs it.")
    if torch.version.cuda and not cuda:
        raise BuildError(
            f"This torch is the CUDA build of several GB; give --cuda, or run: {sys.executable} -m pip "
            f"install torch=={torch.__version__.partition('+')[0]}+cpu "
            "--index-url https://download.pytorch.org/whl/cpu"
        )


def _top_modules(package: Distribution) -> set[str]:
    code = [file for file in package.files or () if file.suffix in (".py", ".so", ".pyd")]
    return {name for file in code if (name := file.parts[0].partition(".")[0]).isidentifier()}
