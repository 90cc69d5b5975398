"""Web addresses as documents state them, which may be anything at all."""

import re
from urllib.parse import urljoin, urlsplit

_MAX_LENGTH = 4000
_NOT_IN_ADDRESS = re.compile(r"[\x00-\x1f\x7f\ud800-\udfff]")


def web_address(link: str, base: str = "") -> str:
    """The link as a whole http(s) address without a password, or nothing."""
    link = link.strip()
    if not link or len(link) > _MAX_LENGTH or _NOT_IN_ADDRESS.search(link):
        return ""
    try:
        parts = urlsplit(urljoin(base, link))
    except ValueError:
        return ""
    if parts.scheme not in ("http", "https") or not parts.hostname:
        return ""
    return parts._replace(netloc=parts.netloc.rpartition("@")[2]).geturl()


def site_of(address: str) -> str:
    """The host of a web address, without "www."."""
    return (urlsplit(web_address(address)).hostname or "").removeprefix("www.")


def same_site(one: str, other: str) -> bool:
    """True of example.org and news.example.org."""
    shorter, longer = sorted((site_of(one), site_of(other)), key=len)
    return bool(shorter) and f".{longer}".endswith(f".{shorter}")
