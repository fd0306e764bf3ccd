"""A browser's or an SSH visitor's end of a tower: keys go in, and whatever comes is read."""

import asyncio
import json
import warnings
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack, suppress
from typing import TypeAlias

import aiohttp
import pyte

from benchmarks.people.towers import Host
from walkup_client.link.errors import LinkError

# asyncssh names kinds of key that cryptography has deprecated. None is used here.
with warnings.catch_warnings(action="ignore"):
    import asyncssh

TOKEN, PASSWORD = "benchmark-token-benchmark", "benchmark password"
_SIZE, _PATIENCE = (120, 40), 60
Keyboard: TypeAlias = Callable[[str], Awaitable[None]]


def in_background(stack: AsyncExitStack, work: Awaitable[object]) -> None:
    """Runs it until the stack closes, which raises any failure but a lost link."""
    task = asyncio.ensure_future(work)

    async def stop() -> None:
        task.cancel()
        with suppress(asyncio.CancelledError, ConnectionError, LinkError, asyncssh.Error):
            await task

    stack.push_async_callback(stop)


async def open_page(
    stack: AsyncExitStack, host: Host, name: str, run: str, on_answer: Callable[[], None]
) -> Keyboard:
    """Plays a run or, with no name, watches it. The first release's page has other fields."""
    session = await stack.enter_async_context(aiohttp.ClientSession())
    socket = await stack.enter_async_context(session.ws_connect(host.url("screen")))
    link = ["resume" if name else "live", run, False]
    memory = json.dumps({"name": name, "token": TOKEN})
    released = {"errand": link, "size": _SIZE}
    await socket.send_json(
        {"type": "open", "memory": memory, "entry_link": [*link, False]} | released
    )

    async def read() -> None:
        async for message in socket:
            if '"heard":true' in message.data or '"paint"' in message.data[:20]:
                on_answer()

    in_background(stack, read())
    return lambda key: socket.send_json({"type": "keys", "keys": [key]})


async def open_ssh(stack: AsyncExitStack, host: Host, name: str) -> Keyboard:
    """Signs in by password, and goes on with the saved run."""
    keys = [asyncssh.generate_private_key("ssh-ed25519")]
    connecting = asyncssh.connect(
        "127.0.0.1",
        host.ssh_port,
        username="play",
        client_keys=keys,
        known_hosts=None,
        config=None,
        agent_path=None,
    )
    connection = await stack.enter_async_context(connecting)
    process = await connection.create_process(term_type="xterm-256color", term_size=_SIZE)
    screen = pyte.Screen(*_SIZE)
    stream = pyte.Stream(screen)
    for shown, typed in (("Play", ""), ("Your name", name), ("assword", PASSWORD), ("New run", "")):
        try:
            async with asyncio.timeout(_PATIENCE):
                while shown not in (text := "\n".join(screen.display)):
                    stream.feed(await process.stdout.read(1 << 16))
                    await asyncio.sleep(0.01)
        except TimeoutError:
            raise RuntimeError(f"no {shown!r} in:\n{text}") from None
        process.stdin.write(typed + "\r")

    async def read() -> None:
        while await process.stdout.read(1 << 16):
            pass

    async def press(key: str) -> None:
        process.stdin.write("\r" if key == "enter" else key)

    in_background(stack, read())
    return press
