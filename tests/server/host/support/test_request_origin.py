"""Where a request comes from."""

import pytest

from tests.support.towers import config
from walkup_server.host.support.request_origin import Origin, OriginPolicy


@pytest.mark.parametrize(
    ("proxies", "peer", "forwarded", "origin"),
    [
        ((), "127.0.0.1", [], Origin("127.0.0.1")),
        ((), "127.0.0.1", ["192.0.2.1"], Origin("127.0.0.1", "127.0.0.1")),
        ((), "198.51.100.7", ["192.0.2.1"], Origin("198.51.100.7", "198.51.100.7")),
        (("127.0.0.1",), "127.0.0.1", [], Origin("127.0.0.1", "127.0.0.1")),
        (("127.0.0.1",), "127.0.0.1", ["192.0.2.9, 192.0.2.1"], Origin("192.0.2.1", "192.0.2.1")),
        (("127.0.0.1",), "127.0.0.1", ["nonsense"], Origin("127.0.0.1", "127.0.0.1")),
        (("127.0.0.1",), "198.51.100.7", ["192.0.2.1"], Origin("198.51.100.7", "198.51.100.7")),
        (("10.0.0.0/8",), "10.0.0.1", ["192.0.2.1", "10.0.0.2"], Origin("192.0.2.1", "192.0.2.1")),
        ((), "2001:db8::7", [], Origin("2001:db8::7", "2001:db8::/64")),
        ((), "::ffff:192.0.2.1", [], Origin("192.0.2.1", "192.0.2.1")),
    ],
)
def test_a_forwarded_address_counts_only_from_a_listed_proxy(proxies, peer, forwarded, origin):
    origin_policy = OriginPolicy(config(web={"proxies": proxies}))
    assert origin_policy.origin(peer, forwarded, forwarded=bool(forwarded)) == origin
