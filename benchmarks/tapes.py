"""Bot runs, recorded so that they can be played at a tower by a client that does no thinking."""

import sqlite3
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import islice
from typing import NamedTuple

from benchmarks.simulated import moves
from walkup_protocol.codec import MSGPACK, REQUIRED
from walkup_protocol.events import Shot
from walkup_protocol.messages import Command, Frame
from walkup_server.content.loader import built_in
from walkup_server.store.runs import RunSetup, ScoreBoard
from walkup_server.store.store import Store
from walkup_server.view.match import Match

TOKEN = "benchmark-token-benchmark"
_SAVE_EVERY, _MOST_ACTIONS = 20, 30_000


class BenchRun(NamedTuple):
    seed: str
    style: str
    mode: str = "express"
    difficulty: str = "normal"

    def begin(self) -> Match:
        return Match.begin(built_in(), self.seed, self.mode, self.difficulty)


class Beat(NamedTuple):
    """One action."""

    command: bytes
    """Empty for the step of a standing order, which the tower takes by itself."""
    shots: bool
    fire: bool
    stairs: bool
    sizes: tuple[int, ...]
    """Bytes both ways, in each of the required encodings."""


class Part(NamedTuple):
    """A saved run, and what was played from there on."""

    job: BenchRun
    floor: int
    turn: int
    save: bytes
    beats: list[Beat]


def anywhere(floor: int, turn: int) -> bool:
    return True


def record(
    jobs: Iterable[BenchRun], length: int, where: Callable[[int, int], bool] = anywhere
) -> list[Part]:
    """Stretches of `length` actions, which begin all along each run."""
    with ProcessPoolExecutor() as pool:
        return [part for parts in pool.map(partial(_parts, length, where), jobs) for part in parts]


def _parts(length: int, where: Callable[[int, int], bool], job: BenchRun) -> list[Part]:
    match = job.begin()
    seat, beats = match.run.seats[0], list[Beat]()
    saves, due = dict[int, tuple[int, int, bytes]](), 0
    for number, (entry, frame) in enumerate(islice(moves(match, job.style), _MOST_ACTIONS), 1):
        command = Command(number, number - 1, entry.action) if entry.action else None
        beats.append(_beat(command, frame))
        if number >= due and not seat.order and where(seat.floor, seat.turn):
            saves[number], due = (seat.floor, seat.turn, match.save()), number + _SAVE_EVERY
    return [
        Part(job, *save, beats[at : at + length])
        for at, save in saves.items()
        if at + length < len(beats)
    ]


def _beat(command: Command | None, frame: Frame) -> Beat:
    shots = any(isinstance(event, Shot) for event in frame.events)
    both: list[Command | Frame] = [command, frame] if command else [frame]
    sizes = tuple(sum(len(codec.encode(one)) for one in both) for codec in REQUIRED)
    sent = MSGPACK.encode(command) if command else b""
    return Beat(sent, shots, "fire" in frame.layers, frame.place is not None, sizes)


def store(db: sqlite3.Connection, parts: Iterable[Part]) -> list[str]:
    """Each becomes the saved run of `player0`, `player1` and so on. Returns their ids."""
    saves = Store(db)
    keys, pack = [], saves.packs.offer(built_in())
    with saves.transaction():
        for number, part in enumerate(parts):
            seed, _, mode, difficulty = part.job
            account = saves.accounts.claim(f"player{number}", TOKEN, bot=True)
            setup = RunSetup(pack, seed, mode, difficulty, ScoreBoard.BOTS, "anyone")
            run = saves.runs.create(setup, account)
            saves.journal(run.id).save_checkpoint(part.save)
            keys.append(run.key)
    return keys
