"""The register of runs: who sits in each, and how each ended."""

import secrets
import sqlite3
import time
from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from walkup_protocol.view import Summary
from walkup_server.game import RULES_VERSION
from walkup_server.store.accounts import ACCOUNT, Account
from walkup_server.store.database import transaction

PRIVATE = "invited"
ABANDONED = "abandoned"


class Board(StrEnum):
    PEOPLE = "people"
    SEEDED = "seeded"
    BOTS = "bots"
    UNRANKED = "unranked"


class Setting(NamedTuple):
    """What a run begins from. `pack` is a digest."""

    pack: str
    seed: str
    mode: str
    difficulty: str
    board: str
    admit: str


class RunRecord(NamedTuple):
    id: int
    key: str
    """The id that clients know. It says nothing of how many runs there are."""
    rules: int
    setting: Setting
    players: tuple[Account, ...]
    """By seat."""
    outcome: str = ""


class Runs:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def create(self, setting: Setting, players: Sequence[Account]) -> RunRecord:
        key = secrets.token_hex(6)
        with transaction(self._db):
            (number,) = self._db.execute(
                "INSERT INTO run (key, rules, started, pack, seed, mode, difficulty, board, admit) "
                "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id",
                [key, RULES_VERSION, time.time(), *setting],
            ).fetchall()[0]
            self._db.executemany(
                "INSERT INTO seat (run, number, account) VALUES (?, ?, ?)",
                [(number, seat, player.id) for seat, player in enumerate(players)],
            )
        return RunRecord(number, key, RULES_VERSION, setting, tuple(players))

    def find(self, key: str, player: Account) -> RunRecord | None:
        """A run in which this player has a seat."""
        row = self._db.execute(
            "SELECT id, rules, outcome, pack, seed, mode, difficulty, board, admit FROM run "
            "WHERE key = ? AND id IN (SELECT run FROM seat WHERE account = ?)",
            [key, player.id],
        ).fetchone()
        if not row:
            return None
        seats = self._db.execute(
            f"SELECT {ACCOUNT} FROM seat JOIN account ON account.id = seat.account "
            "WHERE run = ? ORDER BY number",
            [row[0]],
        )
        players = tuple(map(Account.from_row, seats))
        return RunRecord(row[0], key, row[1], Setting(*row[3:]), players, row[2])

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
            self._db.execute(
                "INSERT INTO score SELECT id, board, mode, difficulty, outcome = 'won', "
                "sum(rescued), max(floor), max(turn), ended FROM run JOIN seat ON seat.run = id "
                "WHERE id = ? AND outcome != ? AND board != ? AND admit != ? GROUP BY id",
                [run.id, ABANDONED, Board.UNRANKED, PRIVATE],
            )

    def unrank(self, key: str) -> bool:
        """Take a run off the score tables. Its player's own history keeps it."""
        query = "DELETE FROM score WHERE run IN (SELECT id FROM run WHERE key = ?)"
        return self._db.execute(query, [key]).rowcount > 0

    def set_admission(self, run: RunRecord, admit: str) -> None:
        self._db.execute("UPDATE run SET admit = ? WHERE id = ?", [admit, run.id])

    def rank_with_bots(self, run: RunRecord) -> None:
        query = "UPDATE run SET board = ? WHERE id = ? AND board != ?"
        self._db.execute(query, [Board.BOTS, run.id, Board.UNRANKED])
