"""Servers in processes of their own, and what Linux says that a process uses."""

import re
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple


class Served(NamedTuple):
    pid: int
    port: int


def resident_mib(process: int) -> float:
    found = re.search(r"VmRSS:\s+(\d+)", Path(f"/proc/{process}/status").read_text())
    return int(found[1]) / 1024 if found else 0


def cpu_seconds(process: int) -> float:
    """The CPU time of all a process's threads, ended ones too, in the program and in the kernel."""
    # The clock that clock_getcpuclockid(3) would name. Python has no binding for that call.
    return time.clock_gettime(~process << 3 | 2)


def descriptors(process: int) -> int:
    return len(list(Path(f"/proc/{process}/fd").iterdir()))


@contextmanager
def served(*arguments: str, log: Path | None = None) -> Iterator[Served]:
    """Runs a module that prints its address first, and kills it when the block ends."""
    with (
        (log or Path("/dev/null")).open("a") as errors,
        subprocess.Popen(["cat"], stdin=subprocess.PIPE, stdout=errors) as pipe,
        subprocess.Popen(
            [sys.executable, "-m", *arguments], stdout=subprocess.PIPE, stderr=pipe.stdin, text=True
        ) as process,
    ):
        try:
            assert process.stdout, "it is a pipe"
            if not (greeting := process.stdout.readline()):
                raise RuntimeError(f"{arguments[0]} did not start")
            yield Served(process.pid, int(greeting.rsplit(":", 1)[1]))
        finally:
            process.kill()


def tower_command(folder: Path, config: str, port: int = 0) -> list[str]:
    (file := folder / "tower.toml").write_text(config)
    return ["walkup", "serve", "--port", str(port), "--data", str(folder), "--config", str(file)]
