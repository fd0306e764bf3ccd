"""What one more browser or SSH visitor costs a tower in memory, while they are in a run."""

import asyncio
import json
import re
import sys
import warnings
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from tempfile import TemporaryDirectory

import aiohttp

from benchmarks.processes import resident_mib

# asyncssh names kinds of key that cryptography has deprecated. None is used here.
with warnings.catch_warnings(action="ignore"):
    import asyncssh

_WARM, _MEASURED, _SIZE = 10, 60, (120, 40)
_SCRIPT = (
    ("\r", "name"),
    ("{name}\r", "New"),
    ("\r", "Eve"),
    ("\r", "Difficulty"),
    ("\r", "Health"),
    ("?", "diagonals"),
    ("?", "Health"),
)
"""Keys, and what then appears."""


async def _browser(stack: AsyncExitStack, ports: list[int], name: str) -> None:
    session = await stack.enter_async_context(aiohttp.ClientSession())
    socket = await stack.enter_async_context(
        session.ws_connect(f"ws://127.0.0.1:{ports[0]}/screen")
    )
    await socket.send_json({"type": "open", "size": _SIZE})
    for keys, wanted in (("", "Play"), *_SCRIPT):
        names = ["enter" if key == "\r" else key for key in keys.format(name=name)]
        await socket.send_json({"type": "keys", "keys": names})
        while True:
            strokes = json.loads(await socket.receive_str()).get("strokes", [])
            if wanted in "".join(cell for stroke in strokes for cell in stroke[5]):
                break


async def _ssh(stack: AsyncExitStack, ports: list[int], name: str) -> None:
    key = asyncssh.generate_private_key("ssh-ed25519")
    connection = await stack.enter_async_context(
        asyncssh.connect(
            "127.0.0.1",
            ports[1],
            username="play",
            known_hosts=None,
            config=None,
            client_keys=[key],
            agent_path=None,
        )
    )
    process = await connection.create_process(term_type="xterm-256color", term_size=_SIZE)
    for keys, wanted in (("", "Play"), *_SCRIPT):
        process.stdin.write(keys.format(name=name))
        await process.stdout.readuntil(wanted)


async def _cost(visit: Callable[[AsyncExitStack, list[int], str], Awaitable[None]]) -> float:
    with TemporaryDirectory() as folder:
        flags = ("serve", "--port", "0", "--ssh-port", "0", "--data", folder)
        tower = await asyncio.create_subprocess_exec(
            sys.executable,
            "-m",
            "walkup",
            *flags,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.DEVNULL,
        )
        assert tower.stdout
        try:
            async with AsyncExitStack() as stack, asyncio.timeout(120):
                greeting = (await tower.stdout.readuntil(b"browser")).decode()
                ports = [
                    int(re.findall(pattern, greeting)[0]) for pattern in (r":(\d+)", r"-p (\d+)")
                ]
                for number in range(_WARM + _MEASURED):
                    if number == _WARM:
                        before = resident_mib(tower.pid)
                    await visit(stack, ports, f"visitor{number}")
                return (resident_mib(tower.pid) - before) / _MEASURED
        finally:
            tower.kill()
            await tower.wait()


def measure() -> dict[str, float]:
    """MiB, with the visitor's run."""
    return {"browser": asyncio.run(_cost(_browser)), "SSH": asyncio.run(_cost(_ssh))}


if __name__ == "__main__":
    print(measure())
