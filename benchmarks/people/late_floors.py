"""Saves from high in the tower, made by a bot, for people to go on from."""

import sqlite3
from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle, takewhile
from typing import NamedTuple

from benchmarks.people.person import Person
from benchmarks.people.screens import PASSWORD, TOKEN
from benchmarks.simulated import moves
from walkup_server.content.loader import built_in
from walkup_server.host.accounts.passwords import Passwords
from walkup_server.store.runs import RunSetup, ScoreBoard
from walkup_server.store.store import Store
from walkup_server.view.match import Match

FLOORS = range(12, 16)
_MODE, _DIFFICULTY, _SEEDS, _SAVE_EVERY = "full", "easy", "2345", 40


class Save(NamedTuple):
    seed: str
    state: bytes


def record() -> list[Save]:
    with ProcessPoolExecutor() as pool:
        saves = [save for found in pool.map(_saves_of, _SEEDS) for save in found]
    if not saves:
        raise RuntimeError("no bot got that far: choose other seeds")
    return saves


def _saves_of(seed: str) -> list[Save]:
    match = Match.begin(built_in(), seed, _MODE, _DIFFICULTY)
    seat, saves, due = match.run.seats[0], list[Save](), 0
    for number, _ in enumerate(takewhile(lambda _: seat.floor < FLOORS.stop, moves(match, "loud"))):
        if number >= due and seat.floor in FLOORS and not (seat.order or match.run.halted):
            saves.append(Save(seed, match.save()))
            due = number + _SAVE_EVERY
    return saves


async def store(db: sqlite3.Connection, people: Iterable[Person], saves: list[Save]) -> None:
    """Gives each person one of the saves as their open run."""
    tables, password = Store(db), await Passwords().hash(PASSWORD)
    pack = tables.packs.offer(built_in())
    with tables.transaction():
        for person, save in zip(people, cycle(saves[::2] + saves[1::2]), strict=False):
            secret = password if person.way == "ssh" else ""
            account = tables.accounts.claim(person.name, TOKEN, password=secret)
            setup = RunSetup(pack, save.seed, _MODE, _DIFFICULTY, ScoreBoard.SEEDED, "anyone")
            tables.journal(tables.runs.create(setup, account).id).save_checkpoint(save.state)
