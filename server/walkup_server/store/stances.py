"""Whom a player has muted, blocked or invited, and what a party keeps of a leader who has left."""

import sqlite3
from typing import TypeAlias

from walkup_server.store.accounts import ACCOUNT, Account
from walkup_server.store.database import transaction

MUTE, BLOCK, INVITE = "mute", "block", "invite"

Held: TypeAlias = dict[Account, tuple[str, ...]]
"""The stances toward each account, the latest last."""

_LIFTS = {
    MUTE: (),
    BLOCK: (),
    INVITE: (),
    "unmute": (MUTE,),
    "unblock": (BLOCK,),
    "uninvite": (INVITE,),
    "clear": (MUTE, BLOCK, INVITE),
}


class Stances:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def in_run(self, run: int, leader: Account) -> Held:
        """Those of a run's leader, and of its leaders before. None holds toward the leader."""
        rows = self._db.execute(
            f"SELECT {ACCOUNT}, stance FROM ("
            "SELECT other, stance, 0 AS own, rowid AS at FROM run_stance WHERE run = ? UNION ALL "
            "SELECT other, stance, 1, rowid FROM stance WHERE account = ?"
            ") JOIN account ON account.id = other WHERE other != ? ORDER BY folded, own, at",
            [run, leader.id, leader.id],
        )
        held: Held = {}
        for row in rows:
            earlier = held.get(other := Account.from_row(row), ())
            held[other] = (*(one for one in earlier if one != row[-1]), row[-1])
        return held

    def change(self, run: int, leader: Account, other: Account, change: str) -> None:
        """Takes a stance in all of a leader's runs, or lifts it there and in this run."""
        with transaction(self._db):
            for stance in _LIFTS[change]:
                for table, column, owner in (
                    ("stance", "account", leader.id),
                    ("run_stance", "run", run),
                ):
                    self._db.execute(
                        f"DELETE FROM {table} WHERE {column} = ? AND other = ? AND stance = ?",
                        [owner, other.id, stance],
                    )
            if change in (MUTE, BLOCK, INVITE):
                self._db.execute(
                    "REPLACE INTO stance VALUES (?, ?, ?)", [leader.id, other.id, change]
                )

    def leave_to_run(self, run: int, leader: Account) -> None:
        """Has a run keep the stances of a leader who is leaving it."""
        self._db.execute(
            "REPLACE INTO run_stance "
            "SELECT ?, other, stance FROM stance WHERE account = ? ORDER BY rowid",
            [run, leader.id],
        )
