"""Reaching a tower over TLS and through a proxy, and what is said when that fails."""

import asyncio
import errno
import socket
import ssl
from contextlib import asynccontextmanager

import aiohttp
import pytest
import trustme
from aiohttp import web
from aiohttp.test_utils import TestServer as Server

from walkup_protocol.codec import MSGPACK
from walkup_protocol.dial import UnreachableError, connect


@pytest.fixture
def authority(tmp_path, monkeypatch):
    authority = trustme.CA()
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
    for name in ("https_proxy", "no_proxy"):
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.upper(), raising=False)
    return authority


@asynccontextmanager
async def secure_socket(certificate):
    async def accept(request):
        response = web.WebSocketResponse(protocols=[MSGPACK.subprotocol])
        await response.prepare(request)
        await response.receive()
        return response

    app, context = web.Application(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    app.router.add_get("/ws", accept)
    certificate.configure_cert(context)
    await (server := Server(app)).start_server(ssl=context)
    try:
        yield f"wss://127.0.0.1:{server.port}/ws", server.port
    finally:
        await server.close()


async def outcome(url):
    try:
        async with connect(url):
            return "connected"
    except UnreachableError as error:
        return str(error)


async def pour(reader, writer):
    while data := await reader.read(4096):
        writer.write(data)
    writer.close()


@pytest.mark.parametrize(("unlisted", "tunnels"), [("", 1), ("127.0.0.1", 0)])
async def test_https_proxy_is_used_unless_no_proxy_says(authority, monkeypatch, unlisted, tunnels):
    asked = []

    async def tunnel(reader, writer):
        asked.append(await reader.readuntil(b"\r\n\r\n"))
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
        writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
        await asyncio.gather(pour(reader, far_writer), pour(far_reader, writer))

    async with (
        secure_socket(authority.issue_cert("127.0.0.1")) as (url, port),
        await asyncio.start_server(tunnel, "127.0.0.1") as proxy,
    ):
        monkeypatch.setenv("HTTPS_PROXY", f"a:b@127.0.0.1:{proxy.sockets[0].getsockname()[1]}")
        monkeypatch.setenv("NO_PROXY", unlisted)
        assert await outcome(url) == "connected"
    assert [b"Proxy-Authorization: Basic YTpi" in one for one in asked] == [True] * tunnels


@pytest.mark.parametrize("scheme", ["http", "socks5"])
async def test_a_proxy_that_fails_is_blamed_without_its_password(authority, monkeypatch, scheme):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{closed.getsockname()[1]}"
        monkeypatch.setenv("HTTPS_PROXY", f"{scheme}://me:hunter2@{address}")
        said = await outcome(f"wss://{address}/ws")
    assert "Check HTTPS_PROXY" in said
    assert "hunter2" not in said


async def test_advice_on_a_certificate_is_never_what_has_been_done(authority):
    async with secure_socket(trustme.CA().issue_cert("127.0.0.1")) as (url, _):
        assert "Check that SSL_CERT_FILE" in await outcome(url)
    async with secure_socket(authority.issue_cert("other.example")) as (url, _):
        assert "must replace its certificate" in await outcome(url)


async def test_a_refusal_is_known_with_the_errno_that_windows_gives_it(monkeypatch):
    async def refuse(*arguments, **options):
        raise aiohttp.ClientConnectorError(None, ConnectionRefusedError(errno.EINVAL, "refused"))

    monkeypatch.setattr(aiohttp.ClientSession, "ws_connect", refuse)
    assert "connection refused" in await outcome("ws://127.0.0.1/ws")
