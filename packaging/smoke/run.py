"""The smoke test. Beyond a path, it reaches each library that is imported late, where pruning would show."""

import time
from pathlib import Path
from tempfile import TemporaryDirectory

from project import VERSION, BuildError
from smoke import files
from smoke.sandbox import PATIENCE_SECONDS, Sandbox, serving

_EXPORTS = {"pdf": b"%PDF", "png": b"PNG", "html": b"Ana Roe", "graphml": b"Ana Roe"}


def smoke_test(program: Path, with_graph: bool) -> None:
    before = set(program.parent.rglob("*"))
    with TemporaryDirectory(prefix="empty home ") as home, serving() as site:
        user = Sandbox(program, Path(home), site)
        (user.home / "story.txt").write_text(files.STORY)
        user.expect("--version", prints=VERSION)
        user.expect("lab", "train", "reader", prints="from the source", status=1)
        sources = user.expect("graph", "list").splitlines()
        if len(sources) != 1 + with_graph:
            raise BuildError(f"A new library starts with the wrong sources: {sources}.")
        for check in (_models, _window, _articles, _exports, _graphs):
            check(user)
    if written := set(program.parent.rglob("*")) - before:
        raise BuildError(f"The program wrote {min(written)} in its own folder, which may be read-only.")


def _models(user: Sandbox) -> None:
    user.expect("link", "story.txt", prints="Kestrel Marine")
    user.expect("path", "story.txt", "Ana Roe", "Kestrel Marine", prints="Ana Roe → Delmar → Kestrel Marine")
    user.expect("suggest", "story.txt", "Otieno Wafula", prints="Kenya")


def _window(user: Sandbox) -> None:
    """It must get as far as storing the article that it was given, which takes Qt and the models at once."""
    windowed = user.program.with_name("newspathw.exe")
    deadline = time.monotonic() + PATIENCE_SECONDS
    with user.start("story.txt", program=windowed if windowed.exists() else None) as window:
        try:
            stored = False
            while not stored and window.poll() is None and time.monotonic() < deadline:
                time.sleep(3)
                stored = "Ana Roe" in user.expect("list")
            is_open = window.poll() is None
        finally:
            window.kill()
        printed = window.communicate()[0]
    faults = "".join(log.read_text("utf-8") for log in user.home.rglob("newspath.log"))
    if not (stored and is_open) or faults:
        raise BuildError(f"The window did not open an article cleanly:\n{printed}{faults}")


def _articles(user: Sandbox) -> None:
    files.write_articles(user.home / "articles")
    files.write_feed(user.home / "news.xml")
    user.expect("add", "articles", "news.xml", f"{user.site}/page")
    found = user.expect("search", "shipping")
    if missing := [kind for kind, firm in files.FIRMS.items() if firm not in found]:
        raise BuildError(
            f"These kinds of article were not read: {', '.join(missing)}. The search found:\n{found}"
        )
    user.expect("connect", "Delmar", "Kestrel Marine", prints="Delmar → Kestrel Marine")


def _exports(user: Sandbox) -> None:
    article = user.expect("search", "Wafula").split()[0]
    for ending, sign in _EXPORTS.items():
        user.expect("export", f"report.{ending}", "--article", article)
        if sign not in (user.home / f"report.{ending}").read_bytes():
            raise BuildError(f"The exported report.{ending} is not what it should be.")
    user.expect("backup", "make")


def _graphs(user: Sandbox) -> None:
    files.write_graphs(user.home)
    for name in files.GRAPHS:
        user.expect("graph", "import", name, prints="2 entities and 1 fact")
