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
from walkup_server.store.daily import Dailies
from walkup_server.store.database import transaction

PRIVATE = "invited"
ABANDONED = "abandoned"
RECALLED = "recalled"
RANKED_SINCE = 3
"""The first version of the rules whose runs rank with today's. Raising it takes a migration."""
OVERTIME = "coalesce(json_extract(run.heritage, '$.overtime'), 0)"


class ScoreBoard(StrEnum):
    PEOPLE = "people"
    PARTIES = "parties"
    SEEDED = "seeded"
    BOTS = "bots"
    UNRANKED = "unranked"


class JoinPolicy(StrEnum):
    INVITE = "invite"
    OPEN = "open"
    RESCUER = "rescuer"


class RunSetup(NamedTuple):
    """What a run begins from. `pack` is a digest."""

    pack: str
    seed: str
    mode: str
    difficulty: str
    board: str
    admit: str
    mayday: bool = False
    goal: int = 0
    answers: int | None = None
    """In a rescue, the captive's floor and run."""
    heritage: str = "{}"
    day: str = ""
    """For a daily run, the date in UTC."""
    practice: bool = False
    game: str = "tower"
    """The pack's name, which outlasts any edit to it."""


class RunRecord(NamedTuple):
    id: int
    key: str
    """The id that clients know. It says nothing of how many runs there are."""
    rules: int
    setup: RunSetup
    players: dict[int, Account]
    """Those who have a seat now, in its order. A bot's seat has no account."""
    former: dict[int, Account]
    outcome: str
    door: str
    countdown: int

    @property
    def has_old_rules(self) -> bool:
        return self.rules < RANKED_SINCE

    @property
    def leader(self) -> int:
        return next(iter(self.players))

    @property
    def owner(self) -> Account:
        return self.players[self.leader]

    @property
    def names(self) -> dict[int, str]:
        """By seat, of all who ever had one."""
        return {seat: one.name for seat, one in (self.former | self.players).items()}

    def seat_of(self, account: Account | None) -> int | None:
        return next((seat for seat, one in self.players.items() if one == account), None)


_SETUP_COLUMNS = ", ".join(RunSetup._fields)
_ADD_TO_CAREERS = f"""
    INSERT INTO career SELECT account, 1, outcome = 'won', iif(goal, 0, floor), rescued, kills
    FROM seat JOIN run ON run.id = seat.run WHERE run = ? AND NOT (gone OR practice)
        AND turn > 0 AND outcome != '{RECALLED}'
    ON CONFLICT (account) DO UPDATE SET runs = runs + 1, wins = wins + excluded.wins,
        best_floor = max(best_floor, excluded.best_floor), rescued = rescued + excluded.rescued,
        kills = kills + excluded.kills
"""
_ADD_TO_WINS = f"""
    INSERT OR IGNORE INTO win SELECT account, game, mode, difficulty, {OVERTIME}
    FROM seat JOIN run ON run.id = seat.run WHERE run = ? AND NOT (gone OR practice)
        AND turn > 0 AND outcome = 'won'
"""


def _figures(seat: Summary) -> tuple[int | str, ...]:
    return seat.floor, seat.turns, seat.rescued, seat.kills, seat.killed_by, seat.build


