"""Undercroft's lantern, and each of its blessings at work."""

import pytest
from msgspec.structs import replace

from tests.support.drawn import enemy, tile
from tests.support.other_games import Bout, unworded_effects
from walkup_protocol.actions import Reload, Stop
from walkup_protocol.events import Note
from walkup_server.content.loader import built_in
from walkup_server.game.model.spawn import new_thing

PACK = built_in("undercroft")
UNLIT = replace(PACK, terrain=PACK.terrain | {"way_up": replace(PACK.terrain["way_up"], light=0)})
"""The player starts on the way up, whose light would fill the lantern."""
MARKS = {
    "#": tile("bedrock"),
    "i": tile("glowcap"),
    "g": enemy("goblin"),
    "u": enemy("goblin", "e"),
    "s": enemy("slinger"),
    "T": enemy("troll", "e"),
}
"""`g` faces the player, and `u` is the same goblin with its back turned."""
EMPTY, OPEN = "@.........", "@...g"


def cave(*drawings, perks=()):
    return Bout(UNLIT, "earth", MARKS, drawings, list(perks)).layer("unlit")


def low(fight):
    return fight.under(guttering=15)


def test_the_lantern_burns_bright_gutters_goes_out_and_catches_again():
    fight = cave(EMPTY)
    assert fight.view.vitals.effects == {"lit": 20}
    assert fight.wait(20).view.vitals.effects == {"guttering": 15}
    assert "Your lantern burns low. Make for fungus (♠) or fire." in fight.log
    assert fight.wait(16).effects == {"benighted"}
    assert "Your lantern is out, and the drums know it." in fight.log
    assert fight.wait(30).effects == {"guttering"}


@pytest.mark.parametrize(("effect", "reach"), [("lit", 6), ("guttering", 3), ("benighted", 2)])
def test_the_lantern_decides_how_far_you_see(effect, reach):
    def sees(gap):
        return bool(
            cave("@" + "." * (gap - 1) + "u").under(**{effect: 9}).view.having_role("enemy")
        )

    assert (sees(reach), sees(reach + 1)) == (True, False)


@pytest.mark.parametrize("effect", ["lit", "guttering", "benighted"])
def test_the_light_of_fungus_fills_it(effect):
    fight = cave("@...i").under(**{effect: 5})
    assert fight.walk("e").view.vitals.effects == {effect: 4}
    assert fight.walk("e").view.vitals.effects == {"lit": 19}


def test_a_new_cave_fills_it():
    assert cave("@>", "@.").under(guttering=9).descend().left("lit") == 20


def test_oil_keeps_it_full_until_the_oil_is_gone():
    fight = cave(EMPTY).under(benighted=30).take("lamp_oil").wait(75)
    assert (fight.effects, fight.left("lit") >= 19) == ({"lit", "oiled"}, True)
    assert fight.wait(30).effects == {"guttering"}


def test_a_dead_lantern_spoils_aim_worsens_blows_and_stirs_the_drums():
    def under(**effects):
        odds = cave("@.g").under(**effects).fire().run.events(Note)
        chance = next(one.args["chance"] for one in odds if one.id == "you_hit")
        wounds = cave("@g").under(**effects).rouse().run.until("they_strike").wounds
        return chance, wounds, cave(EMPTY).under(**effects).wait(5).heat

    assert (under(lit=20), under(benighted=20)) == ((90, 4, 5), (70, 6, 15))


@pytest.mark.parametrize("spell", ["spark", "frost", "ember", "thunder"])
def test_readying_a_spell_in_the_dark_leaves_it_guttering(spell):
    fight = cave(EMPTY)
    fight.me.gear.worn["spell"] = new_thing(PACK, spell)
    assert fight.reload().effects == {"guttering"}


def test_readying_costs_no_light_by_fungus_with_oil_or_for_a_bow():
    assert cave("@i").reload().effects == {"lit"}
    assert cave(EMPTY).take("lamp_oil").reload().effects == {"lit", "oiled"}
    archer = cave(EMPTY).take("bow")
    archer.me.gear.ammo["arrow"] = 1
    assert (archer.reload().loaded, archer.effects) == (1, {"lit"})


def test_a_run_begins_with_nine_casts():
    fight = cave("@.T").tough(1000, 1000)
    for _ in range(5):
        fight.fire(times=3).do(Reload(), Stop())
    assert fight.said("you_hit") == 9


