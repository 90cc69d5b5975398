"""Runs the program with nothing of this machine's to lean on."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from threading import Thread

from project import BuildError
from smoke import files

PATIENCE_SECONDS = 300


class _Site(BaseHTTPRequestHandler):
    """Serves one page. It is the program's proxy too, and lets nothing through."""

    def do_GET(self) -> None:
        if not self.path.startswith("/"):
            self.send_error(403)
            return
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(files.page())

    def log_message(self, *_: object) -> None:
        pass


@contextmanager
def serving() -> Iterator[str]:
    with HTTPServer(("127.0.0.1", 0), _Site) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


class Sandbox:
    def __init__(self, program: Path, home: Path, site: str) -> None:
        self.program, self.home, self.site = program, home, site
        self.library = home / "library.sqlite"
        homes = ("HOME", "USERPROFILE", "LOCALAPPDATA", "WIN_PD_OVERRIDE_LOCAL_APPDATA", "TEMP")
        self._environment = {
            **dict.fromkeys(homes, str(home)),
            **dict.fromkeys(("http_proxy", "https_proxy"), site),
            **{name: os.environ[name] for name in ("SYSTEMROOT", "USERNAME") if name in os.environ},
            **({"QT_QPA_PLATFORM": "offscreen"} if sys.platform == "linux" else {}),
            "no_proxy": "127.0.0.1",
            "PATH": "",
            "NEWSPATH_LIBRARY": str(self.library),
            "NEWSPATH_DEVICE": "cpu",  # Hosted Macs offer a GPU that has no memory.
            "OMP_NUM_THREADS": "1",
        }
        cut_off = [shutil.which("unshare") or "", "--map-current-user", "--net"]
        works = cut_off[0] and not subprocess.run([*cut_off, "true"], capture_output=True).returncode
        self._cut_off = cut_off if works else []

    def start(self, *arguments: str, program: Path | None = None) -> "subprocess.Popen[str]":
        uses_site = any(argument.startswith(self.site) for argument in arguments)
        return subprocess.Popen(
            [*([] if uses_site else self._cut_off), program or self.program, *arguments],
            cwd=self.home,
            env=self._environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        )

    def expect(self, *arguments: str, prints: str = "", status: int = 0) -> str:
        with self.start(*arguments) as process:
            try:
                printed = process.communicate(timeout=PATIENCE_SECONDS)[0]
            except subprocess.TimeoutExpired:
                process.kill()
                raise BuildError(f"'newspath {' '.join(arguments)}' did not finish.") from None
        if process.returncode != status or prints not in printed or "Warning:" in printed:
            raise BuildError(
                f"'newspath {' '.join(arguments)}' should print {prints!r} and no warning, but it ended "
                f"with status {process.returncode} and printed:\n{printed}"
            )
        return printed
