"""DCSS under the same person: `o` to explore, and Tab to fight when it will not."""

import random
import re
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks.driver import Program
from benchmarks.local import start_dcss
from benchmarks.people.habits import pause
from benchmarks.processes import cpu_seconds


class Cost(NamedTuple):
    people_a_core: float
    steps_a_core: float
    """Turns of the game's clock, a second."""


def measure(count: int, seconds: float) -> Cost:
    with ThreadPoolExecutor(count) as pool:
        cpu, played, turns = map(
            sum, zip(*pool.map(partial(_play, seconds), range(count)), strict=True)
        )
    return Cost(played / cpu, turns / cpu)


def _play(seconds: float, number: int) -> tuple[float, float, float]:
    """The seconds of CPU and of play, and the turns."""
    dice = random.Random(number)
    with TemporaryDirectory() as folder, closing(start_dcss(Path(folder), number + 1)) as game:
        game.seconds_until(b"Health:")
        began, cpu, turns, key = time.monotonic(), cpu_seconds(game.pid), 0.0, b"o"
        while (played := time.monotonic() - began) < seconds and "You die" not in game.text:
            game.press(key)
            before, turns = turns, _clock(game) or turns
            key = key if turns > before else b"o" if key == b"\t" else b"\t"
            time.sleep(pause(dice))
        return cpu_seconds(game.pid) - cpu, played, turns


def _clock(game: Program) -> float:
    found = re.search(r"Time: ([\d.]+)", game.text)
    return float(found[1]) if found else 0
