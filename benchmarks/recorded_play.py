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


class RecordedAction(NamedTuple):
    """One action: what to send, and what its frame held."""

    command: bytes
    """Empty for the step of a standing order, which the tower takes by itself."""
    shots: bool
    fire: bool
    stairs: bool
    sizes: tuple[int, ...]
    """Bytes both ways, in each of the required encodings."""


class Segment(NamedTuple):
    """A saved run, and what was played from there on."""

    job: BenchRun
    floor: int
    turn: int
    save: bytes
    actions: list[RecordedAction]


def anywhere(floor: int, turn: int) -> bool:
    return True


def record(
    jobs: Iterable[BenchRun], length: int, where: Callable[[int, int], bool] = anywhere
) -> list[Segment]:
    """Stretches of `length` actions, which begin all along each run."""
    with ProcessPoolExecutor() as pool:
        return [
            segment
            for segments in pool.map(partial(_segments, length, where), jobs)
            for segment in segments
        ]


def _segments(length: int, where: Callable[[int, int], bool], job: BenchRun) -> list[Segment]:
    match = job.begin()
    seat, actions = match.run.seats[0], list[RecordedAction]()
    saves, due = dict[int, tuple[int, int, bytes]](), 0
    for number, (entry, frame) in enumerate(islice(moves(match, job.style), _MOST_ACTIONS), 1):
        command = Command(number, number - 1, entry.action) if entry.action else None
        actions.append(_recorded(command, frame))
        if number >= due and not seat.order and where(seat.floor, seat.turn):
            saves[number], due = (seat.floor, seat.turn, match.save()), number + _SAVE_EVERY
    return [
        Segment(job, *save, actions[at : at + length])
        for at, save in saves.items()
        if at + length < len(actions)
    ]


def _recorded(command: Command | None, frame: Frame) -> RecordedAction:
    shots = any(isinstance(event, Shot) for event in frame.events)
    both: list[Command | Frame] = [command, frame] if command else [frame]
    sizes = tuple(sum(len(codec.encode(one)) for one in both) for codec in REQUIRED)
    sent = MSGPACK.encode(command) if command else b""
    return RecordedAction(sent, shots, "fire" in frame.layers, frame.place is not None, sizes)


def store(db: sqlite3.Connection, segments: Iterable[Segment]) -> list[str]:
    """Saves the segments as the runs of `player0`, `player1` and so on. Returns their ids."""
    saves = Store(db)
    keys, pack = [], saves.packs.offer(built_in())
    with saves.transaction():
        for number, segment in enumerate(segments):
            seed, _, mode, difficulty = segment.job
            account = saves.accounts.claim(f"player{number}", TOKEN, bot=True)
            setup = RunSetup(pack, seed, mode, difficulty, ScoreBoard.BOTS, "anyone")
            run = saves.runs.create(setup, account)
            saves.journal(run.id).save_checkpoint(segment.save)
            keys.append(run.key)
    return keys
