"""A local game of Walkup beside DCSS and NetHack: start-up, key to screen, bytes and memory."""

import shutil
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path
from statistics import mean, median, quantiles
from tempfile import TemporaryDirectory
from typing import NamedTuple

from tqdm import trange

from benchmarks.driver import Answer, Program
from benchmarks.processes import cpu_seconds, resident_mib

ROUNDS, STEPS, IDLE_SECONDS = 5, 100, 35
_NETHACK = Path("/usr/lib/games/nethack")


class Game(NamedTuple):
    start: Callable[[Path], Program]
    marker: bytes
    pace: tuple[bytes, bytes]
    """A step and the step back, on open floor."""


class Figures(NamedTuple):
    start_ms: float
    median_ms: float
    p99_ms: float
    cpu_ms: float
    step_bytes: float
    mib: float


@dataclass
class Samples:
    starts: list[float] = field(default_factory=list)
    answers: list[Answer] = field(default_factory=list)
    memory: list[float] = field(default_factory=list)

    def figures(self) -> Figures:
        times = [answer.seconds * 1000 for answer in self.answers]
        if len(times) < ROUNDS * STEPS // 3:
            raise RuntimeError(f"only {len(times)} keys moved the character")
        return Figures(
            median(self.starts) * 1000,
            median(times),
            quantiles(times, n=100)[-1],
            mean(answer.cpu for answer in self.answers) * 1000,
            mean(answer.size for answer in self.answers),
            median(self.memory),
        )


def _walkup(folder: Path) -> Program:
    """Starts a new game of Walkup.

    An installed game has its bytecode. A checkout gets it in the round that warms the caches.
    """
    shutil.rmtree(folder / "walkup", ignore_errors=True)
    command = [sys.executable, "-m", "walkup", "play", "--seed", "1"]
    return Program(command, {"WALKUP_HOME": str(folder / "walkup"), "PYTHONDONTWRITEBYTECODE": ""})


def start_dcss(folder: Path, seed: int = 1) -> Program:
    crawl = shutil.which("crawl") or shutil.which("crawl", path="/usr/games")
    if not crawl:
        sys.exit("The benchmark needs DCSS. On Debian: apt-get install crawl")
    for save in folder.rglob("bench.cs"):
        save.unlink()
    options = ["-dir", str(folder), "-name", "bench", "-seed", str(seed)]
    options += ["-species", "Minotaur", "-background", "Fighter"]
    extras = ["-extra-opt-first", "weapon=war axe", "-extra-opt-first", "show_more=false"]
    return Program([crawl, *options, *extras], {"HOME": str(folder)})


def _nethack(folder: Path) -> Program:
    """Starts NetHack, in a playground that it can write to."""
    if not _NETHACK.is_dir():
        sys.exit("The benchmark needs NetHack. On Debian: apt-get install nethack-console")
    shutil.rmtree(ground := folder / "nethack", ignore_errors=True)
    (ground / "save").mkdir(parents=True)
    for name in ("perm", "record", "logfile", "xlogfile"):
        (ground / name).write_text("")
    for name in ("nhdat", "symbols"):
        shutil.copy(_NETHACK / name, ground)
    options = "role:val,race:hum,gender:fem,align:neu,pettype:none,!legacy,!news,!autopickup,color"
    command = [str(_NETHACK / "nethack-console"), "-d", str(ground), "-u", "bench"]
    return Program(command, {"HOME": str(ground), "NETHACKOPTIONS": options}, (80, 22))


GAMES = {
    "Walkup": Game(_walkup, b"Turn", (b"l", b"h")),
    "DCSS": Game(start_dcss, b"Health:", (b"k", b"j")),
    "NetHack": Game(_nethack, b"Dlvl:", (b"l", b"h")),
}


def measure() -> dict[str, Figures]:
    """Each game's figures. They take turns key by key, so that all meet the same machine."""
    samples = {name: Samples() for name in GAMES}
    with TemporaryDirectory() as folder:
        # A first round warms the caches.
        for warm in trange(ROUNDS + 1, leave=False, disable=None):
            with ExitStack() as stack:
                programs = {}
                for name, game in GAMES.items():
                    programs[name] = stack.enter_context(closing(game.start(Path(folder))))
                    seconds = programs[name].seconds_until(game.marker)
                    if warm:
                        samples[name].starts.append(seconds)
                for step, name in product(range(STEPS if warm else 0), GAMES):
                    answer = programs[name].press(GAMES[name].pace[step % 2])
                    if answer.moved:
                        samples[name].answers.append(answer)
                for name, program in programs.items() if warm else ():
                    samples[name].memory.append(resident_mib(program.pid))
    return {name: one.figures() for name, one in samples.items()}


def idle_percent() -> float:
    """The share of a core that an idle run takes, for long enough to take in housekeeping."""
    with TemporaryDirectory() as folder, closing(_walkup(Path(folder))) as program:
        program.seconds_until(b"Turn")
        program.press(b"l")
        before = cpu_seconds(program.pid)
        time.sleep(IDLE_SECONDS)
        return 100 * (cpu_seconds(program.pid) - before) / IDLE_SECONDS
