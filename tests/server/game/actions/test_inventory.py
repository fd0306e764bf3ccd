import pytest

from tests.support.drawn import enemy, item, table, tile
from walkup_protocol.actions import (
    Drop,
    Fire,
    Interact,
    Move,
    PickUp,
    Remove,
    Throw,
    Use,
    UseHere,
    Wait,
)
from walkup_server.content.loader import built_in
from walkup_server.game.model.spawn import new_thing


def standing_on(kind):
    run = table("@i", i=item(kind))
    run.walk("e")
    return run, run.view.underfoot()[0].id


def packed(run):
    return [thing.kind for thing in run.view.kit.pack]


def test_an_item_goes_into_the_pack_and_back_onto_the_floor():
    run, thing = standing_on("doughnut")
    run.do(PickUp(thing))
    assert (packed(run), run.view.underfoot()) == (["first_aid", "doughnut"], [])
    run.do(Drop(0))
    assert (packed(run), run.view.underfoot()[0].kind) == (["doughnut"], "first_aid")


def test_the_pack_holds_five_but_a_sixth_can_be_used_where_it_lies():
    run, thing = standing_on("doughnut")
    run.give(*["espresso"] * 4)
    assert run.do(PickUp(thing)) == "pack_full"
    run.me.body.health = 20
    run.do(UseHere(thing))
    assert run.view.vitals.health == 25


def test_an_item_elsewhere_cannot_be_picked_up():
    run = table("@i", i=item("doughnut"))
    assert run.do(PickUp(run.view.having_role("item")[0].id)) == "no_item"


def test_equipment_changes_stats_only_while_it_is_worn():
    run, thing = standing_on("fire_axe")
    run.do(PickUp(thing))
    assert (run.view.vitals.stats["attack"], run.view.vitals.stats["aim"]) == (11, -5)
    run.do(Remove("melee"))
    assert (run.view.vitals.stats["attack"], packed(run)) == (3, ["first_aid", "fire_axe"])


def test_equipping_swaps_with_what_was_worn():
    run = table("@")
    run.give("magnum")
    run.do(Use(1))
    assert (run.view.kit.worn["sidearm"].kind, packed(run)) == ("magnum", ["first_aid", "pistol"])


def test_a_bag_adds_room_and_cannot_come_off_while_that_is_needed():
    run, thing = standing_on("satchel")
    run.do(PickUp(thing))
    run.give(*["doughnut"] * 5, "tray")
    assert run.view.kit.capacity == 8
    assert run.do(Remove("off_hand")) == run.do(Use(6)) == "pack_needed"


def test_first_aid_is_not_wasted_on_the_unhurt():
    assert table("@").do(Use(0)) == "unhurt"


@pytest.mark.parametrize("kind", built_in().item)
def test_every_item_does_something(kind):
    run = table("@i+.", i=item(kind))
    run.me.body.health = 5
    run.me.body.fatigue = 5
    if not built_in().item[kind].attachment:
        run.me.gear.worn.clear()
    run.do(Drop(0))
    before = run.view.vitals, run.view.kit, run.view.tiles
    run.walk("e")
    for thing in run.view.underfoot():
        if run.do(UseHere(thing.id)) == "throw_it":
            run.do(PickUp(thing.id))
            run.do(Throw(0, (1, 1)))
            run.do(Wait(), 6)
            assert ("burst" in run.notes) == bool(built_in().item[kind].device)
            return
    assert (run.view.vitals, run.view.kit, run.view.tiles) != before or run.notes[-1].startswith(
        ("you_set", "flavour.memo")
    )


def test_the_fallen_leave_loot():
    run = table("@g", g=enemy("sentry_gun", "e"))
    run.walk("e", "e")
    assert run.view.kit.ammo["9mm"] > 24


def test_a_hostage_is_freed_by_walking_in_and_pays_at_once():
    run = table("@&")
    run.me.body.health = 10
    assert run.view.tally.captive == 1
    run.walk("e")
    assert (run.view.tally.rescued, run.view.tally.captive, run.view.vitals.health) == (1, 0, 22)


def test_a_door_opens_closes_and_hides_what_is_behind_it():
    run = table("@+.g", g=enemy("lookout", "e"))
    run.walk("e")
    assert run.seen.kind == "lookout"
    run.do(Interact("e"))
    assert run.view.having_role("enemy") == []


def test_an_attachment_changes_the_gun_and_gives_way_to_another():
    run = table("@......g", g=enemy("sentry_gun", "e"))
    before = run.seen.odds.chance
    assert run.wear("scope").seen.odds.chance == before + 24
    assert run.wear("suppressor").view.gun.noise == 4
    assert (run.seen.odds.chance, run.view.kit.pack[-1].kind) == (before, "scope")


@pytest.mark.parametrize(
    ("kind", "effect"),
    [
        ("nail_gun", "slowed"),
        ("dart_gun", "stunned"),
        ("knife", "bleeding"),
        ("stun_gun", "stunned"),
        ("tracer_kit", "burning"),
    ],
)
def test_a_weapon_inflicts_its_effect(kind, effect):
    run = table("@g", g=enemy("breacher")).toughen().wear(kind)
    run.do(Move("e") if built_in().item[kind].slot == "melee" else Fire(run.seen.id))
    assert effect in run.seen.effects


@pytest.mark.parametrize(
    ("kind", "drawing", "works"),
    [
        ("sledgehammer", "@#.", lambda run: run.ground(2, 1) == "rubble"),
        ("crowbar", "@L.", lambda run: run.ground(2, 1) == "open_door"),
        ("stethoscope", "@L.", lambda run: run.ground(2, 1) == "open_door"),
        ("fire_coat", "@F.", lambda run: run.view.vitals.health == 30),
        ("wellingtons", "@~z", lambda run: run.view.vitals.health == 30),
        ("waiters_jacket", "@.....g", lambda run: run.seen.state == "calm"),
    ],
)
def test_gear_does_what_could_not_be_done_without_it(kind, drawing, works):
    for worn in (False, True):
        run = table(drawing, L=tile("card_door"), z=tile("wiring"), g=enemy("lookout"))
        if worn:
            run.me.gear.worn[built_in().item[kind].slot] = new_thing(run.match.pack, kind)
        run.walk("e")
        assert works(run) == worn
