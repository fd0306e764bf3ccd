"""Stamina, wounds, effects, pills, and what sets guns apart."""

import pytest

from tests.support.drawn import enemy, item, table
from walkup_protocol.actions import PickUp, Press, Reload, Shoot, Sprint, Throw, Wait
from walkup_protocol.codec import MSGPACK
from walkup_server.content.schema.floors import Mark
from walkup_server.game.creatures.damage import deal_damage

HALL = "@" + "." * 40


def test_a_sprint_takes_half_the_time_and_ends_when_stamina_does():
    run = table(HALL)
    run.do(Sprint())
    run.walk(*"e" * 20)
    assert (run.view.turn, run.view.vitals.sprinting, run.notes) == (10, False, ["you_winded"])


def test_stamina_comes_back_in_calm_turns_and_from_food_but_not_in_a_fight():
    run = table("@...g", g=enemy("sentry_gun", "e")).toughen()
    run.me.body.fatigue = 20
    assert run.do(Sprint()) == "tired"
    run.do(Wait(), 3)
    run.rouse().do(Wait(), 3)
    assert run.view.vitals.stamina == 3
    assert run.wear("sandwich").view.vitals.stamina == 20


def test_weight_costs_stamina_noise_and_speed():
    run = table(HALL).wear("riot_shield")
    assert (run.view.vitals.noise, run.view.vitals.stats["speed"]) == (3, 9)
    run.do(Sprint())
    run.walk("e", "e")
    assert run.view.vitals.stamina == 16


def bleeding():
    run = table(HALL)
    deal_damage(run.scene, run.me, run.me, 7)
    return run


def test_a_heavy_hit_bleeds_and_leaves_a_trail():
    run = bleeding()
    run.walk(*"e" * 20)
    assert (run.view.vitals.health, run.view.vitals.effects, len(run.layer("blood"))) == (
        20,
        {},
        16,
    )


def test_three_turns_of_pressing_or_a_bandage_stop_the_bleeding():
    run = bleeding()
    run.do(Press(), 2)
    assert "bleeding" in run.view.vitals.effects
    run.do(Press())
    assert (run.view.vitals.health, run.do(Press())) == (23, "unhurt")
    assert bleeding().wear("bandage").view.vitals.effects == {}


def test_machines_do_not_bleed():
    run = table("@g", g=enemy("sentry_gun", "e"))
    deal_damage(run.scene, run.me, run.foe, 7)
    assert (run.foe.body.effects, run.layer("blood")) == ({}, set())


def test_poison_harms_and_slows_and_can_kill():
    run = table(HALL)
    run.me.body.health = 3
    assert run.wear("rat_poison").view.vitals.stats["speed"] == 8
    run.do(Wait(), 9)
    assert run.view.summary.killed_by == "poisoned"


def test_a_flashbang_blinds_both_sides():
    run = table("@.g", g=enemy("patroller", "e"))
    run.give("flashbang")
    run.do(Throw(1, (2, 1)))
    assert "blinded" in run.foe.body.effects
    assert (run.view.sight.bit_count(), run.view.having_role("enemy")) == (9, [])


def test_anything_can_be_thrown_and_an_axe_hurts():
    run = table("@..g", g=enemy("lookout", "e"))
    run.give("fire_axe")
    assert run.do(Throw(1, (4, 5))) == "unseen"
    run.do(Throw(1, (4, 1)))
    assert (
        run.scene.enemies(),
        "fire_axe" in [one.kind for one in run.view.underfoot() + run.view.having_role("item")],
    ) == ([], True)


def test_pills_look_different_in_each_run_and_give_nothing_away():
    style = set()
    for seed in range(12):
        run = table("@i", seed=str(seed), i=item("rat_poison"))
        run.walk("e")
        run.do(PickUp(run.view.underfoot()[0].id))
        run.do(Throw(1, (1, 1)))
        assert b"rat_poison" not in b"".join(map(MSGPACK.encode, run.frames))
        style.add(run.view.having_role("item")[0].kind)
    assert len(style) > 2


def test_taking_a_pill_names_all_of_its_kind_and_is_never_refused():
    run = table("@i", i=item("painkiller")).wear("painkiller")
    assert ("identified" in run.notes, run.view.having_role("item")[0].kind) == (True, "painkiller")


def test_a_doctor_heals_and_names_your_pills():
    run = table("@&")
    run.give("beta_blocker")
    run.me.body.health = 10
    run.walk("e")
    assert (run.view.vitals.health, run.view.kit.pack[1].kind) == (22, "beta_blocker")


def test_a_silenced_pistol_drops_the_unaware_with_one_round():
    run = table("@.g....h", g=enemy("patroller", "e"), h=enemy("lookout", "e")).wear(
        "silenced_pistol"
    )
    run.do(Shoot((3, 1)))
    assert (run.foe.kind, run.foe.mind.state) == ("lookout", "calm")


def test_a_shotgun_spreads_and_loads_two_at_a_time():
    run = table("@.g\n..h", g=enemy("lookout", "e"), h=enemy("lookout", "e")).wear("shotgun")
    run.do(Shoot((3, 1)))
    assert run.foe.body.health == 2
    run.me.gear.gun.count, run.me.gear.ammo["shell"] = 0, 9
    run.do(Reload())
    assert run.me.gear.gun.count == 2


def test_a_rifle_halves_cover_and_goes_through_to_the_next_man():
    run = table("@..dg.h", g=enemy("lookout", "e"), h=enemy("lookout", "e")).wear("rifle")
    assert run.view.having_role("enemy")[0].odds.cover == 75
    run.me.body.aimed = True
    run.do(Shoot((5, 1)))
    assert run.scene.enemies() == []


@pytest.mark.parametrize(
    ("kind", "changes"),
    [
        ("engineer", lambda view: view.kit.keys),
        ("watchman", lambda view: view.tiles.count(0)),
        ("caterer", lambda view: view.kit.pack),
    ],
)
def test_each_trade_pays_in_its_own_way(kind, changes):
    run = table("@H#...", H=Mark(hostage=kind))
    before = changes(run.view)
    run.walk("e")
    assert changes(run.view) != before


@pytest.mark.parametrize(
    ("kind", "stat", "value"),
    [
        ("espresso", "speed", 20),
        ("sleeping_pill", "speed", 7),
        ("beta_blocker", "aim", 15),
        ("morphine", "armour", 2),
    ],
)
def test_a_drug_changes_a_stat_for_a_while(kind, stat, value):
    run = table("@")
    before = run.view.vitals.stats[stat]
    assert run.wear(kind).view.vitals.stats[stat] == value
    run.do(Wait(), 40)
    assert run.view.vitals.stats[stat] == before
