import pytest
from msgspec.structs import asdict

from tests.support.drawn import enemy, item, table, tile, without_favours
from walkup_protocol.actions import (
    Drop,
    Fire,
    Interact,
    Move,
    PickUp,
    Remove,
    Stop,
    Throw,
    Use,
    UseHere,
)
from walkup_server.content.loader import built_in
from walkup_server.game.model.spawn import new_thing
from walkup_shared.geometry.grid import cell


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


ITEMS = built_in().item


def items_with(field):
    return [kind for kind, one in ITEMS.items() if getattr(one, field)]


def used(kind, prepare=lambda run: None):
    """A hurt and tired player with only a pistol uses an item. Also gives their earlier vitals."""
    run = table("@....+.")
    run.me.gear.pack, run.me.gear.worn = [], {"sidearm": new_thing(built_in(), "pistol")}
    run.me.body.health, run.me.body.fatigue = 5, 5
    prepare(run)
    run.give(kind)
    run.do(Stop())
    before = run.view.vitals
    assert not isinstance(run.do(Use(0)), str)
    return before, run


def test_every_item_but_the_stapler_is_of_a_sort_that_is_tested_here():
    fields = ("slot", "benefit", "attachment", "device", "ammo", "key", "reads")
    assert set(ITEMS) - {kind for field in fields for kind in items_with(field)} == {"stapler"}


@pytest.mark.parametrize("kind", items_with("slot"))
def test_gear_is_worn_in_its_slot_and_changes_just_the_figures_that_it_names(kind):
    before, run = used(kind)
    record, after = ITEMS[kind], run.view.vitals.stats
    assert run.view.kit.worn[record.slot].kind == kind
    assert {
        name: n - before.stats[name] for name, n in after.items() if n != before.stats[name]
    } == record.stats
    assert all(run.scene.has_trait(run.me, trait) for trait in record.traits)
    assert all(run.scene.is_immune(run.me, effect) for effect in record.immune)
    if record.gun:
        assert (run.view.kit.in_hand, run.me.gear.gun.count) == (record.slot, record.gun.magazine)


@pytest.mark.parametrize("kind", items_with("benefit"))
def test_a_consumable_is_used_up_and_gives_just_its_benefit(kind):
    benefit = ITEMS[kind].benefit

    def afflict(run):
        run.me.body.effects = dict.fromkeys(benefit.cures, 1000)
        # Or resting would restore stamina too.
        run.seat.knowledge.attacked = 1000

    _, run = used(kind, afflict)
    harm = sum(wound.damage for wound in run.seat.deeds.wounds)
    assert (run.view.vitals.health, run.view.kit.pack) == (5 + benefit.heal - harm, ())
    assert run.me.body.fatigue == max(0, 5 - benefit.stamina)
    assert list(run.view.vitals.effects) == ([benefit.effect] if benefit.effect else [])
    assert bool(run.seat.memory.tiles[cell(7, 1)]) == benefit.reveals


@pytest.mark.parametrize("kind", items_with("attachment"))
def test_an_attachment_is_fitted_and_changes_the_figures_that_it_names(kind):
    _, run = used(kind)
    held, plain, attachment = (
        run.view.kit.worn["sidearm"],
        ITEMS["pistol"].gun,
        ITEMS[kind].attachment,
    )
    changed = {name for name, value in asdict(held.gun).items() if value != getattr(plain, name)}
    named = {
        name
        for name, value in asdict(attachment).items()
        if value != getattr(type(attachment)(), name)
    }
    assert (held.fitted, changed) == (kind, named)


@pytest.mark.parametrize("kind", items_with("device"))
def test_a_device_is_set_underfoot_or_else_thrown_and_bursts(kind):
    run, device = table("@.......").toughen(), ITEMS[kind].device
    run.me.gear.pack = [new_thing(built_in(), kind)]
    if built_in().device[device].fuse is None:
        run.do(Use(0))
        assert [(one.kind, one.at) for one in run.scene.floor.entities.devices] == [
            (device, run.me.at)
        ]
    else:
        assert run.do(Use(0)) == "throw_it"
        run.do(Throw(0, (8, 1)))
        run.until("burst")
        assert not run.scene.floor.entities.devices
    assert not run.view.kit.pack


@pytest.mark.parametrize("kind", [*items_with("ammo"), *items_with("key"), *items_with("reads")])
def test_ammunition_keys_and_memos_are_taken_in_passing(kind):
    run, record = table("@i", i=item(kind)), ITEMS[kind]
    ammo = dict(run.view.kit.ammo)
    if record.ammo:
        ammo[record.ammo] += record.rounds
    run.walk("e")
    assert not run.view.underfoot()
    assert (run.view.kit.ammo, run.view.kit.keys) == (ammo, {record.key: 1} if record.key else {})
    assert any(note.startswith("flavour.memo") for note in run.notes) == bool(record.reads)


def test_an_item_with_no_use_can_only_be_thrown():
    run, alias = standing_on("stapler")
    assert run.do(UseHere(alias)) == "throw_it"


def test_the_fallen_leave_loot():
    run = table("@g", g=enemy("sentry_gun", "e"))
    run.walk("e", "e")
    assert run.view.kit.ammo["9mm"] > 24


def test_a_hostage_is_freed_by_walking_in_and_pays_at_once():
    run = without_favours("@&")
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
