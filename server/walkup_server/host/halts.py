"""What is stored when a run ends or raises its Mayday, in the commit of the input that did it."""

import sqlite3

from walkup_server.store.codes import Calls, CallState
from walkup_server.store.runs import RunRecord, Runs
from walkup_server.view.match import Match


def record_halt(
    db: sqlite3.Connection, record: RunRecord, match: Match, call_seconds: float
) -> None:
    run = match.run
    if not run.outcome:
        Calls(db).raise_call(record.id, run.seats[0].floor, call_seconds)
        return
    if run.outcome == "rescued":
        Calls(db).close(record.setting.answers, CallState.ANSWERED, record.owner)
    Runs(db).end(record, run.outcome, run.digest(), match.summaries())
