"""What a new run takes from its player's profile, and from the day."""

import secrets
from contextlib import closing

import msgspec
import pytest
from msgspec.structs import replace

from tests.support.drawn import Table
from walkup_protocol.codes import Denied
from walkup_protocol.listings import Profile
from walkup_protocol.messages import Start
from walkup_protocol.view import Summary
from walkup_server.content.loader import built_in
from walkup_server.game.generation.build import FloorInputs, build_floor
from walkup_server.game.model.run import ProfileCarryOver
from walkup_server.host.runs.new_run import run_setup_for
from walkup_server.host.saving.replay import begin_match
from walkup_server.store.accounts import Accounts
from walkup_server.store.database import in_memory
from walkup_server.store.listings import Listings
from walkup_server.store.store import Store

PACK = built_in()


@pytest.fixture
def db():
    with closing(in_memory()) as db:
        yield db


def begin(db, name="Ada", **launch):
    accounts = Accounts(db)
    account = accounts.find(name) or accounts.claim(name, "a token")
    setup = run_setup_for(
        Store(db),
        PACK,
        account,
        Start(**launch),
        bot=False,
        chance=secrets.token_hex(16),
    )
    return Store(db).runs.create(setup, account)


def finish(db, record, **figures):
    summary = Summary("died", 1, 9, 9, 0, 0, 0, 0, 0, 0, "dog")
    Store(db).runs.end(record, "died", "", [replace(summary, **figures)])
    return Listings(db).profile(record.owner)


def heritage(record):
    return msgspec.json.decode(record.setup.heritage, type=ProfileCarryOver)


def test_a_kit_is_refused_until_it_is_earned(db):
    with pytest.raises(Denied, match="not earned"):
        begin(db, kit="burglar")
    finish(db, begin(db), floor=4)
    run = Table(begin_match(PACK, begin(db, kit="burglar").setup))
    assert run.view.kit.worn["sidearm"].kind == "silenced_pistol"


def test_items_join_the_pool_as_they_are_earned_and_a_chosen_seed_has_them_all(db):
    first = begin(db)
    assert "boombox" in heritage(first).locked
    finish(db, first), finish(db, begin(db))
    assert "boombox" not in heritage(begin(db)).locked
    assert heritage(begin(db, seed="1")) == ProfileCarryOver()


def test_a_locked_item_is_nowhere_in_the_tower_and_the_layout_is_the_same():
    floors = [
        [
            build_floor(PACK, str(seed), "express", "normal", 2, FloorInputs(1, True, locked))
            for seed in range(12)
        ]
        for locked in ((), ("boombox",))
    ]
    found = [
        any(b"boombox" in msgspec.json.encode(one.entities) for one in tower) for tower in floors
    ]
    assert found == [True, False]
    assert [one.terrain for one in floors[0]] == [one.terrain for one in floors[1]]


def test_the_radio_recalls_the_last_attempt(db):
    finish(db, begin(db), floor=3)
    (note,) = [
        one for one in Table(begin_match(PACK, begin(db).setup)).view.history if "recall" in one.id
    ]
    assert (note.id.rpartition(".")[0], note.args["by"], note.args["floor"]) == (
        "flavour.recall.died",
        "kind.dog",
        3,
    )


def test_what_was_met_adds_up_over_runs(db):
    finish(db, begin(db), met=("kind.dog",))
    assert set(finish(db, begin(db), met=("kind.dog", "kind.torch")).met) == {
        "kind.dog",
        "kind.torch",
    }


def test_the_tutorial_counts_toward_nothing(db):
    profile = finish(db, begin(db, mode="tutorial"), rescued=1)
    assert (profile, Listings(db).tables()) == (Profile(), ())


def test_the_daily_tower_is_one_for_all_ranks_one_try_and_keeps_its_seed(db):
    first, other = begin(db, mode="daily", difficulty="easy"), begin(db, "Bob", mode="daily")
    assert first.setup == other.setup
    assert (first.setup.difficulty, heritage(first)) == ("normal", ProfileCarryOver())
    finish(db, other)
    assert finish(db, first).history[0].seed == ""
    assert begin(db, mode="daily").setup.board == "unranked"
    assert [len(table.runs) for table in Listings(db).tables()] == [2]


def test_yesterdays_tower_is_another_and_leaves_the_table(db):
    record = begin(db, mode="daily")
    finish(db, record)
    db.execute("UPDATE run SET day = '2000-01-01'")
    assert Store(db).dailies.seed("2000-01-01") != record.setup.seed
    assert Listings(db).profile(record.owner).history[0].seed == record.setup.seed
    assert Listings(db).tables() == ()
