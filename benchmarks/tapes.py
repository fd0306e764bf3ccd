"""Bot runs, recorded so that they can be played at a tower by a client that does no thinking."""

import sqlite3
from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import NamedTuple

from benchmarks.simulated import play
from walkup_protocol.codec import MSGPACK
from walkup_protocol.events import Shot
from walkup_protocol.messages import Command, Frame
from walkup_server.content.loader import built_in
from walkup_server.game.turns import Input
from walkup_server.store.accounts import Accounts
from walkup_server.store.database import transaction
from walkup_server.store.journal import Journal
from walkup_server.store.packs import Packs
from walkup_server.store.runs import Board, Runs, Setting
from walkup_server.view.match import Match

TOKEN = "benchmark-token-benchmark"
_SAVE_EVERY, _MOST_TRIED = 20, 30_000


class Sortie(NamedTuple):
    seed: str
    style: str
    mode: str = "express"
    difficulty: str = "normal"
    floors: int = 99
    """The recording stops above this one."""


class Beat(NamedTuple):
    """One action."""

    command: bytes
    """Empty for the step of a standing order, which the tower takes by itself."""
    shots: bool
    fire: bool
    stairs: bool


class Part(NamedTuple):
    """A saved run, and what was played from there on."""

    sortie: Sortie
    floor: int
    turn: int
    save: bytes
    beats: list[Beat]


def record(sorties: Iterable[Sortie], length: int) -> list[Part]:
    """Stretches of `length` actions, which begin all along each run."""
    with ProcessPoolExecutor() as pool:
        return [part for parts in pool.map(partial(_parts, length), sorties) for part in parts]


def inputs_of(sortie: Sortie) -> list[Input]:
    return play(
        begin(sortie),
        sortie.style,
        lambda view, tried: view.place.floor > sortie.floors or tried > _MOST_TRIED,
    )


def begin(sortie: Sortie) -> Match:
    return Match.begin(built_in(), sortie.seed, sortie.mode, sortie.difficulty)


def _parts(length: int, sortie: Sortie) -> list[Part]:
    match, beats, saves, due = begin(sortie), list[Beat](), {}, 0
    for number, entry in enumerate(inputs_of(sortie)):
        seat = match.run.seats[0]
        if number >= due and not seat.order:
            saves[number], due = (seat.floor, seat.turn, match.save()), number + _SAVE_EVERY
        frames = match.play(entry)
        assert not isinstance(frames, str), "the same inputs give the same run"
        command = MSGPACK.encode(Command(number + 1, number, entry.action)) if entry.action else b""
        beats.append(_beat(command, frames[0]))
    return [
        Part(sortie, *save, beats[at : at + length])
        for at, save in saves.items()
        if at + length < len(beats)
    ]


def _beat(command: bytes, frame: Frame) -> Beat:
    shots = any(isinstance(event, Shot) for event in frame.events)
    return Beat(command, shots, "fire" in frame.layers, frame.place is not None)


def store(db: sqlite3.Connection, parts: Iterable[Part]) -> list[str]:
    """Each becomes the saved run of `player0`, `player1` and so on. Returns their ids."""
    keys, pack = [], Packs(db).offer(built_in())
    with transaction(db):
        for number, part in enumerate(parts):
            seed, _, mode, difficulty, _ = part.sortie
            account = Accounts(db).claim(f"player{number}", TOKEN, bot=True)
            setting = Setting(pack, seed, mode, difficulty, Board.BOTS, "anyone")
            run = Runs(db).create(setting, account)
            Journal(db, run.id).save_checkpoint(part.save)
            keys.append(run.key)
    return keys
