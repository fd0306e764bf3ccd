"""A tower in a process of its own: today's, or a release's."""

import asyncio
import re
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import NamedTuple

from benchmarks.processes import tower_command

_ROOT = Path(__file__).parents[2]
FIRST_RELEASE = (_ROOT / "tests" / "releases.txt").read_text().split()[0]
RELEASED_PYTHON = Path(sys.prefix) / "releases" / FIRST_RELEASE / "venv" / "bin" / "python"
"""`make bench` installs it."""


class Host(NamedTuple):
    pid: int
    port: int
    ssh_port: int

    def url(self, path: str) -> str:
        return f"ws://127.0.0.1:{self.port}/{path}"


@asynccontextmanager
async def hosting(folder: Path, config: str, python: Path | None = None) -> AsyncIterator[Host]:
    """Serves on loopback until the block ends, and is then killed with SIGKILL."""
    with (folder / "log").open("a") as log:
        process = await asyncio.create_subprocess_exec(
            *(python or sys.executable, "-m", *tower_command(folder, config), "--ssh-port", "0"),
            stdout=asyncio.subprocess.PIPE,
            stderr=log,
            cwd=folder,
        )
    try:
        assert process.stdout, "it is a pipe"
        greeting = (await process.stdout.readuntil(b"browser")).decode()
        ports = (int(re.findall(one, greeting)[0]) for one in (r":(\d+)", r"-p (\d+)"))
        yield Host(process.pid, *ports)
    finally:
        if process.returncode is None:
            process.kill()
        await process.wait()
