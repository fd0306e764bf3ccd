"""Outbreak's noise and bites, and each of its perks at work."""

import pytest

from tests.support.drawn import enemy, tile
from tests.support.other_games import Bout, unworded_effects
from walkup_protocol.actions import Push
from walkup_server.content.loader import built_in
from walkup_server.content.schema.floors import Mark

PACK = built_in("outbreak")
MARKS = {
    "#": tile("morgue_wall"),
    "o": tile("bed"),
    "z": enemy("shambler"),
    "u": enemy("shambler", "e"),
    "c": enemy("crawler"),
    "b": enemy("biter"),
    "&": Mark(hostage="nurse"),
    "U": Mark(terrain="strongbox", container="crash_cart"),
}
"""`z` faces the player, and `u` is the same shambler with its back turned."""
EMPTY, STAIRS = "@.........", ("@>", "@.")
NEVER_THE_PLAYERS = {"suppressed", "shaken", "focused", "shielded", "singled_out", "slipping"}
OF_TOWER_RULES = {
    effect
    for rule in built_in().tower_rule.values()
    for effect in (rule.enemy_effect, rule.player_effect)
}


def ward(*drawings, perks=()):
    return Bout(PACK, "ward_floor", MARKS, drawings, list(perks))


def bitten(fight):
    return fight.under(bitten=110)


def mauled(fight, times=1):
    fight.tough().run.rouse().wait_for(lambda: fight.said("they_strike") >= times)
    return fight


@pytest.mark.parametrize(
    ("drawing", "script", "turns"),
    [
        ("@z", lambda f: f.rouse().walk("e"), 4),
        (EMPTY, lambda f: f.dash("e", "e"), 5),
        ("@o..", lambda f: f.do(Push("e")), 4),
        ("@..z", lambda f: f.fire(), 9),
        ("@..z", lambda f: f.luck(mine=False).fire(), 9),
        ("@u", lambda f: f.walk("e"), 0),
        (EMPTY, lambda f: f.walk("e"), 0),
    ],
    ids=["blow", "sprint", "furniture", "hit", "miss", "quiet blow", "walk"],
)
def test_what_is_heard_and_for_how_long(drawing, script, turns):
    assert script(ward(drawing)).left("heard") == turns


def test_being_heard_draws_the_dead_within_ten_steps():
    fight = ward("@.......u.....u")
    assert [one.mind.state for one in fight.wait().foes] == ["calm", "calm"]
    assert [one.mind.state for one in fight.under(heard=2).wait().foes] == ["suspicious", "calm"]


def test_being_heard_brings_a_horde_five_times_as_fast():
    quiet, loud = ward(EMPTY).wait(80), ward(EMPTY).under(heard=100).wait(80)
    assert (quiet.heat, quiet.said("squad")) == (80, 0)
    assert (loud.heat, loud.said("squad")) == (400, 1)


def test_a_shambler_takes_hold_with_a_warning_before_it_bites():
    fight = mauled(ward("@z"))
    assert fight.effects == {"clutched"}
    assert "Cold hands take hold. Next come the teeth: get clear." in fight.log
    assert mauled(fight, 2).effects == {"clutched", "bitten"}
    assert "You are bitten! Take an antiviral before the count runs out." in fight.log


def test_walking_away_breaks_the_hold():
    assert mauled(ward(".....@z")).walk(*"wwww").effects == set()


def test_a_crawler_holds_but_never_bites_and_a_biter_needs_no_hold():
    assert mauled(ward("@c"), 3).effects == {"clutched", "grabbed"}
    assert mauled(ward("@b")).effects == {"bitten"}


@pytest.mark.parametrize("effect", ["bitten", "turning"])
def test_another_bite_leaves_the_clock_alone(effect):
    fight = mauled(ward("@b").under(**{effect: 30}), 2)
    assert fight.view.vitals.effects == {effect: 30 - fight.view.turn}


def test_the_clock_runs_out_into_turning_which_takes_more_than_a_full_health():
    fight = ward(EMPTY).under(bitten=120).wait(120)
    assert (fight.view.vitals.effects, fight.health) == ({"turning": 100}, 997)
    assert fight.wait(100).health == 947 < 1000 - PACK.player["patient"].health


