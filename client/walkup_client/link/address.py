"""Turns what a person types for a tower into the URL of its socket."""

import re
from urllib.parse import urlsplit, urlunsplit

from walkup_shared.errors import UsageError
from walkup_shared.language.phrases import Phrase

DEFAULT_PORT = 8730
_CODE = re.compile(r"/(join|mayday|replay|runs)/([^/]*)/?$")
_SCHEMES = {"ws": "ws", "http": "ws", "wss": "wss", "https": "wss"}


def socket_url(address: str) -> str:
    """The URL of a tower's socket, from its address as typed.

    `host` and `host:port` are plain WebSockets. A URL keeps its scheme's own default port.
    """
    address = address.strip()
    bare = "://" not in address
    if bare and address.count(":") > 1 and "[" not in address:
        address = f"[{address}]"
    try:
        parts = urlsplit(f"ws://{address}" if bare else address)
        scheme, host, port = _SCHEMES[parts.scheme], parts.hostname, parts.port
        if not host or " " in host or not host.encode("idna"):
            raise ValueError(address)
    except (KeyError, ValueError):
        raise UsageError(Phrase("link.bad_address", address=repr(address))) from None
    host = f"[{host}]" if ":" in host else host
    port = DEFAULT_PORT if bare and port is None else port
    path = _CODE.sub("", parts.path).rstrip("/").removesuffix("/ws") + "/ws"
    return urlunsplit((scheme, host if port is None else f"{host}:{port}", path, "", ""))


def short_form(url: str) -> str:
    """The shortest address that leads back to a socket's URL."""
    parts = urlsplit(url)
    if parts.scheme == "ws" and parts.port and parts.path == "/ws":
        return parts.netloc.removesuffix(f":{DEFAULT_PORT}")
    return url.removesuffix("/ws").replace("ws", "http", 1)


def code_in(address: str) -> tuple[str, str] | None:
    """For a link, `join`, `mayday`, `replay` or `runs`, and its code."""
    found = _CODE.search(address.strip())
    return (found[1], found[2]) if found else None


def code_link(address: str, kind: str, code: str) -> str:
    return f"{socket_url(address).removesuffix('/ws').replace('ws', 'http', 1)}/{kind}/{code}"
