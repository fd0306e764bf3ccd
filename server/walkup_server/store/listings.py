"""Lists of runs: a player's own, the score tables, and the latest endings."""

import sqlite3

from walkup_protocol.listings import Profile, RunInfo, ScoreTable
from walkup_server.store.accounts import Account
from walkup_server.store.runs import Board

_HISTORY, _RANKED = 20, 10

# An open run's place comes from its journal, which is right even after a crash. Its seed stays
# here until it ends.
_INFO = """
    SELECT run.key, account.name, run.mode, run.difficulty,
        coalesce(last.floor, seat.floor), coalesce(last.turn, seat.turn), seat.rescued,
        run.outcome, seat.killed_by, iif(run.outcome = '', '', run.seed), run.digest, run.board
    FROM {source} JOIN account ON account.id = seat.account
    LEFT JOIN journal AS last ON run.outcome = '' AND last.run = run.id
        AND last.step = (SELECT max(step) FROM journal WHERE journal.run = run.id)
"""
_OWN = _INFO.format(source="seat JOIN run ON run.id = seat.run") + "WHERE seat.account = ?"
_SCORED = _INFO.format(
    source="score CROSS JOIN run ON run.id = score.run "
    "CROSS JOIN seat ON seat.run = run.id AND seat.number = 0"
)


class Listings:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def saved(self, player: Account) -> tuple[RunInfo, ...]:
        """Newest first."""
        return self._list(f"{_OWN} AND run.outcome = '' ORDER BY run.id DESC", player.id)

    def profile(self, player: Account) -> Profile:
        runs, wins, best_floor, rescued, kills = self._db.execute(
            "SELECT count(*), total(outcome = 'won'), coalesce(max(floor), 0), total(rescued), "
            "total(kills) FROM seat JOIN run ON run.id = seat.run "
            "WHERE account = ? AND outcome != ''",
            [player.id],
        ).fetchone()
        ended = f"{_OWN} AND run.outcome != '' ORDER BY run.ended DESC LIMIT {_HISTORY}"
        history = self._list(ended, player.id)
        return Profile(runs, int(wins), best_floor, int(rescued), int(kills), history)

    def tables(self) -> tuple[ScoreTable, ...]:
        kinds = self._db.execute("SELECT DISTINCT board, mode, difficulty FROM score").fetchall()
        ranking = (
            f"{_SCORED} WHERE (score.board, score.mode, score.difficulty) = (?, ?, ?) ORDER BY won "
            f"DESC, score.rescued DESC, score.floor DESC, score.turn, score.run LIMIT {_RANKED}"
        )
        return tuple(
            ScoreTable(board, mode, difficulty, self._list(ranking, board, mode, difficulty))
            for first in Board
            for board, mode, difficulty in kinds
            if board == first
        )

    def endings(self) -> tuple[RunInfo, ...]:
        return self._list(f"{_SCORED} ORDER BY score.ended DESC LIMIT {_RANKED}")

    def _list(self, query: str, *values: int | str) -> tuple[RunInfo, ...]:
        return tuple(RunInfo(*row) for row in self._db.execute(query, values))