@pytest.mark.parametrize("effect", ["bitten", "turning"])
@pytest.mark.parametrize(
    ("drawing", "cure"),
    [
        (EMPTY, lambda f: f.take("antiviral")),
        ("@&", lambda f: f.walk("e")),
        ("@U", lambda f: f.walk("e")),
    ],
    ids=["antiviral", "nurse", "crash cart"],
)
def test_each_cure_ends_either_stage(drawing, cure, effect):
    assert cure(ward(drawing).under(**{effect: 50})).effects <= {"dosed"}


def test_no_bite_takes_just_after_an_antiviral():
    assert mauled(ward("@b").take("antiviral"), 2).effects == {"dosed"}


def test_every_floor_has_an_antiviral():
    assert all(("antiviral",) in stage.finds for stage in PACK.mode["discharge"].floors)


def test_the_log_has_lines_for_every_effect_that_a_player_can_have():
    assert not PACK.tower_rule
    assert unworded_effects(PACK, PACK.effect.keys() - NEVER_THE_PLAYERS - OF_TOWER_RULES) == []


# By name: the map, what is played and then looked at, and what that gives without it and with it.
ALONE = {
    "listen": ("@u", lambda f: f.walk("e").view.turn, 1, 0),
    "dive": (
        "@o.",
        lambda f: f.under(heard=9, clutched=9).use("dive", (2, 1)).effects,
        {"heard", "clutched"},
        set(),
    ),
    "bed_socks": (EMPTY, lambda f: f.walk(*"eeee").view.turn, 4, 3),
    "bed_rest": (
        "@u",
        lambda f: (f.wait(30).hurt().walk("e").health, f.heat),
        (400, 31),
        (402, 6),
    ),
    "count_to_ten": ("@..z", lambda f: f.wait(3).has("stunned"), False, True),
    "do_not_disturb": (
        "@z",
        lambda f: (f.tough().rouse().walk("e").harm, "heard" in f.effects),
        ([5], True),
        ([100], False),
    ),
    "brawler": ("@z", lambda f: f.tough().rouse().walk("e", "e").harm, [10], [13]),
    "shove": ("@z..", lambda f: mauled(f).run.foe_at, (2, 1), (3, 1)),
    "marathon": ("@z", lambda f: f.rouse().set(fatigue=8).walk("e").me.body.fatigue, 7, 5),
    "second_opinion": ("@..zz", lambda f: f.tough().fire().harm, [7, 0], [7, 5]),
    "lost_property": (
        "@" + "z" * 12,
        lambda f: f.rouse().walk(*"e" * 24).view.kit.ammo.get("9mm", 0) > 0,
        False,
        True,
    ),
    "next_please": ("@zz", lambda f: f.rouse().walk("e").harm, [5, 0], [5, 3]),
    "thick_skin": ("@z", lambda f: 1000 - mauled(bitten(f), 2).health, 6, 4),
    "first_aider": (
        EMPTY,
        lambda f: (f.under(turning=9).hurt().take("grapes").effects, f.health),
        ({"turning"}, 403),
        ({"bitten"}, 404),
    ),
    "bad_blood": ("@z", lambda f: mauled(bitten(f)).harm, [0], [3]),
    "next_of_kin": ("@..z", lambda f: bitten(f).wait(3).has("blinded"), False, True),
    "appetite": ("@u", lambda f: bitten(f).hurt().walk("e").health, 400, 401),
    "carrier": ("@z", lambda f: bitten(f).tough().rouse().walk("e").harm, [5], [7]),
}


def test_every_perk_has_a_case():
    assert set(ALONE) == set(PACK.perk)


@pytest.mark.parametrize("name", ALONE)
def test_each_changes_its_fight(name):
    drawing, script, without, with_it = ALONE[name]
    assert (script(ward(drawing)), script(ward(drawing, perks=[name]))) == (without, with_it)


@pytest.mark.parametrize("name", ["listen", "bed_socks", "count_to_ten"])
def test_some_do_nothing_while_you_are_heard(name):
    drawing, script, _, _ = ALONE[name]
    fight = ward(drawing, perks=[name]).under(heard=50)
    script(fight)
    assert name not in fight.fired


def test_a_carrier_arrives_bitten_and_never_turns():
    fight = ward(*STAIRS, perks=["carrier"]).descend()
    assert fight.effects == {"bitten"}
    assert fight.wait(125).effects == set()


def test_do_not_disturb_turns_an_open_fight_into_bed_rest():
    def healed(*perks):
        return ward("@z", perks=perks).tough().rouse().hurt().walk("e").said("you_heal")

    assert (healed("bed_rest"), healed("bed_rest", "do_not_disturb")) == (0, 1)
