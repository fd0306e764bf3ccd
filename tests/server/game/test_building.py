"""Fire, water, current, light, furniture, locks and traps, each by itself."""

import pytest

from tests.support.drawn import enemy, item, party, table, tile
from walkup_protocol.actions import (
    Explore,
    Fire,
    Flip,
    Interact,
    Push,
    Reload,
    Shoot,
    Sprint,
    Stop,
    Throw,
    Travel,
    Use,
    Vault,
    Wait,
)
from walkup_protocol.events import Burst, Shot
from walkup_server.content.loader import built_in
from walkup_server.content.schema.floors import Mark
from walkup_server.game.building.destruction import go_off
from walkup_server.game.generation.build import build_floor
from walkup_server.game.model.facts import subject_at
from walkup_server.game.model.run import Mayday
from walkup_shared.geometry.grid import cell, has, select, selector

FIRE, SPRINKLER, WET = (Mark(layers=(name,)) for name in ("fire", "sprinkler", "wet"))
STONE = {":": tile("concrete")}


def test_fire_spreads_over_plants_and_paper_and_stops_at_concrete():
    run = table("@#fBB:...\n##pBB:...", f=FIRE, **STONE)
    run.do(Wait(), 25)
    assert run.ground(5, 1) == "debris"
    assert max(x for x, _ in run.layer("scorch")) == 5
    assert not run.layer("fire")


def test_fire_makes_smoke_which_blocks_sight_and_then_clears():
    run = table("@..ff..g\n...ff...", f=FIRE, g=enemy("camera", "e"))
    views = [
        run.do(Wait()) and ("smoke" in run.view.layers, bool(run.view.having_role("enemy")))
        for _ in range(3)
    ]
    assert any(smoke for smoke, _ in views)
    run = table("@.....g", g=enemy("sentry_gun", "e"))
    run.give("smoke_grenade")
    run.do(Throw(1, (4, 1)))
    assert run.view.having_role("enemy") == []
    run.do(Wait(), 12)
    assert run.seen.at == (7, 1)


def test_fire_burns_both_sides_alike():
    run = table(
        "@fg", f=FIRE, g=Mark(enemy="sentry_gun", facing="e", routine="stand", layers=("fire",))
    )
    run.walk("e")
    assert "burning" in run.view.vitals.effects
    assert run.seen.effects == ("burning",)
    assert 30 - run.view.vitals.health == 12 - run.seen.health == 2


def test_water_puts_out_whoever_is_burning():
    run = table("@f~", f=FIRE)
    run.walk("e", "e")
    assert run.view.vitals.effects == {}


def test_smoke_sets_off_a_sprinkler_once():
    run = table("@....s...", s=SPRINKLER)
    run.give("smoke_grenade")
    run.do(Throw(1, (5, 1)))
    assert run.layer("wet") == {(x, 1) for x in range(3, 10)}
    assert not run.layer("sprinkler")


def test_a_wet_floor_slows():
    run = table("@" + "w" * 10, w=WET)
    run.walk(*"e" * 10)
    assert run.view.turn == 13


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


def test_a_shot_lamp_makes_darkness():
    run = table("@....i..", i=tile("lamp"))
    run.cover_with("unlit")
    run.do(Wait())
    assert has(run.view.sight, cell(8, 1))
    run.do(Shoot((6, 1)))
    assert not has(run.view.sight, cell(5, 1))


def test_shards_cut_only_whoever_runs_over_them():
    for gait, effects in ((Stop(), []), (Sprint(), ["bleeding"])):
        run = table("@=.")
        run.do(Shoot((2, 1)))
        run.do(gait)
        run.walk("e")
        assert list(run.view.vitals.effects) == effects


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


def test_furniture_can_be_pushed_until_it_meets_something():
    run = table("@d.#")
    run.do(Push("e"))
    run.walk("e")
    assert (run.ground(3, 1), run.view.at, run.do(Push("e"))) == ("desk", (2, 1), "blocked")


def test_furniture_pushed_into_somebody_stuns_them():
    run = table("@dg", g=enemy("patroller"))
    run.do(Push("e"))
    assert run.seen.effects == ("stunned",)


def test_a_flipped_table_is_better_cover():
    run = table("@t...g", g=enemy("sentry_gun", "e"))
    before = run.seen.threat
    run.do(Flip("e"))
    assert run.seen.threat == before * 30 // 50


