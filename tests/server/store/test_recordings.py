"""Keeping recordings within their size."""

from contextlib import closing

from tests.support.saves import finish
from walkup_server.store.accounts import Accounts
from walkup_server.store.database import in_memory
from walkup_server.store.recordings import Recordings


def test_recordings_are_trimmed_one_at_a_time():
    with closing(in_memory()) as db:
        finish(db, Accounts(db).claim("ada", "token"), 10)
        query = "SELECT min(run) FROM recording"
        assert [db.execute(query).fetchone()[0] for _ in Recordings(db).trim_in_steps(750)] == [
            2,
            3,
            4,
        ]
