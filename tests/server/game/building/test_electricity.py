from tests.support.drawn import enemy, table, tile
from walkup_protocol.actions import (
    Interact,
    Shoot,
    Wait,
)
from walkup_shared.geometry.grid import cell, has


def test_current_runs_through_water_stuns_and_burns_the_wire_out():
    run = table("@~~z", z=tile("wiring"))
    assert has(run.view.hazards(), cell(2, 1))
    run.walk("e")
    assert (run.view.vitals.health, run.ground(4, 1), run.view.turn > 3) == (26, "debris", True)


def test_the_breaker_stops_lights_current_cameras_and_sentry_guns():
    run = table("Y@~z.\n#...g", Y=tile("breaker"), z=tile("wiring"), g=enemy("sentry_gun", "e"))
    run.do(Interact("w"))
    run.foe.mind.facing = "w"
    run.walk("e")
    assert (run.view.vitals.health, run.seen.state, run.seen.cone.mask()) == (30, "calm", 0)
    assert run.view.layers["dark"] == run.view.sight


def test_somebody_comes_to_put_the_power_back():
    run = table("K@Y\n#..\n##.\n##.\n##.\n##.\n##g", Y=tile("breaker"), g=enemy("lookout", "s"))
    run.do(Interact("e"))
    run.walk("w")
    run.until("power_on")
    assert "dark" not in run.view.layers


def test_a_pool_shocks_once_however_many_wires_feed_it():
    run = table("@~z\n#zz", z=tile("wiring"))
    run.walk("e")
    assert (run.view.vitals.health, run.view.layers.get("live")) == (26, None)


def test_current_that_arrives_underfoot_waits_for_a_move():
    run = table("@..o\n...z", o=tile("cooler"), z=tile("wiring"))
    run.do(Shoot((4, 1)))
    assert (run.view.vitals.health, has(run.view.hazards(), run.view.here)) == (30, True)
    run.do(Wait())
    assert run.view.vitals.health == 26