def test_a_vault_crosses_cover_for_stamina_and_a_sprint_vaults_by_itself():
    run = table("@d.d.dd")
    run.do(Vault("e"))
    assert (run.view.at, run.view.vitals.stamina) == ((3, 1), 18)
    run.do(Sprint())
    run.walk("e")
    assert (run.view.at, run.walk("e")) == ((5, 1), "blocked")


@pytest.mark.parametrize(
    ("bottle", "layer"), [("gas_bottle", "fire"), ("extinguisher", "smoke"), ("cooler", "wet")]
)
def test_a_shot_bottle_bursts(bottle, layer):
    run = table("@....o.", o=tile(bottle))
    run.do(Shoot((6, 1)))
    assert (5, 1) in run.layer(layer)
    assert len(run.events(Burst)) == 1


def test_a_trap_is_spotted_close_by_and_can_be_disarmed_and_reused():
    run = table("@...^......g", g=enemy("dog", "e"), **{"^": Mark(device="armed_mine")})
    assert run.view.having_role("device") == []
    assert run.follow(Travel((7, 1))).stopped == "discovery"
    assert run.do(Travel((7, 1))) == "hazard"
    run.walk("e")
    run.do(Interact("e"))
    run.do(Use(1))
    run.walk("w", "w", "w")
    run.rouse().until("burst")
    assert (run.scene.enemies(), run.view.tally.kills, run.view.vitals.health) == ([], 1, 30)


def test_a_sprinter_does_not_spot_the_tripwire():
    run = table("@..^.", **{"^": Mark(device="set_tripwire")})
    run.do(Sprint())
    run.walk("e", "e", "e")
    assert ("sighted_trap" in run.notes, "burst" in run.notes, run.view.turn >= 4) == (
        False,
        True,
        True,
    )


def test_a_keycard_belongs_to_the_party_and_opens_one_door():
    ann, bob = party("1k#.\n2LL.", k=item("keycard"), L=tile("card_door"))
    assert bob.walk("e") == "locked"
    ann.walk("e")
    bob.walk("e", "e")
    assert (bob.view.at, bob.walk("e")) == ((2, 2), "locked")


def test_a_container_gives_up_what_it_holds_and_exploring_visits_it():
    run = table("@..o", o=Mark(terrain="desk", container="drawer", item="bandage"))
    run.follow(Explore())
    assert [one.kind for one in run.view.kit.pack] == ["first_aid", "bandage"]
    assert run.view.having_role("container") == []


def test_a_clerks_code_opens_the_safe():
    safe = Mark(terrain="strongbox", container="safe", item="first_aid")
    run = table("S@C", S=safe, C=Mark(hostage="clerk"))
    assert run.walk("w") == "locked"
    run.walk("e", "w")
    assert (len(run.view.kit.pack), run.view.kit.keys) == (2, {})


def test_plants_grow_differently_in_each_atrium():
    def foliage(seed):
        floor = build_floor(built_in(), seed, "express", "normal", 2)
        return select(floor.terrain, selector(name == "foliage" for name in built_in().terrain))

    assert len({foliage(str(seed)) for seed in range(5)} - {0}) == 5


def test_nobody_can_be_kept_stunned():
    run = table("@dg", g=enemy("patroller")).toughen().rouse()
    run.do(Push("e"), 12)
    assert run.events(Shot)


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


def test_pushing_moves_neither_the_ground_nor_the_damage():
    assert table("@dz", z=tile("wiring")).do(Push("e")) == "blocked"
    run = table("@d.")
    run.do(Shoot((2, 1)), 2)
    run.do(Push("e"))
    assert run.layer("worn") == {(3, 1)}


def test_a_blast_sets_off_a_mine():
    run = table("@....o.^", o=tile("gas_bottle"), **{"^": Mark(device="armed_mine")})
    run.do(Shoot((6, 1)))
    assert [one.kind for one in run.events(Burst)] == ["gas_blast", "armed_mine"]


def test_whoever_is_knocked_into_a_drop_falls():
    run = table("@g_", g=enemy("bruiser"))
    run.walk("e")
    assert (run.scene.enemies(), run.notes[-1]) == ([], "they_die")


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


def test_travel_remembers_live_water_that_has_gone_out_of_sight():
    run = table(".wW.@...........", w=tile("water"), W=tile("wiring"))
    run.walk(*"e" * 11)
    assert "live" not in run.view.layers
    assert run.do(Travel((1, 1))) == "hazard"
