"""The clock, and what midnight brings."""

import pytest

from tests.support.drawn import shaped, tower
from walkup_protocol.actions import Crouch, Hold, Sprint, Wait
from walkup_protocol.view import Clock
from walkup_server.content.loader import built_in
from walkup_server.content.schema.progress import Midnight
from walkup_server.view.match import Match

HALL = "@" + "." * 20 + "<"
QUICK = {"midnight": Midnight(minutes=12, turns=2, rule="reinforcements")}


def minutes(run):
    return run.view.tally.clock.minutes


@pytest.mark.parametrize(("gait", "spent"), [(Crouch(), 6), (None, 4), (Sprint(), 2)])
def test_crouching_costs_minutes_and_sprinting_saves_them(gait, spent):
    run = shaped(HALL, HALL, mode=QUICK)
    if gait:
        run.do(gait)
    run.walk(*"e" * 8)
    assert minutes(run) == 12 - spent


@pytest.mark.parametrize(("difficulty", "budget"), [("easy", 90), ("normal", 60), ("hard", 51)])
def test_each_difficulty_has_its_own_budget(difficulty, budget):
    assert tower(1, difficulty).view.tally.clock.budget == budget


def test_the_full_tower_has_longer_and_the_tutorial_and_a_rescue_have_no_clock():
    def clock(mode, **more):
        return Match.begin(built_in(), "1", mode, "normal", **more).snapshot(0, "", "").tally.clock

    full, express = clock("full"), clock("express")
    assert full.minutes * full.turns > 3 * express.minutes * express.turns
    assert clock("tutorial") is None and clock("express", goal=3) is None


def test_midnight_is_announced_once_beforehand_and_once_as_it_strikes():
    run = shaped(HALL, HALL, mode=QUICK)
    run.do(Wait(), 4)
    assert (run.notes, minutes(run)) == (["midnight_near"], 10)
    run.do(Wait(), 24)
    assert run.notes == ["midnight_near", "midnight"]
    assert run.view.tally.clock == Clock(-2, 12, 2) and not run.view.summary


def test_after_midnight_hostages_are_taken_one_by_one_but_never_in_view():
    run = shaped("@.&.#.&.&\n<...#....", HALL, mode=QUICK)
    run.do(Wait(), 27)
    assert run.view.tally.lost == 0
    run.do(Wait())
    assert (run.view.tally.lost, run.notes[-1]) == (1, "hostage_taken")
    run.do(Wait(), 40)
    assert (run.view.tally.lost, run.view.tally.captive) == (2, 1)


@pytest.mark.parametrize(("waited", "guards"), [(0, 0), (24, 3)])
def test_the_last_floor_is_better_guarded_after_midnight(waited, guards):
    roof = "@........+........\n" + ".........#........\n" * 5
    run = shaped("@<", roof, mode=QUICK)
    if waited:
        run.do(Wait(), waited)
    assert len(run.climb().scene.enemies()) == guards
    assert run.view.tally.tower_rules == (("reinforcements",) if guards else ())


def _pair(**more):
    first = shaped("@.<\n...", HALL, seats=2, mode={"midnight": Midnight(100, 2, **more)})
    return first.tables


def test_two_who_wait_together_spend_no_more_than_one():
    one, other = _pair()
    for _ in range(20):
        one.do(Wait())
        other.do(Wait())
    assert 100 - minutes(one) == one.view.turn // 2 == other.view.turn // 2


def test_time_on_two_floors_at_once_is_spent_once():
    one, other = _pair()
    other.do(Hold())
    assert one.climb().view.place.floor == 2
    before = minutes(one)
    one.do(Wait(), 20)
    other.do(Wait(), 20)
    assert before - minutes(one) == 10


def test_a_member_who_is_away_costs_nothing_and_banks_nothing():
    one, other = _pair()
    other.enter_seat_event("dropped")
    one.do(Wait(), 20)
    assert minutes(one) == 90
    other.do(Wait())
    one.enter_seat_event("dropped")
    other.do(Wait(), 20)
    assert minutes(other) == 80


def test_a_party_has_longer_minutes():
    one, other = _pair(party=50)
    other.do(Hold())
    one.do(Wait(), 30)
    assert one.view.tally.clock.turns == 3 and minutes(one) in (90, 91)


def test_whoever_joins_late_brings_no_time_of_their_own():
    one = shaped("@.<\n...", HALL, mode={"midnight": Midnight(100, 2)})
    one.do(Wait(), 20)
    one.enter_seat_event("joined", 1)
    one.enter_seat_event("dropped")
    one.tables[1].do(Wait(), 20)
    assert minutes(one.tables[1]) == 80


def test_midnight_is_told_on_every_floor():
    one, other = shaped("@.<\n...", HALL, seats=2, mode=QUICK).tables
    other.do(Hold())
    one.climb().do(Wait(), 30)
    assert other.view.place.floor == 1 and {"midnight_near", "midnight"} <= set(other.notes)
