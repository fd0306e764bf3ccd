"""A local game of Walkup beside one of DCSS: start-up, key to screen, bytes and memory."""

import shutil
import sys
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from statistics import mean, median, quantiles
from tempfile import TemporaryDirectory
from typing import NamedTuple

from tqdm import trange

from benchmarks.driver import Answer, Program

ROUNDS, STEPS = 5, 100


class Game(NamedTuple):
    start: Callable[[Path], Program]
    marker: bytes
    pace: tuple[bytes, bytes]
    """A step and the step back, on open floor."""


@dataclass
class Samples:
    starts: list[float] = field(default_factory=list)
    answers: list[Answer] = field(default_factory=list)
    memory: list[float] = field(default_factory=list)

    def figures(self) -> dict[str, float]:
        times = [answer.seconds * 1000 for answer in self.answers]
        if len(times) < ROUNDS * STEPS // 2:
            raise RuntimeError(f"only {len(times)} keys moved the character")
        return {
            "start to a playable map, ms": median(self.starts) * 1000,
            "key to screen, median ms": median(times),
            "key to screen, p99 ms": quantiles(times, n=100)[-1],
            "terminal bytes a step": mean(answer.size for answer in self.answers),
            "resident memory, MiB": median(self.memory),
        }


def _walkup(folder: Path) -> Program:
    shutil.rmtree(folder / "walkup", ignore_errors=True)
    command = [sys.executable, "-m", "walkup", "play", "--seed", "1"]
    return Program(command, {"WALKUP_HOME": str(folder / "walkup")})


def _dcss(folder: Path) -> Program:
    crawl = shutil.which("crawl") or shutil.which("crawl", path="/usr/games")
    if not crawl:
        sys.exit("The benchmark needs DCSS. On Debian: apt-get install crawl")
    for save in folder.rglob("bench.cs"):
        save.unlink()
    options = f"-dir {folder} -name bench -seed 1 -species Minotaur -background Fighter".split()
    extras = ["-extra-opt-first", "weapon=war axe", "-extra-opt-first", "show_more=false"]
    return Program([crawl, *options, *extras], {"HOME": str(folder)})


GAMES = {
    "Walkup": Game(_walkup, b"Turn", (b"l", b"h")),
    "DCSS": Game(_dcss, b"Health:", (b"k", b"j")),
}


def measure() -> dict[str, dict[str, float]]:
    """The games take turns, so that both meet the same machine. A first round warms caches."""
    samples = {name: Samples() for name in GAMES}
    with TemporaryDirectory() as folder:
        for warm in trange(ROUNDS + 1, leave=False, disable=None):
            for name, game in GAMES.items():
                with closing(game.start(Path(folder))) as program:
                    seconds = program.seconds_until(game.marker)
                    if warm:
                        answers = [program.press(game.pace[step % 2]) for step in range(STEPS)]
                        samples[name].starts.append(seconds)
                        samples[name].answers += [one for one in answers if one.moved]
                        samples[name].memory.append(program.resident_mib())
    return {name: one.figures() for name, one in samples.items()}