def test_the_log_has_lines_for_every_effect():
    assert unworded_effects(PACK, PACK.effect) == []


# By name: the map, what is played and then looked at, and what that gives without it and with it.
ALONE = {
    "brawler": ("@g", lambda f: f.tough().rouse().walk("e").harm, [5], [7]),
    "tallow": ("@u", lambda f: low(f).walk("e").effects, {"guttering"}, {"lit"}),
    "glare": ("@..g", lambda f: f.wait(3).has("blinded"), False, True),
    "first_aider": (
        EMPTY,
        lambda f: (f.hurt().take("salve").health, "oiled" in f.effects),
        (416, False),
        (424, True),
    ),
    "hot_oil": (
        "@g",
        lambda f: f.under(oiled=9).tough().rouse().walk("e").has("burning"),
        False,
        True,
    ),
    "small_sun": ("@g", lambda f: f.tough().rouse().wait(2).harm, [0], [3]),
    "cat_eyes": (EMPTY, lambda f: f.walk(*"eeee").left("guttering"), 11, 12),
    "listen": ("@..g", lambda f: "hasted" in f.wait(3).effects, False, True),
    "strangler": (
        "@T",
        lambda f: (low(f).hurt().walk("e").health, f.harm),
        (400, [4]),
        (404, [26]),
    ),
    "thick_skin": ("@g", lambda f: 1000 - f.rouse().wait(3).health, 12, 6),
    "snuffer": (
        "@u.u",
        lambda f: (f.walk("e").effects, f.has("blinded", 1)),
        ({"lit"}, False),
        ({"guttering"}, True),
    ),
    "bogeyman": ("@g", lambda f: f.tough().rouse().walk("e").harm, [5], [100]),
    "double_tap": (
        OPEN,
        lambda f: (f.tough().use("double_tap", (5, 1)).harm, f.loaded),
        ([0], 3),
        ([10], 2),
    ),
    "shove": ("@g...", lambda f: f.use("shove", (2, 1)).has("limned"), False, True),
    "foxfire": (
        "@.g",
        lambda f: (low(f).tough(11).fire(times=2).harm, f.effects),
        ([99], {"guttering"}),
        ([100], {"lit"}),
    ),
    "gleaner": ("i@u", lambda f: f.walk("e").view.kit.ammo["mana"], 6, 8),
    "last_word": (OPEN, lambda f: (f.rounds(1).fire().harm, f.loaded), ([5], 0), ([9], 1)),
    "wildfire": (
        "@...gg",
        lambda f: (f.weak(1).fire().harm, f.loaded),
        ([5, 8], 2),
        ([5, 9], 3),
    ),
}
NEED_LIGHT = ("brawler", "glare", "small_sun")
NEED_DARK = ("cat_eyes", "listen", "thick_skin", "bogeyman")


def test_every_blessing_has_a_case():
    assert set(ALONE) == set(PACK.perk)


@pytest.mark.parametrize("name", ALONE)
def test_each_changes_its_fight(name):
    drawing, script, without, with_it = ALONE[name]
    fights = cave(drawing), cave(drawing, perks=[name])
    assert [script(low(one) if name in NEED_DARK else one) for one in fights] == [without, with_it]


@pytest.mark.parametrize("name", NEED_LIGHT + NEED_DARK)
def test_some_do_nothing_in_the_wrong_light(name):
    drawing, script, _, _ = ALONE[name]
    fight = cave(drawing, perks=[name])
    script(low(fight) if name in NEED_LIGHT else fight)
    assert name not in fight.fired


def test_hot_oil_brings_a_flask_to_each_new_cave():
    assert cave("@>", "@.", perks=["hot_oil"]).descend().pack.count("lamp_oil") == 2


def test_herb_lore_feeds_hot_oil():
    fight = cave("@g", perks=["first_aider", "hot_oil"]).tough().hurt().rouse()
    assert fight.take("salve").walk("e").has("burning")


def test_an_ear_to_the_rock_dodges_stones_in_the_dark():
    chances = [low(cave("@..s", perks=perks)).rouse().wait().chances for perks in ([], ["listen"])]
    assert chances[0][0] - chances[1][0] == 30


def test_a_bogeyman_is_never_the_worse_for_a_dead_lantern():
    assert cave(EMPTY, perks=["bogeyman"]).wait(40).effects == set()
