"""Lists of runs: a player's own, the score tables, and the latest endings."""

import json
import sqlite3

from msgspec.structs import replace

from walkup_protocol.listings import Profile, RunInfo, ScoreTable
from walkup_server.store.accounts import Account
from walkup_server.store.runs import Board

_HISTORY, _RANKED = 20, 10

# An open run's place comes from its journal, which is right even after a crash. A seed stays here
# while any run or day that uses it is open.
_INFO = """
    SELECT run.key, account.name, run.mode, run.difficulty,
        coalesce(last.floor, {figures}.floor), coalesce(last.turn, {figures}.turn),
        {figures}.rescued, run.outcome, seat.killed_by,
        iif(run.day >= date() OR EXISTS (
            SELECT 1 FROM run AS open WHERE open.outcome = ''
            AND (open.id = run.id OR open.id = run.answers OR open.answers = run.id
                OR (open.day = run.day AND open.day != ''))
        ), '', run.seed),
        run.digest, run.board,
        coalesce((
            SELECT name FROM mayday JOIN account AS hero ON hero.id = rescuer
            WHERE mayday.run = run.id
        ), ''),
        (
            SELECT json_group_array(name) FROM seat AS other
            JOIN account AS mate ON mate.id = other.account
            WHERE other.run = run.id AND NOT other.gone
        ),
        run.game
    FROM {source} JOIN account ON account.id = seat.account
    LEFT JOIN journal AS last ON run.outcome = '' AND last.run = run.id
        AND last.step = (SELECT max(step) FROM journal WHERE journal.run = run.id)
"""
_SEATED = _INFO.format(figures="seat", source="seat JOIN run ON run.id = seat.run")
_OWN = f"{_SEATED} WHERE seat.account = ? AND NOT seat.gone"
_ENDED = f"outcome != '' AND NOT practice ORDER BY ended DESC LIMIT {_HISTORY}"
_SCORED = _INFO.format(
    figures="score",
    source="score CROSS JOIN run ON run.id = score.run CROSS JOIN seat ON seat.run = run.id AND "
    "seat.number = (SELECT min(number) FROM seat WHERE seat.run = run.id AND NOT gone)",
)


class Listings:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def saved(self, player: Account) -> tuple[RunInfo, ...]:
        """Newest first."""
        return self._list(f"{_OWN} AND run.outcome = '' ORDER BY run.id DESC", player.id)

    def one(self, run: int) -> RunInfo:
        return self._list(
            f"{_SEATED} WHERE run.id = ? AND NOT seat.gone ORDER BY seat.number", run
        )[0]

    def shown(self, player: Account) -> tuple[RunInfo, ...]:
        """Their latest endings, of the runs that anybody could watch."""
        return self._list(f"{_OWN} AND admit = 'anyone' AND {_ENDED}", player.id)

    def profile(self, player: Account) -> Profile:
        runs, wins, best_floor, rescued, kills = self._db.execute(
            "SELECT count(*), total(outcome = 'won'), coalesce(max(iif(goal, 0, floor)), 0), "
            "total(rescued), total(kills) FROM seat JOIN run ON run.id = seat.run "
            "WHERE account = ? AND outcome != '' AND NOT (gone OR practice)",
            [player.id],
        ).fetchone()
        history = self._list(f"{_OWN} AND {_ENDED}", player.id)
        answered, saved = self._db.execute(
            "SELECT (SELECT count(*) FROM mayday WHERE rescuer = ?1), (SELECT count(*) FROM seat "
            "JOIN mayday USING (run) WHERE account = ?1 AND number = 0 AND state = 'answered')",
            [player.id],
        ).fetchone()
        met = self._db.execute("SELECT word FROM met WHERE account = ?", [player.id])
        return Profile(
            runs,
            int(wins),
            best_floor,
            int(rescued),
            int(kills),
            history,
            answered,
            saved,
            tuple(word for (word,) in met),
        )

    def tables(self) -> tuple[ScoreTable, ...]:
        query = "SELECT DISTINCT game, board, mode, difficulty FROM score"
        kinds = sorted(self._db.execute(query), key=lambda one: list(Board).index(one[1]))
        ranking = (
            f"{_SCORED} WHERE (score.game, score.board, score.mode, score.difficulty) = "
            "(?, ?, ?, ?) AND run.day IN ('', date()) ORDER BY won "
            f"DESC, score.rescued DESC, score.floor DESC, score.turn, score.run LIMIT {_RANKED}"
        )
        tables = (
            ScoreTable(board, mode, level, self._list(ranking, game, board, mode, level), game)
            for game, board, mode, level in kinds
        )
        return tuple(table for table in tables if table.runs)

    def endings(self) -> tuple[RunInfo, ...]:
        return self._list(f"{_SCORED} ORDER BY score.ended DESC LIMIT {_RANKED}")

    def _list(self, query: str, *values: int | str) -> tuple[RunInfo, ...]:
        rows = [(row, tuple(json.loads(row[-2]))) for row in self._db.execute(query, values)]
        return tuple(
            replace(RunInfo(*row[:-2]), party=names if names[1:] else (), pack=row[-1])
            for row, names in rows
        )
