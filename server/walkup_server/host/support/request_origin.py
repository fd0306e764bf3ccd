"""Where an HTTP request really comes from, and whether it was meant for this tower."""

from collections.abc import Sequence
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import Literal, NamedTuple, TypeAlias
from urllib.parse import urlsplit

from walkup_server.host.config.schema import Config

VisitorKind: TypeAlias = Literal["protocol", "browser", "ssh"]


class Origin(NamedTuple):
    address: str
    network: str = ""
    """What the limits by address count under: an IPv4 address or an IPv6 /64. Empty is exempt."""
    kind: VisitorKind = "protocol"


def _parsed(address: str) -> IPv4Address | IPv6Address | None:
    with suppress(ValueError):
        ip = ip_address(address.strip().partition("%")[0])
        return (ip.ipv4_mapped or ip) if isinstance(ip, IPv6Address) else ip
    return None


def _is_loopback(host: str) -> bool:
    return host == "localhost" or bool((ip := _parsed(host)) and ip.is_loopback)


class OriginPolicy:
    def __init__(self, config: Config) -> None:
        web = config.web
        self._proxies = [ip_network(proxy, strict=False) for proxy in web.proxies]
        self._hosts = {host.lower() for host in web.hosts}
        self._origins = {origin.lower().rstrip("/") for origin in web.origins}
        self._local_only = _is_loopback(config.host) and not web.proxies

    def origin(self, peer: str, forwarded_for: Sequence[str], *, forwarded: bool) -> Origin:
        """Where a request comes from. Only a listed proxy is believed about the one before it."""
        ip = _parsed(peer)
        if ip is None:
            return Origin(peer, peer or "unknown")
        hops = [hop for header in forwarded_for for hop in header.split(",")]
        while hops and any(ip in proxy for proxy in self._proxies):
            if (earlier := _parsed(hops.pop())) is None:
                break
            ip = earlier
        if ip.is_loopback and not self._proxies and not forwarded:
            return Origin(str(ip))
        return Origin(str(ip), str(ip_network((ip, 64), strict=False) if ip.version == 6 else ip))

    def knows_host(self, header: str) -> bool:
        """Whether a name is this tower's. On loopback, any other comes from DNS rebinding."""
        try:
            host = urlsplit(f"//{header}").hostname or ""
        except ValueError:
            return False
        if _is_loopback(host) or host in self._hosts:
            return True
        return not self._hosts and not self._local_only

    def allows_origin(self, origin: str | None, host: str) -> bool:
        """Whether a page may open a socket: the tower's own, or a listed one. Others send none."""
        if origin is None:
            return True
        origin = origin.lower()
        return origin in self._origins or origin in (
            f"http://{host.lower()}",
            f"https://{host.lower()}",
        )
