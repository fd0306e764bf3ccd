"""Lists of runs: a player's own, the score tables, and the latest endings."""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from walkup_protocol.listings import Profile, RunInfo, ScoreTable, table_suffix
from walkup_server.store.accounts import Account
from walkup_server.store.runs import OVERTIME, RANKED_SINCE, ScoreBoard

_HISTORY, _RANKED = 20, 10

# An open run's place comes from its journal, which is right even after a crash. A seed stays here
# while any run or day that uses it is open.
_INFO = f"""
    SELECT run.key, account.name, run.mode, run.difficulty,
        coalesce(last.floor, {{figures}}.floor), coalesce(last.turn, {{figures}}.turn),
        {{figures}}.rescued, run.outcome, seat.killed_by,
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
        run.game, coalesce(json_extract(run.heritage, '$.kit'), ''), CAST(run.started AS INTEGER),
        iif(run.goal, 'rescue', iif(run.day != '', 'daily', '')),
        coalesce((
            SELECT iif(
                EXISTS (SELECT 1 FROM run AS aid WHERE aid.answers = run.id AND aid.outcome = ''),
                'coming', 'waiting'
            ) FROM mayday WHERE mayday.run = run.id AND state = 'open'
        ), ''),
        iif(EXISTS (SELECT 1 FROM recording WHERE recording.run = run.id), '', 'cleared'),
        seat.build, {OVERTIME}, run.rules < {RANKED_SINCE}
    FROM {{source}} JOIN account ON account.id = seat.account
    LEFT JOIN journal AS last ON run.outcome = '' AND last.run = run.id
        AND last.step = (SELECT max(step) FROM journal WHERE journal.run = run.id)
"""
_SEATED = _INFO.format(figures="seat", source="seat JOIN run ON run.id = seat.run")
_OWN = f"{_SEATED} WHERE seat.account = ? AND NOT seat.gone"
_ENDED = f"finished NOTNULL AND NOT practice ORDER BY finished DESC LIMIT {_HISTORY}"
_LEADER = (
    "CROSS JOIN seat ON seat.run = run.id AND "
    "seat.number = (SELECT min(number) FROM seat WHERE seat.run = run.id AND NOT gone)"
)
_SCORED = _INFO.format(
    figures="score", source=f"score CROSS JOIN run ON run.id = score.run {_LEADER}"
)
_TODAYS = (
    _INFO.format(figures="score", source=f"run CROSS JOIN score ON score.run = run.id {_LEADER}")
    + " WHERE run.day != '' AND run.day = date()"
)


class Contest(NamedTuple):
    """What a table ranks. Its fields are the first columns of the index of scores."""

    game: str
    board: str
    mode: str
    difficulty: str
    overtime: int = 0
    old_rules: int = 0


class Win(NamedTuple):
    """A sort of run that an account has won, once or more."""

    game: str
    mode: str
    difficulty: str
    overtime: int


_COLUMNS = Contest._fields
_BEFORE_ANY = Contest("", "", "", "", -1, -1)
_CONTEST = " AND ".join(f"score.{column} = ?" for column in _COLUMNS)


class Listings:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def saved(self, player: Account) -> tuple[RunInfo, ...]:
        """A player's open runs, the newest first."""
        return self._list(f"{_OWN} AND finished ISNULL ORDER BY seat.run DESC", player.id)

    def one(self, run: int) -> RunInfo:
        return self._list(
            f"{_SEATED} WHERE run.id = ? AND NOT seat.gone ORDER BY seat.number", run
        )[0]

    def shown(self, player: Account) -> tuple[RunInfo, ...]:
        """Their latest endings, of the runs that anybody could watch."""
        return self._list(f"{_OWN} AND admit = 'anyone' AND {_ENDED}", player.id)

    def profile(self, player: Account) -> Profile:
        query = "SELECT runs, wins, best_floor, rescued, kills FROM career WHERE account = ?"
        runs, wins, floor, rescued, kills = (
            self._db.execute(query, [player.id]).fetchone() or [0] * 5
        )
        history = self._list(f"{_OWN} AND {_ENDED}", player.id)
        answered, saved = self._db.execute(
            "SELECT (SELECT count(*) FROM mayday WHERE rescuer = ?1), (SELECT count(*) FROM mayday "
            "CROSS JOIN seat USING (run) WHERE account = ?1 AND number = 0 AND state = 'answered')",
            [player.id],
        ).fetchone()
        met = self._db.execute("SELECT word FROM met WHERE account = ?", [player.id])
        words = tuple(word for (word,) in met)
        return Profile(runs, wins, floor, rescued, kills, history, answered, saved, words)

    def wins(self, player: Account) -> list[Win]:
        query = "SELECT game, mode, difficulty, overtime FROM win WHERE account = ?"
        return [Win(*row) for row in self._db.execute(query, [player.id])]

    def tables(self) -> tuple[ScoreTable, ...]:
        return tuple(table for table in map(self.table, self.contests()) if table.runs)

    def contests(self) -> list[Contest]:
        """All that have a score. Each is one step along the index, however many it has."""
        found, boards = self._contests_under(()), list(ScoreBoard)
        return sorted(found, key=lambda one: (one.old_rules, boards.index(ScoreBoard(one.board))))

    def table(self, contest: Contest) -> ScoreTable:
        """A contest's best runs. For a daily mode they are today's, and no others are read."""
        (daily,) = self._db.execute(
            f"SELECT EXISTS (SELECT 1 FROM run WHERE day != '' AND id = "
            f"(SELECT run FROM score WHERE {_CONTEST} LIMIT 1))",
            contest,
        ).fetchone()
        scored = _TODAYS if daily else f"{_SCORED} WHERE run.day IN ('', date())"
        runs = self._list(
            f"{scored} AND {_CONTEST} ORDER BY won DESC, score.rescued DESC, score.floor DESC, "
            f"score.turn, score.run LIMIT {_RANKED}",
            *contest,
        )
        overtime, old_rules = contest.overtime, bool(contest.old_rules)
        mode = contest.mode + table_suffix(overtime, old_rules=old_rules)
        return ScoreTable(
            contest.board, mode, contest.difficulty, runs, contest.game, overtime, old_rules
        )

    def _contests_under(self, known: tuple[Any, ...]) -> Iterator[Contest]:
        if len(known) == len(_COLUMNS):
            yield Contest(*known)
            return
        column, last = _COLUMNS[len(known)], _BEFORE_ANY[len(known)]
        fixed = "".join(f"{one} = ? AND " for one in _COLUMNS[: len(known)])
        query = f"SELECT min({column}) FROM score WHERE {fixed}{column} > ?"
        while (last := self._db.execute(query, [*known, last]).fetchone()[0]) is not None:
            yield from self._contests_under((*known, last))

    def endings(self) -> tuple[RunInfo, ...]:
        return self._list(f"{_SCORED} ORDER BY score.ended DESC LIMIT {_RANKED}")

    def _list(self, query: str, *values: int | str) -> tuple[RunInfo, ...]:
        return tuple(map(_info, self._db.execute(query, values)))


def _info(row: Sequence[Any]) -> RunInfo:
    *head, members, pack, kit, started, kind, mayday, closed, build, overtime, old_rules = row
    names = tuple(json.loads(members))
    return replace(
        RunInfo(*head),
        party=names if names[1:] else (),
        pack=pack,
        kit=kit,
        started=started,
        kind=kind,
        mayday=mayday,
        closed=closed,
        build=build,
        overtime=overtime,
        old_rules=bool(old_rules),
    )
