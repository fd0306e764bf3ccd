"""Zeroing in, dodging, flanking and the ceiling."""

import pytest

from tests.support.drawn import drilled, enemy, party, roused, table
from walkup_protocol.actions import Fire, Move, Sprint, Stop, Vault, Wait
from walkup_protocol.events import Note
from walkup_shared.geometry.grid import DIRECTIONS

ROOM = """
    ......
    ......
    @....g
    ......
    ......
"""


def under_fire(drawing=ROOM, shots=0, **marks):
    """A gunman who only shoots, at 50% within five tiles, has taken some shots."""
    run = drilled(drawing, "captor", "shoot", **marks)
    run.foe.gear.gun.count = 100
    run.do(Wait())
    return run.wait_for(lambda: len(chances(run)) >= shots)


def chances(run):
    return [one.args["chance"] for one in run.events(Note) if one.id in ("they_hit", "they_miss")]


def test_each_further_shot_gains_twenty_five_points_three_times_at_most():
    run = under_fire(shots=5)
    assert (chances(run), run.seen.zeroed) == ([50, 75, 95, 95, 95], 3)


def test_zeroing_counts_after_cover():
    run = under_fire("@b...g", shots=3)
    assert chances(run) == [25, 50, 75]


def test_pips_stay_after_one_step_and_clear_two_tiles_from_where_he_began():
    run = under_fire(shots=3)
    run.walk("n")
    assert (chances(run)[-1], run.seen.zeroed) == (50 - 15 + 60, 3)
    run.walk("n")
    assert (chances(run)[-1], run.seen.zeroed) == (50 - 15, 1)


def test_pips_clear_when_his_sight_is_broken():
    run = under_fire(".#....\n.#....\n@....g", shots=3)
    run.walk("n", "s")
    assert run.seen.zeroed == 0


def test_pips_freeze_on_a_player_who_is_away():
    ann, bob = party("1....g\n######\n2.....", g=enemy("captor"))
    ann.toughen().rouse()
    ann.me.gear.worn.clear()
    ann.enter_seat_event("dropped")
    bob.do(Wait(), 8)
    assert len(chances(ann)) > 3
    assert set(chances(ann)) == {50}


@pytest.mark.parametrize(
    ("actions", "dodge"),
    [([Move("n")], 15), ([Sprint(), Move("n"), Move("n")], 30), ([Vault("s")], 30)],
)
def test_a_move_takes_points_off_for_one_turn(actions, dodge):
    run = under_fire(ROOM.replace("@....g\n    .", "@....g\n    d"))
    for action in [*actions, Wait()]:
        run.do(action)
    assert chances(run) == [50 - dodge, 50 + 25]


def test_a_tile_that_was_left_within_three_turns_earns_no_dodge():
    dodges = []
    for pause in (2, 3):
        run = under_fire()
        run.walk("n")
        run.do(Wait(), pause)
        run.foe.mind.zeroing = None
        run.walk("s")
        dodges.append(50 - chances(run)[-1])
    assert dodges == [0, 15]


@pytest.mark.parametrize("sprints", [False, True])
@pytest.mark.parametrize("way", ["n", "ne", "s", "se"])
def test_the_odds_shown_for_a_step_are_those_of_the_shot_after_it(way, sprints):
    run = under_fire(ROOM.replace("......", ".d....", 1).replace("@.", "@b"), shots=2)
    run.do(Sprint() if sprints else Stop())
    shown = run.seen.step_threats[DIRECTIONS.index(way)]
    run.walk(way)
    run.wait_for(lambda: len(chances(run)) == 3)
    assert chances(run)[-1] == shown


def test_a_step_out_of_his_line_shows_no_odds():
    run = under_fire(".#....\n.#....\n@....g")
    assert run.seen.step_threats[DIRECTIONS.index("n")] == 0


def test_a_shot_from_the_side_of_his_cover_does_two_more():
    run = drilled("......\n......\n@...dg", "captor", "reload")
    run.do(Wait())
    assert (run.seen.odds.cover, run.seen.odds.damage) == (50, 4)
    run.walk("ne", "ne", "e", "e")
    assert (run.seen.odds.cover, run.seen.odds.flanking, run.seen.odds.damage) == (100, 2, 6)
    run.wait_for(lambda: run.do(Fire(run.seen.id)) and "you_hit" in run.notes)
    assert run.seen.health == 4


def test_one_who_was_never_behind_cover_from_you_is_not_flanked():
    run = drilled("@...gd", "captor", "reload")
    run.do(Wait())
    assert run.seen.odds.flanking == 0


def test_an_enemy_shows_his_flank_before_he_uses_it():
    run = roused("......\n......\n@d...g", "flanker")
    run.wait_for(lambda: run.seen.intent and run.seen.intent.odds)
    odds = run.seen.intent.odds
    assert (run.wounds, odds.flanking, odds.damage) == (0, 2, 3 + 2 + 1)
    run.until("they_hit")
    assert run.wounds == 6


def test_an_ambush_is_never_added_to_a_flank():
    run = drilled("......\n......\n@...dg", "captor", "reload").wear("silenced_pistol")
    run.walk("ne", "ne", "e", "e")
    assert run.seen.odds.damage == 4 + 2
    calm = table("@...dg", g=enemy("captor", "e")).wear("silenced_pistol")
    assert (calm.seen.odds.damage, calm.seen.odds.flanking) == (2 * 4, 0)


@pytest.mark.parametrize(
    ("kind", "note", "most"),
    [("marksman", "they_hit", 5), ("sentry_gun", "they_hit", 5), ("impostor", "they_strike", 5)],
)
def test_no_unmarked_attack_takes_more_than_a_third_of_full_health(kind, note, most):
    run, losses = roused("@g", kind), set()
    for _ in range(15):
        run.me.body.health = run.me.body.max_health = 15
        run.seat.deeds.wounds.clear()
        run.do(Wait())
        losses |= {one.damage for one in run.seat.deeds.wounds}
    assert note in run.notes
    assert 3 <= max(losses) <= most


def test_a_marked_attack_is_not_held_to_the_ceiling():
    run = roused("@g", "bruiser")
    run.me.body.health = run.me.body.max_health = 15
    assert run.until("they_strike").wounds == 10
