"""Exploring leaves choices to the player, and says truly why it stopped."""

import pytest

from tests.support.drawn import table, tile, tower
from walkup_protocol.actions import Crouch, Explore, Sprint, Stop
from walkup_server.content.schema.floors import Mark
from walkup_server.game.model.floor import ActiveObjective, PendingEvent
from walkup_server.game.progress.stairs import put

HANDS_OFF = Explore(hands_off=True)
STATION = Mark(terrain="strongbox", container="first_aid_station")
SAFE = Mark(terrain="strongbox", container="safe")


def to_the_end(run, order):
    """Why each order stopped, and then why the last was refused."""
    reasons = []
    while not isinstance(result := run.follow(order), str):
        reasons.append(result.stopped)
        assert len(reasons) < 20
    return [*reasons, result]


def time_locked():
    run = table("@.....I", I=tile("time_lock"))
    run.scene.floor.task = ActiveObjective("hold_out")
    return run


@pytest.mark.parametrize("gait", [Stop(), Crouch(), Sprint()])
@pytest.mark.parametrize("order", [Explore(), HANDS_OFF])
def test_exploring_spends_no_station_and_no_code(order, gait):
    run = table("@...U....Z......+..", U=STATION, Z=SAFE)
    run.match.run.keys["code"] = 1
    run.do(gait)
    to_the_end(run, order)
    assert (run.view.vitals.offer, run.view.kit.keys) == ((), {"code": 1})


def test_hands_off_stops_once_beside_each_choice_and_touches_none():
    run = table("@...&....U....L.\n..............#.", U=STATION, L=tile("card_door"))
    run.match.run.keys["keycard"] = 1
    reasons = to_the_end(run, HANDS_OFF)
    assert (reasons.count("choice"), reasons[-1]) == (3, "choices_left")
    assert (run.view.tally.rescued, run.view.kit.keys) == (0, {"keycard": 1})


def test_hands_off_leaves_the_time_lock_and_a_bare_explore_starts_it():
    careful, bare = time_locked(), time_locked()
    to_the_end(careful, HANDS_OFF)
    bare.follow(Explore())
    assert (careful.ground(7, 1), bare.ground(7, 1)) == ("time_lock", "dead_panel")


def test_hands_off_leaves_a_switch_that_bars_nothing():
    run = table("@.....Q", Q=tile("alarm_panel"))
    run.scene.floor.task = ActiveObjective("cut_alarm")
    to_the_end(run, HANDS_OFF)
    assert run.ground(7, 1) == "alarm_panel"


@pytest.mark.parametrize("order", [Explore(), HANDS_OFF])
def test_a_floor_is_not_done_while_its_last_door_burns(order):
    run = table("@.+..")
    run.scene.floor.layers.add("fire", 1 << run.me.at + 2, 5)
    assert run.do(order) == "hazard"


@pytest.mark.parametrize("seed", range(6))
def test_hands_off_finishes_a_generated_floor_unhurt_with_nothing_decided(seed):
    run = tower(seed)
    put(run.match.pack, run.match.run, run.seat, 2 + seed, None)
    floor, keys = run.scene.floor, run.match.run.keys
    floor.omen, floor.task, floor.hazard = None, None, ""
    floor.recurring["blaze"] = PendingEvent("blaze", 0, 0)
    for kind in run.match.pack.lieutenant:
        run.match.run.remember(1, "stopped", f"kind.{kind}")
    keys.update(keycard=1, code=1)
    run.do(Crouch(), 1 + seed % 2)
    for _ in range(3000):
        for foe in list(run.scene.enemies()):
            floor.entities.remove(foe)
        if isinstance(result := run.do(None if run.view.order else HANDS_OFF), str):
            break
    assert result in ("explored", "choices_left", "hazard")
    assert (run.view.tally.rescued, run.me.body.perks, run.seat.deeds.wounds) == (0, [], [])
    assert "you_rested" not in run.notes
    assert min(keys["keycard"], keys["code"]) >= 1
    assert run.view.way_on() is not None
