"""Keeps what comes from the internet from sending us to the user's own network."""

import socket
from contextlib import ExitStack, suppress
from ipaddress import IPv6Address, ip_address, ip_network
from threading import Timer
from time import monotonic
from typing import Any

_NAT64 = ip_network("64:ff9b::/96")


class PrivateAddress(Exception):
    pass


def is_public(address: str) -> bool:
    ip = ip_address(address)
    if isinstance(ip, IPv6Address):
        if inner := ip.ipv4_mapped or ip.sixtofour or (ip in _NAT64 and ip_address(ip.packed[-4:])):
            return is_public(str(inner))
        if ip.is_site_local:
            return False
    return ip.is_global and not ip.is_multicast and not ip.is_reserved


class Watch(ExitStack):
    """Watches one request: where its connection really leads, and how long it lasts."""

    def __init__(self, host: str, may_be_private: bool, deadline: float) -> None:
        super().__init__()
        self._host, self._may_be_private, self._deadline = host, may_be_private, deadline
        self._direct = True
        self.private = self.public = False  # Neither, while the address is unknown.
        # A name that only a proxy can resolve is left to the proxy.
        with suppress(socket.gaierror):
            self._judge(
                [str(found[4][0]) for found in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)]
            )

    def trace(self, event: str, details: dict[str, Any]) -> None:
        """httpx calls this at each step, so the peer is judged before a byte is sent to it."""
        if event.endswith("connect_tcp.started"):
            self._direct = details["host"] == self._host
        elif event.endswith("connect_tcp.complete"):
            stream = details["return_value"]
            self.callback(stream.close)
            if self._direct:
                # The name may have been given another address since we looked.
                self._judge([stream.get_extra_info("server_addr")[0]])
            self._hang_up_when_late(self.enter_context(stream.get_extra_info("socket").dup()))

    def _judge(self, addresses: list[str]) -> None:
        public = [is_public(address) for address in addresses]
        if not all(public) and not self._may_be_private:
            raise PrivateAddress
        self.private, self.public = not any(public), all(public)

    def _hang_up_when_late(self, connection: socket.socket) -> None:
        # A timeout on each read would not stop a server that drips its headers.
        def hang_up() -> None:
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)

        timer = Timer(self._deadline - monotonic(), hang_up)
        timer.daemon = True
        timer.start()
        self.callback(timer.cancel)
