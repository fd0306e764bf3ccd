"""The day's tower: its seed, which cannot be known beforehand, and each account's one blind try."""

import hmac
import secrets
import sqlite3
import time

from walkup_server.store.accounts import Account

_TRIES = (
    "FROM run CROSS JOIN seat ON run.id = seat.run "
    "WHERE day != '' AND day = ? AND game = ? AND account = ?"
)


def today() -> str:
    return time.strftime("%Y-%m-%d", time.gmtime())


class Dailies:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self._finished: dict[tuple[str, str, int], bool] = {}
        self._tried: dict[tuple[str, str, int], bool] = {}
        self._ranked: dict[int, bool] = {}

    def seed(self, day: str, *, for_programs: bool = False) -> str:
        """Bots and test accounts have a tower of their own, so they show nobody the real one."""
        query = "SELECT value FROM setting WHERE name = 'daily_secret'"
        if not (row := self._db.execute(query).fetchone()):
            row = [secrets.token_hex(32)]
            self._db.execute("INSERT INTO setting VALUES ('daily_secret', ?)", row)
        subject = f"{day} programs" if for_programs else day
        return hmac.new(row[0].encode(), subject.encode(), "sha256").hexdigest()[:32]

    def tried_today(self, account: Account) -> tuple[str, ...]:
        """The games in whose daily tower the account has had a seat."""
        rows = self._db.execute(
            "SELECT DISTINCT game FROM run CROSS JOIN seat ON run.id = seat.run "
            "WHERE day != '' AND day = ? AND account = ? ORDER BY game",
            [today(), account.id],
        )
        return tuple(game for (game,) in rows)

    def has_finished(self, account: Account, day: str, game: str) -> bool:
        """Whether the account's try is behind it, so that seeing the tower can gain it nothing."""
        key = day, game, account.id
        if key not in self._finished:
            tries, at_stake = self._db.execute(
                f"SELECT count(*), sum(outcome = '' AND board != 'unranked' AND NOT gone) {_TRIES}",
                key,
            ).fetchone()
            self._finished[key] = bool(tries) and not at_stake
        return self._finished[key]

    def has_tried(self, account: Account, day: str, game: str) -> bool:
        """Whether another seat in that day's tower would be the account's second."""
        key = day, game, account.id
        if key not in self._tried:
            self._tried[key] = bool(self._db.execute(f"SELECT 1 {_TRIES}", key).fetchone())
        return self._tried[key]

    def is_ranked(self, run: int) -> bool:
        """Whether a daily run still ranks. A try elsewhere can change that under its record."""
        if run not in self._ranked:
            query = "SELECT 1 FROM run WHERE id = ? AND board != 'unranked'"
            self._ranked[run] = bool(self._db.execute(query, [run]).fetchone())
        return self._ranked[run]

    def note_try(self, account: Account, day: str, game: str) -> None:
        """Call once an account has taken a seat. A second try unranks all that it has open."""
        key = day, game, account.id
        if self._db.execute(f"SELECT count(*) {_TRIES}", key).fetchone()[0] > 1:
            self._db.execute(
                f"UPDATE run SET board = 'unranked' WHERE outcome = '' "
                f"AND id IN (SELECT run.id {_TRIES} AND NOT gone)",
                key,
            )
        self.tries_changed()

    def tries_changed(self) -> None:
        self._finished.clear()
        self._tried.clear()
        self._ranked.clear()