class Runs:
    def __init__(self, db: sqlite3.Connection, dailies: Dailies) -> None:
        self._db, self._dailies = db, dailies

    def create(self, setup: RunSetup, player: Account) -> RunRecord:
        with transaction(self._db):
            (number,) = self._db.execute(
                f"INSERT INTO run (key, rules, started, {_SETUP_COLUMNS}) "
                f"VALUES (?, ?, ?{', ?' * len(setup)}) RETURNING id",
                [secrets.token_hex(6), RULES_VERSION, time.time(), *setup],
            ).fetchall()[0]
            self._db.execute(
                "INSERT INTO seat (run, number, account) VALUES (?, 0, ?)", [number, player.id]
            )
            if setup.day:
                self._dailies.note_try(player, setup.day, setup.game)
        record = self.get(number)
        assert record, "it has just been made"
        return record

    def get(self, number: int) -> RunRecord | None:
        query = (
            f"SELECT key, rules, outcome, door, countdown, {_SETUP_COLUMNS} FROM run WHERE id = ?"
        )
        row = self._db.execute(query, [number]).fetchone()
        seats = self._db.execute(
            f"SELECT number, gone, {ACCOUNT} FROM seat JOIN account ON account.id = seat.account "
            "WHERE run = ? ORDER BY number",
            [number],
        ).fetchall()
        players, former = (
            {one[0]: Account.from_row(one[2:]) for one in seats if one[1] == gone}
            for gone in (0, 1)
        )
        if not players:
            return None
        return RunRecord(number, row[0], row[1], RunSetup(*row[5:]), players, former, *row[2:5])

    def by_key(self, key: str) -> RunRecord | None:
        row = self._db.execute("SELECT id FROM run WHERE key = ?", [key]).fetchone()
        return self.get(row[0]) if row else None

    def unfinished(self) -> list[int]:
        """The ids of the open runs, the newest first."""
        rows = self._db.execute("SELECT id FROM run WHERE outcome = '' ORDER BY id DESC")
        return [number for (number,) in rows]

    def left_before(self, when: float, only: int | None = None) -> list[int]:
        """The ids of the open runs whose last snapshot is older, of all runs or of one."""
        rows = self._db.execute(
            "SELECT id FROM run CROSS JOIN snapshot ON snapshot.run = id "
            f"WHERE outcome = '' AND saved < ? AND {'? ISNULL' if only is None else 'id = ?'}",
            [when, only],
        )
        return [number for (number,) in rows]

    def last_ended(self) -> RunRecord | None:
        row = self._db.execute("SELECT id FROM run WHERE ended ORDER BY ended DESC").fetchone()
        return self.get(row[0]) if row else None

    def find(self, key: str, player: Account) -> RunRecord | None:
        """A run in which this player has a seat."""
        record = self.by_key(key)
        return record if record and record.seat_of(player) is not None else None

    def add_seat(self, run: RunRecord, number: int, player: Account, *, bot: bool) -> None:
        self._db.execute(
            "INSERT INTO seat (run, number, account) VALUES (?, ?, ?)", [run.id, number, player.id]
        )
        query = "UPDATE run SET board = ? WHERE id = ? AND (board = ? OR ?)"
        board = ScoreBoard.UNRANKED if player.throwaway else ScoreBoard.PARTIES
        self._db.execute(query, [board, run.id, ScoreBoard.PEOPLE, player.throwaway])
        if bot:
            self.rank_with_bots(run)
        if run.setup.day:
            self._dailies.note_try(player, run.setup.day, run.setup.game)

    def vacate(self, run: RunRecord, number: int) -> None:
        self._db.execute("UPDATE seat SET gone = 1 WHERE run = ? AND number = ?", [run.id, number])
        self._dailies.tries_changed()

    def note_rollback(self, run: RunRecord, turns: Sequence[int]) -> None:
        """Keep the turn that each seat has gone back to, until its player is told."""
        self._db.executemany(
            "UPDATE seat SET rolled_back_to = ? WHERE run = ? AND number = ?",
            [(turn, run.id, seat) for seat, turn in enumerate(turns)],
        )

    def take_rollback(self, run: RunRecord, seat: int) -> int | None:
        """The turn that a seat has gone back to. It is given once."""
        where, values = "WHERE run = ? AND number = ? AND rolled_back_to NOTNULL", [run.id, seat]
        row = self._db.execute(f"SELECT rolled_back_to FROM seat {where}", values).fetchone()
        if row is None:
            return None
        self._db.execute(f"UPDATE seat SET rolled_back_to = NULL {where}", values)
        return int(row[0])

    def take_restored(self, run: RunRecord, seat: int) -> bool:
        """Whether a seat has come out of a backup since its player was here. It is given once."""
        where, values = "WHERE run = ? AND number = ? AND restored", [run.id, seat]
        if not self._db.execute(f"SELECT 1 FROM seat {where}", values).fetchone():
            return False
        self._db.execute(f"UPDATE seat SET restored = 0 {where}", values)
        return True

    def set_party_options(self, run: RunRecord, door: str, countdown: int) -> None:
        self._db.execute(
            "UPDATE run SET door = ?, countdown = ? WHERE id = ?", [door, countdown, run.id]
        )

    def end(self, run: RunRecord, outcome: str, digest: str, seats: Sequence[Summary]) -> None:
        """Record an ending with its scores and totals. A run that has ended is left as it is."""
        with transaction(self._db):
            if not self._db.execute(
                "UPDATE run SET outcome = ?, digest = ?, ended = ? WHERE id = ? AND outcome = ''",
                [outcome, digest, now := time.time(), run.id],
            ).rowcount:
                return
            self._dailies.tries_changed()
            self._db.execute("UPDATE seat SET finished = ? WHERE run = ?", [now, run.id])
            self._db.execute(
                "UPDATE mayday SET state = 'given_up' WHERE run = ? AND state = 'open'", [run.id]
            )
            self._db.executemany(
                "UPDATE seat SET floor = ?, turn = ?, rescued = ?, kills = ?, killed_by = ?, "
                "build = ? WHERE run = ? AND number = ?",
                [(*_figures(one), run.id, seat) for seat, one in enumerate(seats)],
            )
            self._db.executemany(
                "INSERT OR IGNORE INTO met "
                "SELECT account, ? FROM seat WHERE run = ? AND number = ? AND turn > 0",
                [(word, run.id, seat) for seat, one in enumerate(seats) for word in one.met],
            )
            self._db.execute(_ADD_TO_CAREERS, [run.id])
            self._db.execute(_ADD_TO_WINS, [run.id])
            self._db.execute(
                "INSERT INTO score SELECT id, board, mode, difficulty, outcome = 'won', "
                f"sum(rescued), max(floor), max(turn), ended, game, {OVERTIME}, rules < ? "
                "FROM run JOIN seat ON seat.run = id "
                "WHERE id = ? AND outcome != ? AND board != ? AND admit != ? GROUP BY id",
                [RANKED_SINCE, run.id, ABANDONED, ScoreBoard.UNRANKED, PRIVATE],
            )

    def delete(self, run: RunRecord) -> None:
        self._db.execute("DELETE FROM run WHERE id = ?", [run.id])

    def unrank(self, key: str) -> bool:
        """Take a run off the score tables. Its player's own history keeps it."""
        query = "DELETE FROM score WHERE run IN (SELECT id FROM run WHERE key = ?)"
        return self._db.execute(query, [key]).rowcount > 0

    def set_admission(self, run: RunRecord, admit: str) -> None:
        self._db.execute("UPDATE run SET admit = ? WHERE id = ?", [admit, run.id])

    def rank_with_bots(self, run: RunRecord) -> None:
        query = "UPDATE run SET board = ? WHERE id = ? AND board != ?"
        self._db.execute(query, [ScoreBoard.BOTS, run.id, ScoreBoard.UNRANKED])
