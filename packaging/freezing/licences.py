"""Lists the licence of everything in the frozen program, going by the files that are really in it."""

import json
import platform
import re
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from importlib.metadata import Distribution, distribution
from pathlib import Path

from freezing import dependencies
from freezing.payload import GRAPH_CREDITS
from freezing.pruning import Entry
from newspath_resources import CREDITS, LICENCES
from project import PACKAGES, PACKAGING, ROOT, WORK, BuildError

Section = tuple[str, str]
_HERE = Path(__file__).parent
_LICENCE_FILE = re.compile(r"(?i)(^|/)(licen[sc]e|copying|notice)")
_FREEZER = ("pyinstaller", "pyinstaller-hooks-contrib")


def listed(entries: list[Entry]) -> Entry:
    """Writes the list, and returns its own entry."""
    sources = {Path(source).resolve() for _, source, kind in entries if kind != "SYMLINK" and source != "-"}
    target = WORK / LICENCES.name
    try:
        target.write_text(licence_list(sources), "utf-8")
    except BuildError as error:
        sys.exit(str(error))
    return str(Path(LICENCES.parent.name, target.name)), str(target), "DATA"


def licence_list(sources: set[Path]) -> str:
    owners = dependencies.owners()
    packages = {owners[file].name: owners[file] for file in sources if file in owners}
    if strays := packages.keys() - dependencies.runtime().keys() - set(_FREEZER):
        raise BuildError(
            f"The frozen program holds {', '.join(sorted(strays))}, which it does not depend on."
        )
    packages["pyinstaller"] = distribution("pyinstaller")
    known = [*PACKAGES, PACKAGING, WORK, Path(sysconfig.get_path("stdlib")).resolve()]
    native = sorted(f for f in sources if f not in owners and not any(map(f.is_relative_to, known)))
    sections = [
        ("Newspath, its models and its data", f"{_read(CREDITS)}\n\n{_read(_HERE / 'notices.txt')}"),
        *([("The bundled graph", _read(GRAPH_CREDITS))] if GRAPH_CREDITS.exists() else []),
        (f"Python {platform.python_version()}", _python_licence()),
        *_native_libraries(native),
        *(_package(packages[name]) for name in sorted(packages, key=str.lower)),
    ]
    return _document([*sections, *_shared_texts(sections)])


def _python_licence() -> str:
    folders = (Path(sys.base_prefix), Path(sysconfig.get_path("stdlib")))
    return _read(next(file for folder in folders if (file := folder / "LICENSE.txt").exists()))


def _native_libraries(files: list[Path]) -> Iterator[Section]:
    by_package: dict[str, list[str]] = {}
    for file in files:
        by_package.setdefault(_debian_package(file), []).append(file.name)
    if names := by_package.pop("", None):
        yield (
            "Libraries that come with Python",
            f"{', '.join(names)}\n\n{_read(_HERE / 'python-libraries.txt')}",
        )
    for package, names in by_package.items():
        yield f"{package} ({', '.join(names)})", _read(Path("/usr/share/doc", package, "copyright"))


def _debian_package(file: Path) -> str:
    if sys.platform != "linux":
        return ""
    # dpkg may know a file under /lib that is really under /usr/lib.
    asked = ["dpkg-query", "--search", str(file), str(file).removeprefix("/usr")]
    return subprocess.run(asked, capture_output=True, text=True).stdout.partition(":")[0]


def _package(package: Distribution) -> Section:
    files, fields = package.files or [], package.metadata
    classes = [c.rpartition(":: ")[2] for c in fields.get_all("Classifier", []) if c.startswith("License")]
    stated = [*fields.get_all("License-Expression", []), *classes, *fields.get_all("License", [])]
    texts = [
        _read(Path(file.locate()))
        for file in files
        if _LICENCE_FILE.search(file.as_posix()) and file.suffix not in (".py", ".pyc")
    ]
    if not (stated or texts):
        raise BuildError(f"{package.name} states no licence.")
    makers = fields.get_all("Author", []) or fields.get_all("Author-email", [])
    lines = [*(f"Licence: {terms}" for terms in stated[:1]), *(f"By {maker}" for maker in makers)]
    lines.append(f"Source: https://pypi.org/project/{package.name}/{package.version.partition('+')[0]}/")
    if parts := sorted({part for file in files for part in _compiled_in(Path(file.locate()))}):
        texts.append("\n  ".join(["Built with:", *parts]))
    return f"{package.name} {package.version}", "\n\n".join(["\n".join(lines), *dict.fromkeys(texts)])


def _compiled_in(file: Path) -> Iterator[str]:
    """The Rust crates in a wheel's bill of materials."""
    if file.parent.name == "sboms" and file.name.endswith(".cyclonedx.json"):
        for part in json.loads(_read(file)).get("components", ()):
            terms = [each["expression"] for each in part.get("licenses", ()) if "expression" in each]
            makers = re.sub(r" *<.*?>", "", part.get("author", ""))
            yield f"{part['name']} {part.get('version', '')}: {'; '.join(filter(None, [*terms, makers]))}"


def _shared_texts(sections: list[Section]) -> Iterator[Section]:
    """Those that the entries name without quoting."""
    texts = {"Apache-2.0": ROOT / "LICENSE"}
    texts |= {file.stem: file for file in sorted((_HERE / "licence-texts").iterdir())}
    for _, text in sections:
        for name in re.findall(r"/usr/share/common-licenses/([\w.-]*\w)", text):
            file = Path("/usr/share/common-licenses", name).resolve()
            if file.is_file() and not {file.name, f"{file.name}.0"} & texts.keys():
                texts[file.name] = file
    return ((f"Text of {name}", _read(file)) for name, file in texts.items())


def _document(sections: list[Section]) -> str:
    contents = "".join(f"  {title}\n" for title, _ in sections)
    body = "".join(f"\n\n{'=' * 78}\n{title}\n{'=' * 78}\n\n{text}\n" for title, text in sections)
    return f"The licences of everything in this copy of Newspath\n\n{contents}{body}"


def _read(file: Path) -> str:
    return file.read_text("utf-8", "replace").replace("\f", "").strip("\n")
