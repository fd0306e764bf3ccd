import pytest

from walkup_client.link.address import socket_url
from walkup_shared.errors import UsageError


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        ("Tower.example", "ws://tower.example:8730/ws"),
        (" 127.0.0.1:9000 ", "ws://127.0.0.1:9000/ws"),
        ("::1", "ws://[::1]:8730/ws"),
        ("[::1]:9000", "ws://[::1]:9000/ws"),
        ("http://tower.example:8730/", "ws://tower.example:8730/ws"),
        ("https://tower.example/games", "wss://tower.example/games/ws"),
        ("wss://tower.example/ws", "wss://tower.example/ws"),
    ],
)
def test_an_address_becomes_a_socket_url(typed, url):
    assert socket_url(typed) == url


@pytest.mark.parametrize("typed", ["", "ftp://x", "host:port", "host:99999", "a b", "a..b", "[x"])
def test_what_is_not_an_address_is_a_usage_error(typed):
    with pytest.raises(UsageError, match="not a tower's address"):
        socket_url(typed)
