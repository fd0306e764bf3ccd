"""The register of runs: who sits in each, how each ended, and the profiles that add up from it."""

import secrets
import sqlite3
import time
from collections.abc import Sequence
from typing import NamedTuple

from walkup_protocol.messages import Profile, RunInfo
from walkup_protocol.view import Summary
from walkup_server.game import RULES_VERSION
from walkup_server.store.accounts import Account
from walkup_server.store.database import transaction

_HISTORY = 20

# An open run's place comes from its journal, which is right even after a crash. Its seed stays
# here until it ends.
_INFO = """
    SELECT run.key, account.name, run.mode, run.difficulty,
        coalesce(last.floor, seat.floor), coalesce(last.turn, seat.turn), seat.rescued,
        run.outcome, seat.killed_by, iif(run.outcome = '', '', run.seed), run.digest
    FROM seat JOIN run ON run.id = seat.run JOIN account ON account.id = seat.account
    LEFT JOIN journal AS last ON run.outcome = '' AND last.run = run.id
        AND last.step = (SELECT max(step) FROM journal WHERE journal.run = run.id)
"""


class Setting(NamedTuple):
    """What a run begins from. `pack` is a digest, and `chosen` says that a player set the seed."""

    pack: str
    seed: str
    chosen: bool
    mode: str
    difficulty: str


class RunRecord(NamedTuple):
    id: int
    key: str
    """The id that clients know. It says nothing of how many runs there are."""
    rules: int
    setting: Setting
    players: tuple[Account, ...]
    """By seat."""


class Runs:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def create(self, setting: Setting, players: Sequence[Account]) -> RunRecord:
        key = secrets.token_hex(6)
        with transaction(self._db):
            (number,) = self._db.execute(
                "INSERT INTO run (key, rules, started, pack, seed, chosen, mode, difficulty) "
                "VALUES (?, ?, ?, ?, ?, ?, ?, ?) RETURNING id",
                [key, RULES_VERSION, time.time(), *setting],
            ).fetchall()[0]
            self._db.executemany(
                "INSERT INTO seat (run, number, account) VALUES (?, ?, ?)",
                [(number, seat, player.id) for seat, player in enumerate(players)],
            )
        return RunRecord(number, key, RULES_VERSION, setting, tuple(players))

    def find_open(self, key: str, player: Account) -> RunRecord | None:
        """An unfinished run, if this player has a seat in it."""
        row = self._db.execute(
            "SELECT id, rules, pack, seed, chosen, mode, difficulty FROM run "
            "WHERE key = ? AND outcome = '' AND id IN (SELECT run FROM seat WHERE account = ?)",
            [key, player.id],
        ).fetchone()
        if not row:
            return None
        seats = self._db.execute(
            "SELECT id, name, bot FROM seat JOIN account ON account.id = seat.account "
            "WHERE run = ? ORDER BY number",
            [row[0]],
        )
        players = tuple(Account(number, name, bool(bot)) for number, name, bot in seats)
        return RunRecord(row[0], key, row[1], Setting(*row[2:]), players)

    def end(self, run: RunRecord, outcome: str, digest: str, seats: Sequence[Summary]) -> None:
        """Profiles are sums over ended runs, so ending a run cannot count it twice."""
        with transaction(self._db):
            self._db.execute(
                "UPDATE run SET outcome = ?, digest = ?, ended = ? WHERE id = ?",
                [outcome, digest, time.time(), run.id],
            )
            self._db.executemany(
                "UPDATE seat SET floor = ?, turn = ?, rescued = ?, kills = ?, killed_by = ? "
                "WHERE run = ? AND number = ?",
                [
                    (one.floor, one.turns, one.rescued, one.kills, one.killed_by, run.id, seat)
                    for seat, one in enumerate(seats)
                ],
            )

    def saved(self, player: Account) -> tuple[RunInfo, ...]:
        """Newest first."""
        return self._list("seat.account = ? AND run.outcome = '' ORDER BY run.id DESC", player.id)

    def profile(self, player: Account) -> Profile:
        runs, wins, best_floor, rescued, kills = self._db.execute(
            "SELECT count(*), total(outcome = 'won'), coalesce(max(floor), 0), total(rescued), "
            "total(kills) FROM seat JOIN run ON run.id = seat.run "
            "WHERE account = ? AND outcome != ''",
            [player.id],
        ).fetchone()
        ended = "seat.account = ? AND run.outcome != '' ORDER BY run.ended DESC LIMIT ?"
        history = self._list(ended, player.id, _HISTORY)
        return Profile(runs, int(wins), best_floor, int(rescued), int(kills), history)

    def _list(self, condition: str, *values: int) -> tuple[RunInfo, ...]:
        rows = self._db.execute(f"{_INFO} WHERE {condition}", values)
        return tuple(RunInfo(*row) for row in rows)
