"""`walkup serve` as a host runs it: with TLS, behind nginx, stopped, killed and starved."""

import asyncio
import os
import random
import re
import resource
import signal
import socket
import ssl
import subprocess
import sys
from contextlib import AsyncExitStack, ExitStack, suppress
from pathlib import Path

import aiohttp
import pytest
import trustme

from benchmarks.processes import resident_mib
from tests.support import drawn
from tests.support.nginx import behind_nginx
from tests.support.packs import plain_lobby, serving
from tests.support.terminal import QUICK, program, walkup
from tests.support.towers import Hosted, act, until
from walkup.commands.serve import _allow_many_files
from walkup_client.bots.styles.loud import Loud
from walkup_client.link.errors import LinkError, TowerError
from walkup_client.link.reconnect import reconnecting
from walkup_protocol.actions import Crouch, Wait
from walkup_protocol.messages import (
    VERSION,
    Audience,
    Browse,
    Error,
    Frame,
    Hello,
    Lobby,
    Resume,
    Snapshot,
    Start,
    Watch,
)

ROOT = Path(__file__).parents[2]
MANUAL = (ROOT / "docs" / "hosting.md").read_text()


@pytest.fixture
async def visitors():
    async with AsyncExitStack() as stack:

        def to(server):
            visits = Hosted(server.folder, stack)
            visits.url = server.url
            return visits

        yield to


def certify(folder):
    """Writes a certificate and its key, and returns an environment that trusts them."""
    authority = trustme.CA()
    issued = authority.issue_cert("127.0.0.1")
    issued.cert_chain_pems[0].write_to_path(folder / "cert.pem")
    issued.private_key_pem.write_to_path(folder / "key.pem")
    authority.cert_pem.write_to_path(folder / "ca.pem")
    return os.environ | {"SSL_CERT_FILE": str(folder / "ca.pem")}


def plays(address, env=None):
    return walkup("bot", address, "--style", "random", "--seed", "1", env=env)


async def test_tls_works_directly_and_a_renewed_certificate_is_taken_up(serve, tmp_path):
    trusting = certify(tmp_path)
    server = serve(QUICK + 'tls = { certificate = "cert.pem", key = "key.pem" }')
    url = f"https://{server.address}"
    assert url in server.greeting
    assert "died" in plays(url, trusting).stdout
    assert "SSL_CERT_FILE" in plays(url).stderr
    assert "begin it with https://" in plays(server.address).stderr
    renewed = certify(tmp_path)
    server.process.send_signal(signal.SIGHUP)
    await until(lambda: "renewed" in server.log.read_text())
    (tmp_path / "key.pem").write_text("half written")
    server.process.send_signal(signal.SIGHUP)
    await until(lambda: "old certificate stays" in server.log.read_text())
    assert "died" in plays(url, renewed).stdout


async def test_the_manuals_nginx_block_works_and_passes_on_the_visitors_address(serve, tmp_path):
    trusting = certify(tmp_path)
    server = serve(QUICK + 'web.proxies = ["127.0.0.1"]\nlimits.hello_seconds = 1')
    with behind_nginx(server, tmp_path) as url:
        assert "died" in plays(url, trusting).stdout
        assert walkup("conform", url, "--only", "wire.", env=trusting).returncode == 0

        # Another loopback address stands in for a distant visitor, who claims to be someone else.
        tls = ssl.create_default_context(cafile=tmp_path / "ca.pem")
        connector = aiohttp.TCPConnector(ssl=tls, local_addr=("127.0.0.7", 0))
        async with aiohttp.ClientSession(connector=connector) as session:
            headers = {"X-Forwarded-For": "192.0.2.1"}
            link = await session.ws_connect(
                f"{url}/ws", protocols=["walkup.v1.json"], origin=url, headers=headers
            )
            await link.send_json({"type": "hello", "version": 1, "name": "far"})
            await link.receive()
            assert "far\tlobby\t127.0.0.7" in server.admin("who").stdout


