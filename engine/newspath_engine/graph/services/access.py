"""How services are reached: their addresses, the settings for Wikimedia, and secrets in the keyring."""

from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

from sqlalchemy import Connection, insert, select

from newspath_engine.errors import NewspathError
from newspath_engine.graph.catalogue import Source
from newspath_engine.store import schema

PRESETS = {"dbpedia": ("DBpedia", "https://dbpedia.org/sparql", "CC BY-SA 3.0")}
"""Name, address and licence."""
TOKEN = "(token)"
"""In place of a user's name."""
_KEYRING = "newspath"
_INSIDE = (".localhost", ".local", ".internal", ".intranet", ".lan", ".corp", ".home", ".home.arpa")


@dataclass(frozen=True)
class WikidataSettings:
    contact: str = ""
    """An email or web address for the User-Agent, as Wikimedia asks."""
    requests_per_minute: int = 0
    """Zero for Wikimedia's limit, which depends on whether there is a contact."""
    wikidata_api: str = "https://www.wikidata.org/w/api.php"
    wikipedia_api: str = "https://en.wikipedia.org/w/api.php"

    @property
    def rate(self) -> int:
        return self.requests_per_minute or (200 if self.contact else 10)

    def check(self) -> None:
        plain = self.contact.isascii() and self.contact.isprintable() and not set("()") & set(self.contact)
        if self.contact and not (plain and ("@" in self.contact or "://" in self.contact)):
            raise NewspathError("The contact must be an email or web address in plain letters.")
        if self.requests_per_minute < 0:
            raise NewspathError("Requests a minute must be a count, or 0 for Wikimedia's limit.")
        check_address(self.wikidata_api)
        check_address(self.wikipedia_api)


def setting(connection: Connection, name: str) -> Any:
    return connection.scalar(
        select(schema.graph_settings.c.value).where(schema.graph_settings.c.name == name)
    )


def set_setting(connection: Connection, name: str, value: Any) -> None:
    connection.execute(insert(schema.graph_settings).prefix_with("OR REPLACE").values(name=name, value=value))


def check_address(address: str) -> None:
    import httpx

    try:
        url = httpx.URL(address)
        url.host.encode("idna")
    except (httpx.InvalidURL, ValueError):
        url = httpx.URL()
    if url.userinfo:
        raise NewspathError("Leave the password out of the address; given apart, it goes in the keyring.")
    if url.scheme not in ("http", "https") or not url.host or not 0 <= (url.port or 0) < 65_536:
        raise NewspathError(f"'{address}' is not a web address that begins with https:// or http://.")


def is_on_the_open_web(address: str) -> bool:
    """Judged by its spelling, since even asking the DNS would tell someone."""
    try:
        parts = urlsplit(address)
        host = (parts.hostname or "").rstrip(".")
    except ValueError:
        return False
    if parts.scheme not in ("http", "https") or parts.username:
        return False
    try:
        return ip_address(host).is_global
    except ValueError:
        return "." in host and not host.endswith(_INSIDE)


def keep_secret(address: str, added: str, secret: str) -> None:
    with _keyring() as keyring:
        keyring.set_password(_KEYRING, _account(address, added), secret)


def forget_secret(source: Source) -> None:
    with _keyring() as keyring:
        keyring.delete_password(_KEYRING, _account(source.address, source.added))


def authorization(source: Source) -> str:
    if not source.user:
        return ""
    with _keyring() as keyring:
        secret = keyring.get_password(_KEYRING, _account(source.address, source.added))
    if secret is None:
        raise NewspathError(
            f"This computer's keyring has no password for {source.name}; add the source again."
        )
    if source.user == TOKEN:
        return f"Bearer {secret}"
    return "Basic " + b64encode(f"{source.user}:{secret}".encode()).decode()


def _account(address: str, added: str) -> str:
    """With the time, so that two libraries can sign in to one endpoint as different people."""
    return f"{address} {added}"


@contextmanager
def _keyring() -> Iterator[Any]:
    import keyring

    try:
        yield keyring
    except keyring.errors.KeyringError as error:
        raise NewspathError(
            "The system keyring is locked or missing, and passwords go nowhere else."
        ) from error
