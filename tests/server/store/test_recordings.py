"""Keeping recordings within their size, and what an ended run earns."""

from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.saves import end_run, finish
from walkup_server.store.accounts import Accounts
from walkup_server.store.database import in_memory
from walkup_server.store.listings import Listings
from walkup_server.store.recordings import Recordings
from walkup_shared.steps import run_to_end

BY_WORTH = [
    {"outcome": "abandoned", "turns": 0},
    {"outcome": "abandoned"},
    {"outcome": "died", "board": "unranked"},
    {"outcome": "won", "board": "unranked"},
    {"outcome": "died"},
]


def kept(db):
    return [run for (run,) in db.execute("SELECT run FROM recording ORDER BY run")]


def test_recordings_are_trimmed_one_at_a_time():
    with closing(in_memory()) as db:
        ada = Accounts(db).claim("ada", "token")
        for _ in range(10):
            end_run(db, ada, "died", board="unranked")
        oldest = [kept(db)[0] for _ in Recordings(db).trim_in_steps(750)]
        assert [one for one in oldest if one > 1] == [2, 3, 4]


@given(st.lists(st.sampled_from(range(len(BY_WORTH))), max_size=10), st.integers(0, 10))
def test_what_matters_most_is_kept_whatever_its_age(worths, room):
    with closing(in_memory()) as db:
        ada = Accounts(db).claim("ada", "token")
        runs = {end_run(db, ada, **BY_WORTH[worth]).id: worth for worth in worths}
        run_to_end(Recordings(db).trim_in_steps(100 * room))
        assert (
            sorted((runs[run] for run in kept(db)), reverse=True)
            == (sorted(worths, reverse=True)[:room])
        )


def test_the_top_of_a_table_is_the_last_to_go():
    with closing(in_memory()) as db:
        finish(db, Accounts(db).claim("ada", "token"), 250)
        run_to_end(Recordings(db).trim_in_steps(100))
        assert kept(db) == [1]


def test_one_accounts_many_runs_push_out_its_own():
    with closing(in_memory()) as db:
        ada, eve = (Accounts(db).claim(name, "token") for name in ("ada", "eve"))
        for account in [ada, *[eve] * 50]:
            end_run(db, account, "died", board="unranked")
        run_to_end(Recordings(db).trim_in_steps(1000))
        assert kept(db) == [1, *range(43, 52)]


@pytest.mark.parametrize(
    ("outcome", "turns", "counted"), [("abandoned", 0, 0), ("recalled", 9, 0), ("died", 9, 1)]
)
def test_an_empty_or_recalled_run_is_in_the_history_and_earns_nothing(outcome, turns, counted):
    with closing(in_memory()) as db:
        end_run(db, ada := Accounts(db).claim("ada", "token"), outcome, turns)
        profile = Listings(db).profile(ada)
        assert (profile.runs, profile.best_floor, len(profile.history)) == (counted, counted, 1)
