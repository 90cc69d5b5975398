import hashlib
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers import UNKNOWNS, dump
from newspath_engine import Library, NewspathError, article_from_text
from newspath_engine.articles import split_sentences
from newspath_engine.library.models import Models
from newspath_engine.models.pretrained import TEXT_ENCODER, load_bert
from newspath_engine.models.tokens import Tokens
from newspath_resources import WEIGHTS

FETCH = """
from newspath_engine import NewspathError
from newspath_engine.models.pretrained import folder_of
shares = []
for name in ("tiny/model", "tiny/model", "absent/model"):
    try:
        print(len(list(folder_of(name, lambda _, share: shares.append(share)).iterdir())), max(shares))
    except NewspathError as error:
        print(error)
"""


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.server.requests.append((self.command, self.path))
        body = self.path.encode() * (50_000 if self.path.endswith("safetensors") else 1)
        self.send_response(200 if self.path.startswith("/tiny/") else 404)
        self.send_header("X-Repo-Commit", "1" * 40)
        self.send_header("ETag", hashlib.sha256(body).hexdigest())
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        return body

    def do_GET(self):
        self.wfile.write(self.do_HEAD())


def test_a_model_downloads_once_with_progress_and_a_missing_one_is_one_sentence(tmp_path):
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as hub:
        hub.requests = []
        threading.Thread(target=hub.serve_forever, daemon=True).start()
        local = {
            "HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}",
            "HF_HOME": str(tmp_path),
            "no_proxy": "*",
        }
        local |= {"HF_HUB_CACHE": str(tmp_path / "hub"), "HF_HUB_OFFLINE": "0"}
        out = subprocess.check_output([sys.executable, "-c", FETCH], env=os.environ | local, text=True)
        hub.shutdown()
    first, second, missing = out.splitlines()
    assert first == second == "4 1.0"
    assert missing.startswith("The model absent/model is missing")
    served = [request for request in hub.requests if request[1].startswith("/tiny/")]
    assert len(served) == len(set(served)) == 8


@pytest.mark.parametrize("content", [None, b"not a model", "extractor.safetensors"])
def test_missing_or_damaged_weights_are_named_and_nothing_is_stored(tmp_path, content):
    if content:
        data = content if isinstance(content, bytes) else (WEIGHTS / content).read_bytes()
        (tmp_path / "tagger.safetensors").write_bytes(data)
    with Library(tmp_path / "library.sqlite", Models(tmp_path)) as library:
        before = dump(library.path)
        with pytest.raises(NewspathError, match=r"tagger\.safetensors is missing or damaged"):
            library.add(article_from_text(UNKNOWNS))
        assert dump(library.path) == before


def test_our_weights_fit_their_budget():
    assert 0 < sum(path.stat().st_size for path in WEIGHTS.iterdir()) <= 80_000_000


@pytest.fixture(scope="module")
def tokenizer():
    return load_bert(TEXT_ENCODER)[1]


@settings(max_examples=50)
@given(st.lists(st.sampled_from(["a", "Pellandine", "End.", "\n\n", "🚢"]), max_size=150), st.integers(0, 12))
def test_windows_cover_every_token_and_never_overflow(tokenizer, words, overlap):
    text = " ".join(words)
    tokens = Tokens(tokenizer, text, split_sentences(text))
    windows = tokens.windows(overlap, size=32)
    assert {token for window in windows for token in window} == set(range(len(tokens)))
    assert all(0 < len(window) <= 32 for window in windows)
