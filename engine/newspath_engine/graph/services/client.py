"""Talks to one service politely: one request at a time, within its rate, and never while it says to wait."""

import json
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from email.utils import parsedate_to_datetime
from importlib.metadata import version
from typing import Any

import httpx

from newspath_engine.errors import NewspathError

SILENCE_SECONDS = 30.0
_LONGEST_REPLY_SECONDS = 150
_LARGEST_REPLY = 64 << 20
_LONGEST_WAIT = 65
_UNTOLD_WAIT = 5.0
_TRIES = 3
_BUSY_CODES = ("maxlag", "ratelimited")


class Trouble(NewspathError):
    """The service did not answer in full. This says nothing about what it knows."""


@dataclass
class Pace:
    """Outlives a look-up, since the service's count does."""

    per_minute: int = 0
    paused_until: float = 0.0
    sent: deque[float] = field(default_factory=lambda: deque(maxlen=1000))

    def seconds_to_wait(self) -> float:
        full = 0 < self.per_minute <= len(self.sent)
        window = self.sent[-self.per_minute] + 60 - time.monotonic() if full else 0.0
        return max(window, self.paused_until - time.time())


class Client:
    def __init__(
        self, name: str, pace: Pace, contact: str, pulse: Callable[[], None], authorization: str = ""
    ) -> None:
        """`pulse` is called before each request and during each wait, and may raise to stop."""
        self.name, self.requests = name, 0
        self._pace, self._pulse = pace, pulse
        about = contact or "desktop reading assistant"
        headers = {"User-Agent": f"Newspath/{version('newspath')} ({about}) httpx/{httpx.__version__}"}
        if authorization:
            headers["Authorization"] = authorization
        self._http = httpx.Client(headers=headers, timeout=SILENCE_SECONDS)

    def close(self) -> None:
        self._http.close()

    def ask(self, method: str, address: str, **request: Any) -> tuple[dict[str, Any], httpx.Response]:
        for _ in range(_TRIES):
            self._wait()
            response, body = self._exchange(method, address, request)
            status = response.status_code
            if status != 429 and not (status == 503 and "Retry-After" in response.headers):
                reply = self._understood(response, body)
                if "error" not in reply:
                    return reply, response
                code = reply["error"].get("code") if isinstance(reply["error"], dict) else None
                if code not in _BUSY_CODES:
                    raise Trouble(f"{self.name} reported an error ({str(code or 'unnamed')[:40]}).")
            self._pace.paused_until = time.time() + _retry_after(response)
        raise Trouble(f"{self.name} is too busy; try again later.")

    def _wait(self) -> None:
        self._pulse()
        while (seconds := self._pace.seconds_to_wait()) > 0:
            if seconds > _LONGEST_WAIT:
                raise Trouble(
                    f"{self.name} has asked us to wait for another {int(seconds // 60) + 1} minutes."
                )
            time.sleep(min(seconds, 0.1))
            self._pulse()

    def _exchange(self, method: str, address: str, request: dict[str, Any]) -> tuple[httpx.Response, bytes]:
        self.requests += 1
        self._pace.sent.append(began := time.monotonic())
        body = bytearray()
        try:
            with self._http.stream(method, address, **request) as response:
                for chunk in response.iter_bytes():
                    body += chunk
                    self._pulse()
                    if len(body) > _LARGEST_REPLY or time.monotonic() - began > _LONGEST_REPLY_SECONDS:
                        raise Trouble(
                            f"The reply from {self.name} went on too long, so the search is incomplete."
                        )
        except (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError) as error:
            raise Trouble(f"{self.name} cannot be reached, so nothing new arrives.") from error
        except httpx.TimeoutException as error:
            raise Trouble(f"{self.name} took too long, so the search is incomplete.") from error
        except httpx.HTTPError as error:
            raise Trouble(
                f"The reply from {self.name} was cut short, so the search is incomplete."
            ) from error
        return response, bytes(body)

    def _understood(self, response: httpx.Response, body: bytes) -> dict[str, Any]:
        status = response.status_code
        if 300 <= status < 400:
            # Following it would send names, and perhaps a password, where the user never agreed to.
            raise Trouble(f"{self.name} has moved (HTTP {status}); give its new address.")
        if status in (401, 403):
            raise Trouble(f"{self.name} refused us access (HTTP {status}).")
        if not response.is_success:
            raise Trouble(f"{self.name} answered with HTTP {status}, so the search is incomplete.")
        try:
            reply = json.loads(body)
            json.dumps(reply, ensure_ascii=False).encode()  # SQLite refuses half a surrogate pair.
        except (ValueError, RecursionError):
            reply = None
        if not isinstance(reply, dict):
            raise Trouble(
                f"The reply from {self.name} was cut short or garbled, so the search is incomplete."
            )
        return reply


def _retry_after(response: httpx.Response) -> float:
    told = response.headers.get("Retry-After", "").strip()
    try:
        seconds = int(told) if told.isdecimal() else parsedate_to_datetime(told).timestamp() - time.time()
    except ValueError:
        return _UNTOLD_WAIT
    return min(seconds, 7 * 86_400)
