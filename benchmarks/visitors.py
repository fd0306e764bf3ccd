"""What one more browser or SSH visitor costs a tower, while they are in a run."""

import asyncio
import json
import re
import sys
import warnings
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple, TypeAlias

import aiohttp

from benchmarks.processes import cpu_seconds, resident_mib
from walkup_server.store.database import peek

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
_STEPS, _KEYS_A_SECOND = 10, 150

_Press: TypeAlias = Callable[[str], Awaitable[None]]


class Cost(NamedTuple):
    mib: float
    """With the visitor's run."""
    ms_a_step: float


async def _browser(stack: AsyncExitStack, ports: list[int], name: str) -> _Press:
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
    return lambda key: socket.send_json({"type": "keys", "keys": [key]})


async def _ssh(stack: AsyncExitStack, ports: list[int], name: str) -> _Press:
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

    async def press(key: str) -> None:
        process.stdin.write(key)

    return press


async def _ms_a_step(visitors: list[_Press], pid: int, folder: Path) -> float:
    """The tower's CPU time for one step by a visitor.

    Keys that make no action, such as a step into a wall, are paid for and not counted.
    """
    before = cpu_seconds(pid)
    for key, press in product("lh" * (_STEPS // 2), visitors):
        await press(key)
        await asyncio.sleep(1 / _KEYS_A_SECOND)
    await asyncio.sleep(1)
    spent = cpu_seconds(pid) - before
    with peek(folder) as db:
        return 1000 * spent / int(db.execute("SELECT count(*) FROM journal").fetchone()[0])


async def _cost(visit: Callable[[AsyncExitStack, list[int], str], Awaitable[_Press]]) -> Cost:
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
                visitors = []
                for number in range(_WARM + _MEASURED):
                    if number == _WARM:
                        before = resident_mib(tower.pid)
                    visitors.append(await visit(stack, ports, f"visitor{number}"))
                mib = (resident_mib(tower.pid) - before) / _MEASURED
                return Cost(mib, await _ms_a_step(visitors, tower.pid, Path(folder)))
        finally:
            tower.kill()
            await tower.wait()


def measure() -> dict[str, Cost]:
    return {"browser": asyncio.run(_cost(_browser)), "SSH": asyncio.run(_cost(_ssh))}


if __name__ == "__main__":
    print(measure())
