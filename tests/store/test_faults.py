"""Real faults, each in a child process where it needs one."""

import gzip
import hashlib
import os
import random
import shutil
import subprocess
import sys
import tempfile
import threading
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from multiprocessing import get_context
from pathlib import Path

import pytest
from sqlalchemy import event

import article_files as files
from desk_helpers import found, hop_of, keep
from helpers import dump, write_pack
from newspath_engine import Backups, GivenMention, Library, NewspathError, article_from_text, read_article
from newspath_engine.articles import limits, read_feed
from newspath_engine.graph.writing import publishing
from newspath_engine.lab.evaluate.fault_jobs import Verdicts
from newspath_engine.lab.evaluate.faults import evaluate_faults, kill_repeatedly
from newspath_engine.linking import crowding
from newspath_engine.models import pretrained

resource = pytest.importorskip("resource")
SUIT = "[Delmar] sued [Norvane].", ("Delmar", "sued", "Norvane")


def in_child(job, *arguments):
    with ProcessPoolExecutor(1, get_context("fork")) as pool:
        return pool.submit(job, *arguments).result()


def refusal(job, *arguments):
    with pytest.raises(NewspathError) as error:
        job(*arguments)
    return str(error.value)


def pack(folder, size=3000):
    entities = [(f"e{n}", f"Entity {n}", "") for n in range(size)]
    return write_pack(folder / "pack", entities, [(f"e{n}", "P108", f"e{n + 1}") for n in range(size - 1)])


def confirm_first(path):
    with Library(path) as library:
        analysis = library.open(library.articles()[0].id)
        library.judge(analysis, hop_of(library, analysis), "confirmed")
        return len(library.history.standing())


@pytest.fixture
def path(tmp_path):
    with Library(tmp_path / "desk.sqlite") as library:
        keep(library, *SUIT)
    return library.path


def test_a_killed_process_loses_nothing(monkeypatch):
    monkeypatch.setattr(publishing, "ROWS_AT_ONCE", 1500)
    for row in evaluate_faults(kills=9, seed=1, facts=1000).values():
        assert [row[column] for column in ("Kills", "Did not open", "Lost actions", "Half done")] == list(
            "3000"
        )


def test_the_measure_notices_an_action_that_was_acknowledged_too_soon(tmp_path):
    class Hasty(Verdicts):
        def work(self, path, acknowledge):
            acknowledge("verdict confirmed 99")
            super().work(path, acknowledge)

    assert kill_repeatedly(Hasty(tmp_path, 0), 4, random.Random(0))["Lost actions"] > 0


@pytest.mark.parametrize("rows_at_once", [500, 20_000])
def test_a_full_disk_is_named_and_loses_nothing(path, tmp_path, monkeypatch, rows_at_once):
    monkeypatch.setattr(publishing, "ROWS_AT_ONCE", rows_at_once)
    before, source, most = dump(path), pack(tmp_path), path.stat().st_size // 4096 + 10
    with Library(path) as library:
        engine = library.store._engine
        event.listen(engine, "checkout", lambda raw, *_: raw.execute(f"PRAGMA max_page_count = {most}"))
        assert "disk is full" in refusal(library.sources.add, source)
        assert "disk is full" in refusal(library.holdings.keep, found("A long story. " * 10_000))
    assert dump(path) == before
    assert confirm_first(path) == 1


def unable_to_write(path):
    with Library(path) as library:
        analysis = library.open(library.articles()[0].id)
        resource.setrlimit(resource.RLIMIT_FSIZE, (10_000, 10_000))
        judging = refusal(library.judge, analysis, hop_of(library, analysis), "confirmed")
        return judging, refusal(library.backups.make)


def test_a_write_that_the_system_cuts_short_leaves_neither_half_a_verdict_nor_half_a_backup(path):
    before = dump(path)
    assert all("disk may be full" in said for said in in_child(unable_to_write, path))
    assert dump(path) == before and [file for file in path.parent.iterdir() if file.stat().st_size] == [path]
    assert confirm_first(path) == 1


def as_an_ordinary_user(path):
    if os.getuid() == 0:
        os.setgid(65534)
        os.setuid(65534)
    jobs = (confirm_first, path), (Library, path.with_name("new.sqlite")), (Backups(path).make,)
    return [refusal(*job) for job in jobs]


def test_a_read_only_folder_is_named_and_loses_nothing(path):
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(shutil.copy(path, folder))
        copy.chmod(0o666)
        copy.parent.chmod(0o555)
        assert all("is in a read-only folder" in said for said in in_child(as_an_ordinary_user, copy))
        assert list(copy.parent.iterdir()) == [copy] and copy.read_bytes() == path.read_bytes()


def test_a_confirm_from_another_program_goes_through_in_the_middle_of_an_import(path, tmp_path, monkeypatch):
    monkeypatch.setattr(publishing, "ROWS_AT_ONCE", 2000)
    with ProcessPoolExecutor(1, get_context("fork")) as other:
        other.submit(int).result()  # An open SQLite file must not cross a fork.
        standing = []

        def meanwhile(share):
            if 0.8 < share < 1 and not standing:
                standing.append(other.submit(confirm_first, path).result())
                assert len(library.sources.all()) == 1

        with Library(path) as library:
            assert library.sources.add(pack(tmp_path), meanwhile).facts == 2999
            assert standing == [len(library.history.standing())] == [1]


def add_many(path, name):
    with Library(path) as library:
        for number in range(10):
            analysis = keep(library, f"[{name}{number}] sued [Us].", (f"{name}{number}", "sued", "Us"))
            library.judge(analysis, hop_of(library, analysis), "confirmed")