def stalled_watcher(server, player):
    """A socket that asks to watch, with a tiny buffer that it never reads."""
    raw = socket.socket()
    raw.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    raw.connect(("127.0.0.1", server.port))
    raw.sendall(
        b"GET /ws HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
        b"Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\nSec-WebSocket-Version: 13\r\n"
        b"Sec-WebSocket-Protocol: walkup.v1.json\r\n\r\n"
    )
    raw.recv(1024)
    say(raw, '{"type":"hello","version":1}')
    say(raw, f'{{"type":"watch","player":"{player}"}}')
    return raw


def say(raw, text):
    raw.sendall(bytes([0x81, 0x80 | len(text), 0, 0, 0, 0]) + text.encode())


async def test_a_watcher_that_stops_reading_changes_nothing_and_does_not_grow_the_server(
    serve, visitors
):
    server = serve()
    tower = visitors(server)
    ada, twin = await tower.player(), await tower.player("twin")
    await act(ada, *[Crouch()] * 600)
    await act(twin, *[Crouch()] * 600)
    before = resident_mib(server.process.pid)
    for _ in range(6):
        with stalled_watcher(server, "ada") as raw:
            while not ada.audience.watchers:
                await ada.expect(Audience)
            # Its own requests fill the buffers on the way sooner than frames alone would.
            for _ in range(5000):
                with suppress(ConnectionError):
                    for _ in range(3):
                        say(raw, '{"type":"resync"}')
                assert await act(ada, Crouch()) == await act(twin, Crouch())
                if not ada.audience.watchers:
                    break
            assert not ada.audience.watchers
    assert resident_mib(server.process.pid) - before < 6


async def test_sigterm_stops_it_within_two_seconds_whoever_is_connected(serve, visitors):
    server = serve()
    tower = visitors(server)
    players = [await tower.player(f"player {number}") for number in range(30)]
    for player in players:
        await act(player, Wait())
    with stalled_watcher(server, "player 0"), socket.create_connection(("127.0.0.1", server.port)):
        server.process.terminate()
        assert server.process.wait(2) == 0
    with pytest.raises(TowerError, match="closing") as told:
        await players[0].expect(Lobby)
    assert told.value.retry
    assert "Traceback" not in server.log.read_text()


async def test_out_of_descriptors_it_keeps_serving_and_then_accepts_again(
    serve, visitors, tmp_path
):
    calm = serving(plain_lobby(tmp_path / "calm")) + QUICK
    server = serve(calm, lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (40, 40)))
    tower = visitors(server)
    ada = await tower.player()
    with ExitStack() as crowd:
        for _ in range(60):
            crowd.enter_context(socket.create_connection(("127.0.0.1", server.port)))
        await until(lambda: "must wait" in server.log.read_text())
        assert (await act(ada, *[Wait()] * 300)).turn == 300
        await ada.ask(Start(), Snapshot)
        assert len((await ada.ask(Browse(), Lobby)).saved) == 2
    assert (await act(await tower.player("bob"), Wait())).turn == 1
    assert len(server.log.read_text().splitlines()) < 20


async def test_one_account_cannot_touch_or_see_anothers_private_run(serve, visitors):
    tower = visitors(serve())
    ada, eve = await tower.player(admit="invited"), await tower.visit("eve")
    run = ada.mirror.run
    for attempt in (Watch("ada"), Watch(run=run), Watch(), Resume(run), Start(abandon=run)):
        assert (await eve.ask(attempt, Error)).code in ("not_live", "unknown_run")
    assert await eve.ask(Browse(), Lobby) == Lobby()
    assert (await act(eve, Wait())).code == "not_playing"
    assert (await act(ada, Wait())).seq == 1


