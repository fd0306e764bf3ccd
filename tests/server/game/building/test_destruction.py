import pytest

from tests.support.drawn import enemy, table, tile
from walkup_protocol.actions import (
    Fire,
    Reload,
    Shoot,
    Throw,
    Wait,
)
from walkup_protocol.events import Burst
from walkup_server.content.schema.floors import Mark
from walkup_server.game.building.destruction import go_off
from walkup_server.game.model.facts import subject_at
from walkup_server.game.model.run import Mayday
from walkup_shared.geometry.grid import cell


@pytest.mark.parametrize(
    ("wall", "after"), [("partition", "rubble"), ("armour_wall", "armour_wall")]
)
def test_a_blast_opens_plaster_and_not_concrete(wall, after):
    run = table("@...w.", w=tile(wall))
    run.give("grenade")
    run.do(Throw(1, (4, 1)))
    run.do(Wait())
    assert (run.ground(5, 1), run.ground(4, 0)) == (after, "partition")
    assert (4, 1) in run.layer("scorch")


def test_misses_wear_cover_away():
    run = table("@.....dg", g=enemy("sentry_gun", "e")).toughen()
    run.foe.body.health, worn = 500, False
    while run.ground(7, 1) == "desk" and run.view.turn < 30:
        run.do(Fire(run.seen.id) if run.me.gear.gun.count else Reload())
        worn |= "worn" in run.view.layers
    assert (worn, run.ground(7, 1), run.seen.odds.cover) == (True, "debris", 100)


@pytest.mark.parametrize(
    ("bottle", "layer"), [("gas_bottle", "fire"), ("extinguisher", "smoke"), ("cooler", "wet")]
)
def test_a_shot_bottle_bursts(bottle, layer):
    run = table("@....o.", o=tile(bottle))
    run.do(Shoot((6, 1)))
    assert (5, 1) in run.layer(layer)
    assert len(run.events(Burst)) == 1


def test_a_blast_sets_off_a_mine():
    run = table("@....o.^", o=tile("gas_bottle"), **{"^": Mark(device="armed_mine")})
    run.do(Shoot((6, 1)))
    assert [one.kind for one in run.events(Burst)] == ["gas_blast", "armed_mine"]


def test_a_blast_that_fells_both_the_boss_and_the_player_has_one_ending():
    run = table("@.g", g=enemy("auditor_cornered", "e"))
    run.me.body.health = run.foe.body.health = 3
    run.match.run.mayday = Mayday.ALLOWED
    go_off(run.scene, subject_at(cell(2, 1), "live_grenade"))
    assert (run.match.run.outcome, run.match.run.mayday) in (("won", "allowed"), ("", "called"))


def test_a_blast_never_opens_a_wall_with_nothing_behind_it():
    run = table("@...wv", w=tile("partition"), v=tile("void"))
    run.give("grenade")
    run.do(Throw(1, (4, 1)))
    run.do(Wait())
    assert run.ground(5, 1) == "partition"
