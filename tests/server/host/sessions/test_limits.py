"""What one visitor, or one address, can ask of a tower."""

import asyncio
import gc
import socket

import aiohttp
import pytest

from tests.support.towers import act, until
from walkup_client.link.errors import TowerError
from walkup_client.link.remote import Remote
from walkup_protocol.actions import Wait
from walkup_protocol.codec import MSGPACK
from walkup_protocol.messages import VERSION, Describe, Error, Hello, SetPassword, Welcome
from walkup_protocol.websocket import WebSocketLink
from walkup_server.host.support.rate_limits import Quota


@pytest.fixture
async def http():
    async with aiohttp.ClientSession() as session:
        yield session


@pytest.fixture
async def proxied(hosted, http):
    """Connects as a listed proxy would, on behalf of an address."""
    links = []

    async def connect(address):
        headers, protocols = {"X-Forwarded-For": address}, [MSGPACK.subprotocol]
        socket = await http.ws_connect(hosted.url, protocols=protocols, headers=headers)
        links.append(WebSocketLink(socket, MSGPACK, ""))
        return Remote(links[-1])

    yield connect
    await asyncio.gather(*(link.finish() for link in links))


BEHIND_A_PROXY = {"proxies": ("127.0.0.1",)}


async def test_connections_are_limited_for_each_address_and_in_all(hosted, proxied):
    await hosted.open(web=BEHIND_A_PROXY, connections=3, connections_per_address=2)

    async def greet(address):
        await (remote := await proxied(address)).introduce(Hello(VERSION))
        return remote

    first = await greet("192.0.2.1")
    await greet("192.0.2.1")
    with pytest.raises(TowerError, match="your address"):
        await greet("192.0.2.1")
    await greet("192.0.2.2")
    with pytest.raises(TowerError, match="full"):
        await greet("192.0.2.3")
    first.link.close()
    await until(lambda: len(hosted.tower.visitors) == 2)
    await greet("192.0.2.1")


async def test_new_accounts_are_limited_for_each_address(hosted, proxied):
    await hosted.open(web=BEHIND_A_PROXY, accounts_per_hour=1)
    await (await proxied("192.0.2.1")).introduce(Hello(VERSION, "one"))
    assert (
        await (await proxied("192.0.2.1")).ask(Hello(VERSION, "two"), Error)
    ).code == "too_many_accounts"
    await (await proxied("192.0.2.2")).introduce(Hello(VERSION, "two"))


async def test_after_wrong_passwords_an_address_waits_and_others_do_not(hosted, proxied):
    await hosted.open(web=BEHIND_A_PROXY, wrong_passwords_per_minute=1)
    await hosted.visit("ada", password="the right one")
    guesser, right = await proxied("192.0.2.1"), Hello(VERSION, "ada", password="the right one")
    assert (
        await guesser.ask(Hello(VERSION, "ada", password="a guess"), Error)
    ).code == "wrong_password"
    delayed = asyncio.create_task(guesser.ask(right, Welcome))
    for _ in range(2):
        await (await proxied("192.0.2.2")).introduce(right)
    assert not delayed.done()
    delayed.cancel()


async def test_a_connection_that_never_speaks_is_closed(hosted):
    await hosted.open(hello_seconds=1)
    reader, writer = await asyncio.open_connection("127.0.0.1", hosted.port, family=socket.AF_INET)
    assert await asyncio.wait_for(reader.read(), 20) == b""
    writer.close()


@pytest.mark.parametrize(
    ("web", "headers", "status"),
    [
        ({}, {"Host": "rebound.example"}, 421),
        ({"hosts": ("tower.example",)}, {"Host": "Tower.example:443"}, 101),
        ({"hosts": ("tower.example",)}, {"Host": "other.example"}, 421),
        ({}, {"Origin": "https://elsewhere.example"}, 403),
        ({}, {"Origin": "null"}, 403),
        ({}, {"Host": "localhost:1", "Origin": "http://localhost:1"}, 101),
        ({"origins": ("https://friend.example/",)}, {"Origin": "https://friend.example"}, 101),
    ],
)
async def test_the_host_and_the_origin_are_checked(hosted, http, web, headers, status):
    await hosted.open(web=web)
    try:
        await (
            await http.ws_connect(hosted.url, protocols=[MSGPACK.subprotocol], headers=headers)
        ).close()
        answered = 101
    except aiohttp.WSServerHandshakeError as refusal:
        answered = refusal.status
    assert answered == status


async def test_text_that_is_not_utf8_gets_an_error_before_the_close(hosted, http):
    socket = await http.ws_connect(hosted.url, protocols=["walkup.v1.json"])
    await socket.send_frame(b"\xff\xfe", aiohttp.WSMsgType.TEXT)
    assert (await socket.receive_json())["code"] == "malformed"


async def test_a_delayed_sign_in_answers_pings_and_then_succeeds(hosted):
    await hosted.open(web=BEHIND_A_PROXY)
    await hosted.visit("ada", password="the right one")
    hosted.tower.sign_in._guesses = quota = Quota(1, 2)
    quota.take("127.0.0.1")
    hello = Hello(VERSION, "ada", password="the right one")
    assert (await Remote.greet(await hosted.link(heartbeat=0.8), hello)).welcome.token


async def test_new_passwords_are_delayed_too_and_whoever_hangs_up_meanwhile_is_gone(hosted):
    await hosted.open(web=BEHIND_A_PROXY, wrong_passwords_per_minute=1)
    home = await hosted.visit("ada", password="the right one")
    for _ in range(2):
        await home.ask(SetPassword("another one"), Welcome)
    home.send(SetPassword("one too many"))
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(home.expect(Welcome), 1.5)
    home.link.close()
    await until(lambda: not hosted.tower.visitors)


async def test_connecting_again_does_not_refill_the_allowance_of_commands(hosted):
    await hosted.open(commands_per_second=1, command_burst=30)
    ada = await hosted.player()
    await act(ada, *[Wait()] * 20)
    ada.link.close()
    await until(lambda: not hosted.tower.visitors)
    gc.collect()
    assert hosted.tower.rate_of(hosted.tower.accounts.find("ada")).take(25) > 0


async def test_chatter_without_a_hello_does_not_put_off_the_deadline(hosted):
    await hosted.open(hello_seconds=1, commands_per_second=20, command_burst=1)
    remote, errors = Remote(await hosted.link()), 0
    for _ in range(200):
        remote.link.send(b"\x80")
    with pytest.raises(TowerError, match="sooner"):  # noqa: PT012
        while await remote.receive():
            errors += 1
    assert errors < 30


async def test_one_who_asks_for_much_and_reads_nothing_is_dropped_quietly(hosted, http, caplog):
    link = await http.ws_connect(hosted.url, protocols=[MSGPACK.subprotocol])
    link._conn.transport.pause_reading()
    for message in (Hello(VERSION), *[Describe()] * 300):
        await link.send_bytes(MSGPACK.encode(message))
    await until(lambda: hosted.tower.counts["connections"] and not hosted.tower.visitors)
    link._conn.transport.abort()
    assert [record.message for record in caplog.records if record.levelname == "ERROR"] == []