def test_two_programs_create_and_fill_one_library_at_once(tmp_path):
    with ProcessPoolExecutor(2, get_context("fork")) as pool:
        list(pool.map(add_many, [tmp_path / "both.sqlite"] * 2, ["Window", "Command"]))
    with Library(tmp_path / "both.sqlite") as library:
        assert (len(library.history.standing()), len(library.sources.all())) == (20, 1)


class Hub(BaseHTTPRequestHandler):
    """Serves the pinned commit only, and drops the line halfway through the weights while `cut` is set."""

    def do_HEAD(self):
        self.server.requests.append(self.path)
        name = self.path.rpartition("/")[2]
        body = name.encode() * (10_000 if name.endswith("safetensors") else 1)
        commit = pretrained.REVISIONS[pretrained.TEXT_ENCODER]
        self.send_response(200 if f"/resolve/{commit}/" in self.path else 404)
        self.send_header("X-Repo-Commit", commit)
        self.send_header("ETag", hashlib.sha256(body).hexdigest())
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        return body

    def do_GET(self):
        body = self.do_HEAD()
        self.wfile.write(body[:85_000] if self.server.cut else body)

    def log_message(self, *_):
        pass


FETCH = """
import sys, time
from newspath_engine import NewspathError
from newspath_engine.models.pretrained import TEXT_ENCODER, folder_of
time.sleep = lambda _: None
for _ in sys.stdin:
    try:
        print((folder_of(TEXT_ENCODER) / "model.safetensors").stat().st_size, flush=True)
    except NewspathError as error:
        print(error, flush=True)
"""


@contextmanager
def fetcher(folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as hub:
        hub.requests, hub.cut = [], True
        threading.Thread(target=hub.serve_forever, daemon=True).start()
        local = {"HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}", "no_proxy": "*", "HF_HUB_OFFLINE": "0"}
        local |= {"HF_HOME": str(folder), "HF_HUB_CACHE": str(folder / "hub")}
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        with subprocess.Popen([sys.executable, "-c", FETCH], env=os.environ | local, **pipes) as child:
            yield hub, lambda: print(file=child.stdin, flush=True) or child.stdout.readline().strip()
        hub.shutdown()


def test_a_download_cut_halfway_is_one_sentence_and_the_next_try_gets_the_pinned_model(tmp_path):
    with fetcher(tmp_path) as (hub, fetch):
        assert fetch().endswith("could not be downloaded; check the connection and try again.")
        assert not list(tmp_path.rglob("model.safetensors"))
        hub.cut = False
        assert fetch() == "170000"
        hub.requests.clear()
        assert fetch() == "170000" and hub.requests == []


def test_every_public_model_is_pinned():
    for name in (pretrained.TAGGER_BASE, pretrained.READER_BASE, pretrained.TEXT_ENCODER):
        assert pretrained.folder_of(name).name == pretrained.REVISIONS[name]


def under_a_cap(read, path):
    held = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    resource.setrlimit(resource.RLIMIT_AS, (held + 500_000_000,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
    return refusal(read, path)


def sparse(file):
    file.touch()
    os.truncate(file, 20_000_000_000)


MEGABYTE = b"a " * 500_000
PAST_A_LIMIT = {
    "file": (sparse, "larger than the limit of 50 MB"),
    "gzip": (lambda: gzip.compress(MEGABYTE) * 5000, "once unpacked"),
    "text": (lambda: MEGABYTE * 49, "limit of 200,000 characters"),
    "page": (lambda: files.page(body="<p>a" * 5_000_000), "more than 50,000 HTML elements"),
    "word": (lambda: files.docx("<w:p/>" * 5_000_000), "more than 500,000 elements"),
    "word text": (lambda: files.docx("a" * (limits.MAX_BYTES + 1)), "once unpacked"),
    "pdf": (lambda: files.pdf([" " * (limits.MAX_BYTES + 1)]), "larger than the limit of 50 MB"),
    "pdf pages": (lambda: files.pdf(*[[]] * 1000), "the limit is 500"),
    "feed": (lambda: files.rss(*["a"] * 90_000), "more than 5,000 entries"),
    "feed tags": (lambda: files.rss("<a/>" * 5_000_000), "more than 200,000 tags"),
}


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("kind", PAST_A_LIMIT)
def test_a_file_past_a_limit_is_refused_under_a_cap_on_memory_and_time(tmp_path, kind):
    make, cause = PAST_A_LIMIT[kind]
    make(tmp_path / "story") if make is sparse else files.saved(tmp_path, make())
    assert cause in in_child(under_a_cap, read_feed if "feed" in kind else read_article, tmp_path / "story")
    (tmp_path / "story").unlink()


@pytest.mark.parametrize(
    ("count", "entities", "step", "cause"),
    [
        (3001, 3001, 9, "3,000 entities"),
        (20_001, 2, 9, "20,000 mentions"),
        (251, 2, 0, "250 mentions within"),
    ],
)
def test_too_many_given_names_are_refused_before_any_model_loads(tmp_path, count, entities, step, cause):
    given = [GivenMention(n * step, n * step + 5, f"x{n % entities}", "ORG") for n in range(count)]
    with Library(tmp_path / "desk.sqlite") as library:
        assert cause in refusal(library.analyse, article_from_text("Alder " * 31_000), given)
        assert not {"tagger", "reader"} & vars(library.models).keys()
    crowding.check_mentions(mention.start for mention in given[:-1])
    crowding.check_entities(len({mention.entity for mention in given[:-1]}))


def test_too_many_names_in_a_text_are_refused_and_nothing_is_stored(library, monkeypatch):
    monkeypatch.setattr(crowding, "MAX_ENTITIES", 1)
    assert "entities" in refusal(library.add, article_from_text("Daniel Craig married Rachel Weisz."))
    assert library.articles() == []
