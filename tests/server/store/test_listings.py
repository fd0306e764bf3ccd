"""Lists of runs cost no more as history grows. Work is counted, never timed."""

from contextlib import closing
from datetime import date, timedelta

from tests.support.saves import finish
from walkup_server.store.accounts import Accounts
from walkup_server.store.daily import today
from walkup_server.store.database import in_memory
from walkup_server.store.listings import Listings
from walkup_server.store.store import Store


def steps_to_list(scores):
    """How many hundred instructions SQLite needs, for a long history of which little is today's."""
    with closing(in_memory()) as db:
        account, steps = Accounts(db).claim("ada", "token"), []
        db.execute("INSERT INTO pack VALUES ('', '')")
        for number in range(1, scores + 1):
            mode = "daily" if number % 2 else "express"
            past = str(date(2001, 1, 1) + timedelta(number // 30))
            day = "" if mode == "express" else today() if number < 30 else past
            db.execute(
                "INSERT INTO run (id, key, pack, rules, seed, mode, difficulty, board, admit, "
                "started, outcome, day) VALUES (?1, ?1, '', 1, '', ?2, 'easy', 'people', "
                "'anyone', 0, 'died', ?3)",
                [number, mode, day],
            )
            db.execute(
                "INSERT INTO seat (run, number, account) VALUES (?, 0, ?)", [number, account.id]
            )
            db.execute(
                "INSERT INTO score "
                "VALUES (?1, 'people', ?2, 'easy', 0, ?1, 1, 1, ?1, 'tower', 0, 0)",
                [number, mode],
            )
        db.set_progress_handler(lambda: steps.append(1), 100)
        tables, endings = Listings(db).tables(), Listings(db).endings()
        assert [table.runs[0].rescued for table in tables] == [29, scores]
        assert endings[0].rescued == scores
        return len(steps)


def test_score_tables_cost_no_more_as_history_grows():
    assert steps_to_list(4000) < 1.2 * steps_to_list(100)


def steps_for_profile(runs):
    with closing(in_memory()) as db:
        account, steps = Accounts(db).claim("ada", "token"), []
        Store(db).runs.end(last := finish(db, account, runs), "won", "", [])
        db.set_progress_handler(lambda: steps.append(1), 100)
        profile, shown = Listings(db).profile(account), Listings(db).shown(account)
        assert (profile.runs, profile.wins) == (runs, runs // 10), "one was ended twice"
        assert profile.history[0].id == shown[0].id == last.key
        assert not (Listings(db).saved(account) or Store(db).dailies.tried_today(account))
        return len(steps)


def test_a_profile_costs_no_more_as_history_grows():
    assert steps_for_profile(2000) < 1.2 * steps_for_profile(50)
