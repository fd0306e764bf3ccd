"""Which recordings go first when they are over their size: those that matter least."""

import heapq
import sqlite3
from collections import Counter
from enum import IntEnum

from walkup_server.store.database import transaction
from walkup_server.store.listings import Listings
from walkup_server.store.runs import ABANDONED, RECALLED
from walkup_shared.steps import Work

_PAGE = 100
_SHARES = 10
"""An account's recordings beyond this fraction of the whole go before other accounts'."""
_NEWEST_FIRST = f"""
    SELECT run.id, run.key, size, outcome, practice,
        (SELECT max(turn) FROM seat WHERE seat.run = run.id),
        (SELECT account FROM seat WHERE seat.run = run.id ORDER BY number LIMIT 1)
    FROM recording CROSS JOIN run ON run.id = recording.run
    WHERE recording.run < ? AND +size > 0 ORDER BY recording.run DESC LIMIT {_PAGE}
"""


class _Worth(IntEnum):
    EMPTY = 0
    UNFINISHED = 1
    FINISHED = 2
    WON = 3
    ON_A_TABLE = 4


def trim_in_steps(db: sqlite3.Connection, most: int) -> Work[None]:
    """Delete recordings, with their snapshots, down to `most` bytes. Their scores stay."""
    excess = db.execute("SELECT total(size) FROM recording").fetchone()[0] - most
    if excess <= 0:
        return
    queue = yield from _queue_in_steps(db, most)
    while excess > 0 and queue:
        *_, run, size = heapq.heappop(queue)
        excess -= size
        with transaction(db):
            db.execute("DELETE FROM recording WHERE run = ?", [run])
            db.execute("DELETE FROM snapshot WHERE run = ?", [run])
        yield


def _queue_in_steps(db: sqlite3.Connection, most: int) -> Work[list[tuple[int, int, int, int]]]:
    """A heap of each recording's worth, its order within that worth, its run and its size."""
    listings, places = Listings(db), dict[str, int]()
    for contest in listings.contests():
        places |= {run.id: place for place, run in enumerate(listings.table(contest).runs)}
        yield
    queue, held, last = list[tuple[int, int, int, int]](), Counter[tuple[int, int]](), 2**63 - 1
    while rows := db.execute(_NEWEST_FIRST, [last]).fetchall():
        for run, key, size, outcome, practice, turns, account in rows:
            if key in places:
                worth, order = _Worth.ON_A_TABLE, -places[key]
            else:
                worth = _worth(outcome, practice=practice, turns=turns)
                order = 0 if held[worth, account] > most / _SHARES else 1
                held[worth, account] += size
            heapq.heappush(queue, (worth, order, run, size))
        last = rows[-1][0]
        yield
    return queue


def _worth(outcome: str, *, practice: bool, turns: int | None) -> _Worth:
    if not turns:
        return _Worth.EMPTY
    if practice or outcome in (ABANDONED, RECALLED):
        return _Worth.UNFINISHED
    return _Worth.WON if outcome == "won" else _Worth.FINISHED