@pytest.mark.sweep
async def test_twenty_bots_with_watchers_lose_no_answered_action_over_twenty_kills(serve):
    server, chance = serve(), random.Random(1)
    answered, resumed, frames_watched = [0] * 20, [0] * 20, [0] * 20

    async def play(number):
        async with reconnecting(
            server.url, Hello(VERSION, f"bot {number}", bot=True)
        ) as reconnector:
            remote = reconnector.remote
            while True:
                try:
                    if not remote.in_run:
                        await remote.ask(Start(seed=str(number), difficulty="easy"), Snapshot)
                        bot = Loud(remote.mirror, "")
                    elif remote.mirror.summary:
                        await remote.expect(Lobby)
                    else:
                        answered[number] += isinstance(
                            await act(remote, bot.decide(remote.mirror)), Frame
                        )
                        await asyncio.sleep(0.01)
                except LinkError:
                    known, was_playing, unanswered = (
                        remote.mirror,
                        remote.in_run,
                        remote.in_flight is not None,
                    )
                    await reconnector.rejoin()
                    if was_playing:
                        now = remote.mirror
                        assert now is not known
                        # A command that was never answered may have run, but only once.
                        assert drawn.known(now) == drawn.known(known) or (
                            unanswered and now.seq == known.seq + 1
                        )
                        resumed[number] += 1

    async def watch(number):
        async with reconnecting(server.url, Hello(VERSION)) as reconnector:
            while True:
                try:
                    if not reconnector.remote.in_run:
                        await asyncio.sleep(0.05)
                        reconnector.remote.send(Watch(f"bot {number}"))
                    # A frame that did not follow would make the client ask for a snapshot.
                    was_watching, message = (
                        reconnector.remote.in_run,
                        await reconnector.remote.receive(),
                    )
                    assert not (was_watching and isinstance(message, Snapshot))
                    frames_watched[number] += isinstance(message, Frame)
                except LinkError:
                    await reconnector.rejoin()

    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(role(number)) for number in range(20) for role in (play, watch)]
        for kills in range(21):
            goals = [count + chance.randint(1, 8) for count in answered]
            await until(
                lambda goals=goals: all(map(int.__ge__, answered, goals)) and all(frames_watched)
            )
            if kills < 20:
                server.kill()
                server.start()
        for task in tasks:
            task.cancel()
    assert min(resumed) >= 19
    assert "ERROR" not in server.log.read_text()


@pytest.mark.parametrize("language", ["py", "js"])
def test_the_example_bots_play_a_run_to_its_end(serve, language):
    command = [sys.executable]
    if language == "js":
        command = [program("node")]
        options = subprocess.check_output([*command, "--help"], text=True)
        if subprocess.run(
            [*command, "-e", "WebSocket"], capture_output=True, check=False
        ).returncode:
            command += ["--experimental-websocket"] * ("--experimental-websocket" in options)
    script = ROOT / "examples" / f"bot.{language}"
    output = subprocess.check_output([*command, script, serve().url], text=True, timeout=120)
    assert re.fullmatch(
        r"(died|won|gave up) on floor [2-8] at turn \d+\n|died on floor 1 .*\n", output
    )


def test_a_bad_config_or_certificate_stops_it_with_the_cure(tmp_path):
    config = tmp_path / "tower.toml"
    for text, saying in [
        ("prot = 1", "Did you mean `port`"),
        ('tls = { certificate = "no.pem", key = "no.pem" }', "`tls.certificate`: cannot read"),
        ('tls = { certificate = "tower.toml", key = "tower.toml" }', "PEM"),
        ("limits.pack_bytes = 10", "`limits.pack_bytes`"),
    ]:
        config.write_text(text)
        result = walkup("serve", "--config", config, "--port", 0)
        assert (result.returncode, len(result.stderr.splitlines())) == (1, 2)
        assert saying in result.stderr
        assert str(config) in result.stderr


def test_closing_its_terminal_stops_it(terminal):
    tower = terminal("serve", "--port", 0).until("Watch")
    tower.hang_up()
    assert tower.process.wait(30) == 0


def test_with_no_upper_limit_on_descriptors_it_takes_about_what_the_system_allows(monkeypatch):
    granted = []

    def set_limit(_, limits):
        if not 0 < limits[0] <= 10240:
            raise ValueError("current limit exceeds maximum limit")
        granted.append(limits[0])

    monkeypatch.setattr(resource, "getrlimit", lambda _: (256, resource.RLIM_INFINITY))
    monkeypatch.setattr(resource, "setrlimit", set_limit)
    _allow_many_files()
    assert granted[0] > 8000
