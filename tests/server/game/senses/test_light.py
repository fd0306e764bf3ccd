import pytest

from tests.support.drawn import enemy, table, tile
from walkup_protocol.actions import (
    Crouch,
    Shoot,
    Stop,
    Wait,
)
from walkup_server.content.schema.floors import Mark
from walkup_server.game.model.entities import Awareness
from walkup_shared.geometry.grid import cell, has


def test_a_shot_lamp_makes_darkness():
    run = table("@....i..", i=tile("lamp"))
    run.cover_with("unlit")
    run.do(Wait())
    assert has(run.view.sight, cell(8, 1))
    run.do(Shoot((6, 1)))
    assert not has(run.view.sight, cell(5, 1))


def test_in_the_dark_both_sides_see_only_three_tiles():
    run = table("@....g", g=enemy("lookout"))
    run.cover_with("unlit")
    run.do(Wait())
    assert (run.view.having_role("enemy"), run.foe.mind.state) == ([], "calm")
    run.walk("e", "e")
    assert run.seen.state == "suspicious"


def test_an_enemy_in_the_dark_is_shown_once_its_cone_covers_you():
    run = table("@.....g", g=Mark(enemy="lookout", facing="w", routine="stand", layers=("unlit",)))
    assert run.view.having_role("enemy") == []
    run.walk("e")
    assert run.seen.at == (7, 1)


def test_firing_lights_the_shooter():
    run = table("@....g", g=enemy("lookout"))
    run.cover_with("unlit")
    run.do(Shoot((1, 2)))
    assert "they_glimpse" in run.notes


def test_goggles_see_in_the_dark_without_being_seen():
    run = table("@....g", g=enemy("lookout"))
    run.cover_with("unlit")
    run.wear("night_goggles")
    assert run.seen.state == "calm"
    assert not has(run.seen.cone.mask(), run.me.at)


def test_a_locker_hides_whoever_was_not_seen_getting_in():
    run = table("K@...g", g=enemy("lookout", "e"))
    run.walk("w")
    run.foe.at, run.foe.mind.facing = cell(2, 1), "w"
    run.do(Wait(), 3)
    assert (run.view.vitals.hidden, run.seen.state) == (True, "calm")


def test_a_locker_is_no_use_against_one_who_watched():
    run = table("K@..g", g=enemy("patroller")).toughen().until("they_notice")
    run.walk("w")
    run.frames.clear()
    run.do(Wait(), 3)
    assert {"they_hit", "they_miss"} & set(run.notes)


def test_a_vent_lets_a_player_through_a_wall_and_no_enemy():
    run = table("g.@V..", g=enemy("bruiser", "e"), V=tile("vent")).rouse()
    run.walk("e", "e", "e")
    run.do(Wait(), 15)
    assert (run.view.at, run.foe_at[0] < 4) == ((6, 1), True)


@pytest.mark.parametrize(("gait", "state"), [(Crouch(), "calm"), (Stop(), "suspicious")])
def test_foliage_hides_only_a_crouching_figure(gait, state):
    run = table("@f....g", g=enemy("lookout"), f=tile("foliage"))
    run.do(gait)
    run.walk("e")
    assert run.seen.state == state


def test_a_searcher_opens_the_locker_beside_him():
    run = table("K@.g", g=enemy("patroller", "e"))
    run.walk("w")
    run.foe.at, run.foe.mind.facing, run.foe.mind.state = cell(2, 1), "w", Awareness.SEARCHING
    run.do(Wait())
    assert "they_notice" in run.notes
