"""Fetches the one address that the user gave, within limits of size and time."""

import time

import httpx

from ..errors import NewspathError
from . import limits

_HEADERS = {
    "User-Agent": "Mozilla/5.0 (compatible; Newspath)",
    "Accept": "text/html, application/xhtml+xml, text/plain;q=0.9, */*;q=0.1",
    "Accept-Encoding": "gzip, deflate",
}
_NEEDS_BROWSER = {401, 402, 403, 429, 451}


def download(url: str) -> tuple[bytes, str]:
    """The body and its media type."""
    try:
        with httpx.Client(headers=_HEADERS, timeout=limits.SILENCE_SECONDS) as client:
            return _follow(client, url)
    except httpx.TimeoutException as error:
        raise NewspathError(f"{url} took too long to answer.") from error
    except (httpx.InvalidURL, httpx.UnsupportedProtocol, ValueError) as error:
        raise NewspathError(f"{url} is not a valid web address.") from error
    except httpx.ConnectError as error:
        if "CERTIFICATE" in str(error):
            raise NewspathError(f"The security certificate of {url} could not be verified.") from error
        raise NewspathError(f"{url} could not be reached; check the address and your connection.") from error
    except httpx.HTTPError as error:
        raise NewspathError(f"The download of {url} was cut short or damaged.") from error


def _follow(client: httpx.Client, url: str) -> tuple[bytes, str]:
    # httpx would read the body of each redirect whole, whatever its size.
    deadline = time.monotonic() + limits.DOWNLOAD_SECONDS
    request = client.build_request("GET", url)
    for _ in range(limits.MAX_REDIRECTS + 1):
        response = client.send(request, stream=True)
        try:
            if response.next_request is None:
                _check_status(response, url)
                media_type = response.headers.get("Content-Type", "").partition(";")[0].strip().lower()
                return _read(response, url, deadline), media_type
            request = response.next_request
        finally:
            response.close()
        if request.url.scheme not in ("http", "https"):
            raise NewspathError(f"{url} redirects to something that is not a web page.")
    raise NewspathError(f"{url} redirects more than {limits.MAX_REDIRECTS} times.")


def _check_status(response: httpx.Response, url: str) -> None:
    if response.is_success:
        return
    code = response.status_code
    status = f"{code} {httpx.codes.get_reason_phrase(code)}".strip()
    advice = "; open it in a browser and paste the text instead" if code in _NEEDS_BROWSER else ""
    raise NewspathError(f"{url} answered with HTTP {status}{advice}.")


def _read(response: httpx.Response, url: str, deadline: float) -> bytes:
    too_large = NewspathError(f"{url} is larger than the limit of {limits.MAX_MEGABYTES} MB.")
    declared = response.headers.get("Content-Length", "")
    if declared.isdecimal() and int(declared) > limits.MAX_BYTES:
        raise too_large
    body = bytearray()
    for chunk in response.iter_bytes():
        body += chunk
        if len(body) > limits.MAX_BYTES:
            raise too_large
        if time.monotonic() > deadline:
            raise NewspathError(f"{url} took too long to answer.")
    return bytes(body)
