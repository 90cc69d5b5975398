"""Fetches one address, within limits of size and time."""

from contextlib import closing
from time import monotonic

import httpx

from ..errors import NewspathError
from . import limits
from .addresses import web_address
from .content import Content, suffix_of, too_large, unpacked
from .network import PrivateAddress, Watch

_HEADERS = {
    "User-Agent": "Mozilla/5.0 (compatible; Newspath)",
    "Accept": "text/html, application/xhtml+xml, text/plain;q=0.9, */*;q=0.8",
    "Accept-Encoding": "gzip",
}
_NEEDS_BROWSER = {401, 402, 403, 429, 451}
_NEW_CONNECTION_EACH_TIME = httpx.Limits(max_keepalive_connections=0)


def download(url: str, chosen_by_user: bool, home: str = "") -> Content:
    """Only the user's own choice, or the server `home`, may be on a private network."""
    deadline = monotonic() + limits.DOWNLOAD_SECONDS
    try:
        with httpx.Client(
            headers=_HEADERS, timeout=limits.SILENCE_SECONDS, limits=_NEW_CONNECTION_EACH_TIME
        ) as client:
            return _follow(client, url, chosen_by_user, home, deadline)
    except PrivateAddress as error:
        raise NewspathError(
            f"{url} leads into a private network, where a feed or a page from outside may not send Newspath."
        ) from error
    except (httpx.InvalidURL, httpx.UnsupportedProtocol, ValueError, OverflowError) as error:
        raise NewspathError(f"{url} is not a valid web address.") from error
    except (httpx.HTTPError, OSError) as error:
        if isinstance(error, httpx.TimeoutException) or monotonic() >= deadline:
            raise NewspathError(f"{url} took too long to answer.") from error
        if not isinstance(error, httpx.ConnectError):
            raise NewspathError(f"The download of {url} was cut short or damaged.") from error
        if "CERTIFICATE" in str(error):
            raise NewspathError(f"The security certificate of {url} could not be verified.") from error
        raise NewspathError(f"{url} could not be reached; check the address and your connection.") from error


def _follow(client: httpx.Client, url: str, trusted: bool, home: str, deadline: float) -> Content:
    # httpx would read the body of each redirect whole, whatever its size.
    request, internal = client.build_request("GET", url), False
    for _ in range(limits.MAX_REDIRECTS + 1):
        server = request.url.netloc.decode()
        with Watch(request.url.raw_host.decode(), trusted or server == home, deadline) as watch:
            request.extensions = {**request.extensions, "trace": watch.trace}
            with closing(client.send(request, stream=True)) as response:
                # An intranet may redirect to a signed address on a public server.
                internal = internal or not watch.public or bool(request.url.userinfo)
                if response.next_request is None:
                    _check_status(response, url)
                    return Content(
                        _read(response, url, deadline),
                        name=url,
                        source=url,
                        suffix=suffix_of(request.url.path),
                        media_type=response.headers.get("Content-Type", "").partition(";")[0].strip().lower(),
                        address=web_address(str(request.url)),
                        home=server if watch.private else "",
                        internal=internal,
                    )
        if not watch.private:
            trusted, home = False, ""
        request = response.next_request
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
    declared = response.headers.get("Content-Length", "")
    if declared.isdecimal() and int(declared) > limits.MAX_BYTES:
        raise too_large(url)
    if response.headers.get("Content-Encoding", "").lower() in ("br", "deflate", "zstd"):
        raise NewspathError(f"{url} answered in a kind of compression that was not asked for.")
    body = bytearray()
    # Raw, because httpx unpacks each piece without a limit.
    for chunk in response.iter_raw():
        body += chunk
        if len(body) > limits.MAX_BYTES:
            raise too_large(url)
    if monotonic() >= deadline:
        raise httpx.ReadTimeout("The deadline passed.")
    return unpacked(bytes(body), url)
