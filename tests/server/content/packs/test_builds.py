"""Each of the tower's perks and named items at work, and some that do more together."""

from collections import Counter
from itertools import combinations
from math import dist

import pytest

from tests.support.builds import Fight
from walkup_protocol.actions import Push, Shoot, Use, Vault
from walkup_server.content.loader import built_in
from walkup_server.view.catalogue import describe

PACK = built_in()
OPEN, ROOM, PAIR = "@...g", ".....\n@...g\n.....", "@...gg"
BEHIND, DUG_IN, STAIRS = "@u...", "@...dg", ("@<", "@.")
FLANK = "......\n......\n@...dg"
SQUAD = "@...Z\n....F"


def hurt(fight):
    return fight.set(health=400)


def flanking(fight):
    return fight.tough().rouse().walk("ne", "ne", "e", "e")


# By name: the map, what is played and then looked at, and what that gives without it and with it.
ALONE = {
    "slide": ("@....", lambda f: f.use("slide", (2, 1)).view.at, (1, 1), (4, 1)),
    "listen": ("@+.g", lambda f: f.walk("e").effects, set(), {"focused"}),
    "radio_bluff": ("@u#u", lambda f: f.walk("e").has("slowed", 1), False, True),
    "light_feet": (ROOM, lambda f: f.rouse().walk("n").chances, [35], [15]),
    "cat_eyes": ("@.g", lambda f: f.layer("unlit").fire().harm, [4], [7]),
    "creeper": ("@d..g", lambda f: f.rouse().wait().chances, [25], [15]),
    "strangler": ("@B", lambda f: hurt(f).walk("e").me.body.health, 400, 403),
    "cleaner": (BEHIND, lambda f: f.walk("e").view.kit.ammo["9mm"], 24, 27),
    "low_profile": (OPEN, lambda f: f.wait(3).has("blinded"), False, True),
    "one_breath": (BEHIND, lambda f: f.walk("e").view.turn, 1, 0),
    "human_shield": (BEHIND, lambda f: f.walk("e").effects, set(), {"shielded"}),
    "cold_open": ("@..u", lambda f: f.fire().harm, [4], [9]),
    "smoke_break": (OPEN, lambda f: "smoke" in hurt(f).rouse().wait().view.layers, False, True),
    "lights_out": ("@u.u", lambda f: f.walk("e").has("blinded", 1), False, True),
    "vanishing_act": (
        ".#######\n.#######\n@......Z",
        lambda f: f.rouse().wait().walk("n", "n").wait().foes[0].mind.state,
        "alert",
        "calm",
    ),
    "second_shadow": ("@g", lambda f: f.rouse().walk("e").said("you_takedown"), 0, 1),
    "dive": ("@d.", lambda f: f.use("dive", (2, 1)).view.at, (1, 1), (3, 1)),
    "double_tap": (OPEN, lambda f: f.use("double_tap", (5, 1)).harm, [0], [8]),
    "snap_aim": (OPEN, lambda f: f.use("snap_aim").fire().harm, [4], [6]),
    "fast_hands": (OPEN, lambda f: f.reload().fire().harm, [4], [6]),
    "marathon": (OPEN, lambda f: f.rouse().set(fatigue=8).weak().fire().me.body.fatigue, 7, 4),
    "showboat": ("@d..g", lambda f: f.rouse().do(Vault("e")).harm, [0], [4]),
    "last_round": (OPEN, lambda f: f.rounds(1).tough(9).fire().me.gear.gun.count, 0, 12),
    "seeing_red": (OPEN, lambda f: hurt(f).rouse().wait().effects, set(), {"hasted"}),
    "angles": (FLANK, lambda f: flanking(f).fire().harm, [6], [9]),
    "return_fire": (ROOM, lambda f: f.luck(theirs=False).rouse().walk("n").harm, [0], [4]),
    "covering_fire": (
        ROOM,
        lambda f: f.tough().rouse().wait().walk("n").fire().chances[-1],
        95,
        30,
    ),
    "ricochet": ("@..uu\n...d.", lambda f: f.fire().harm, [4, 0], [4, 2]),
    "momentum": (ROOM, lambda f: f.walk("n").fire().harm, [4], [6]),
    "run_and_gun": (ROOM, lambda f: f.rouse().dash("n").harm, [0], [4]),
    "high_noon": (OPEN, lambda f: f.weak().fire().view.turn, 1, 0),
    "shove": ("@g..", lambda f: f.use("shove", (2, 1)).has("stunned"), False, True),
    "deep_pockets": (STAIRS, lambda f: f.climb().pack[1:], [], ["grenade", "flashbang"]),
    "scavenger": (
        "@" + "u" * 12,
        lambda f: "firebomb" in f.walk(*"e" * 24).pack,
        False,
        True,
    ),
    "thick_skin": (OPEN, lambda f: hurt(f).rouse().wait().effects, set(), {"numb"}),
    "live_wire": (PAIR, lambda f: f.layer("wet").fire().harm, [4, 0], [6, 4]),
    "burst_pipe": (OPEN, lambda f: "wet" in f.fire().view.layers, False, True),
    "rewire": ("@..T", lambda f: f.weak().fire().lying("turned_sentry"), 0, 1),
    "splinters": (DUG_IN, lambda f: f.luck(mine=False).do(Push("e")).fire().harm, [0], [3]),
    "good_arm": ("@...", lambda f: f.throw("stapler", (4, 1)).view.turn, 1, 0),
    "fire_marshal": (STAIRS, lambda f: f.climb().pack[1:], [], ["firebomb"]),
    "sparks": (OPEN, lambda f: f.tough().fire(times=6).said("they_affected") > 0, False, True),
    "insurance": ("@....0u", lambda f: hurt(f).weak().do(Shoot((6, 1))).me.body.health, 400, 404),
    "parting_gift": (PAIR, lambda f: f.weak().fire().harm[1], 0, 5),
    "act_of_god": ("@....0u", lambda f: f.weak().do(Shoot((6, 1))).pack[1:], [], ["firework"]),
    "condemned": (
        DUG_IN,
        lambda f: (f.fire().harm, f.run.ground(5, 1)),
        ([4], "desk"),
        ([9], "debris"),
    ),
    "snatch": (OPEN, lambda f: f.afflict("shaken").fire().lying("service_revolver"), 0, 1),
    "brawler": ("@gg", lambda f: f.rouse().walk("e").has("shaken", 1), False, True),
    "unflappable": (OPEN, lambda f: f.luck(theirs=False).rouse().wait().has("shaken"), False, True),
    "first_aider": ("@", lambda f: hurt(f).do(Use(0)).effects, set(), {"shielded"}),
    "hands_up": (OPEN, lambda f: f.tough(5, 10).aim().said("they_surrendered"), 0, 1),
    "exit_interview": (
        "@..P",
        lambda f: hurt(f).weak().rouse().wait().me.body.health,
        400,
        404,
    ),
    "headhunter": (SQUAD, lambda f: f.tough().rouse().fire().harm[0], 3, 8),
    "bad_news": (PAIR, lambda f: f.weak().fire().has("shaken", 1), False, True),
    "thank_you_card": ("@&&", lambda f: f.walk("e").effects, set(), {"numb"}),
    "named_and_shamed": (OPEN, lambda f: f.tough().fire(times=2).harm, [8], [10]),
    "soft_target": (OPEN, lambda f: f.afflict("shaken").fire().harm, [4], [7]),
    "pep_talk": (PAIR, lambda f: f.weak().fire().fire(1).harm[1], 4, 6),
    "severance": (OPEN, lambda f: f.tough(50).fire(times=8).said("they_surrendered"), 0, 1),
    "new_management": (PAIR, lambda f: f.tough(50).fire().lying("turncoat"), 0, 1),
    "mass_layoff": (PAIR, lambda f: f.tough(50).weak().fire().said("they_surrendered"), 0, 1),
    "instant_camera": (OPEN, lambda f: f.wait(3).has("blinded"), False, True),
    "dictaphone": (
        "@..u\n###.\n...u",
        lambda f: f.weak().fire().foes[1].mind.state,
        "suspicious",
        "calm",
    ),
    "felt_slippers": ("@....", lambda f: f.dash("e", "e").stamina, 8, 6),
    "piano_wire": ("@B", lambda f: f.walk("e").effects, set(), {"hasted"}),
    "stage_blacks": (OPEN, lambda f: f.rouse().wait().chances, [50], [60]),
    "ether_rag": (
        "@g",
        lambda f: (f.rouse().walk("e").has("stunned"), f.effects),
        (False, set()),
        (True, {"slowed"}),
    ),
    "personal_stereo": (OPEN, lambda f: f.weak().fire().effects, set(), {"hasted"}),
    "roller_skates": (ROOM, lambda f: f.dash("n", "s").fire().view.turn, 2, 1),
    "duelling_pistol": (PAIR, lambda f: f.fire().fire(1).harm, [4, 4], [10, 10]),
    "white_tuxedo": (
        OPEN,
        lambda f: f.luck(theirs=False).rouse().set(fatigue=9).wait().stamina,
        1,
        3,
    ),
    "champagne_sabre": ("@.g", lambda f: f.tough().rouse().walk("e", "e").harm, [3], [14]),
    "hip_flask": (ROOM, lambda f: hurt(f).weak().walk("n").fire().me.body.health, 400, 403),
    "fire_hose": ("@..g..", lambda f: "wet" in f.fire().view.layers, False, True),
    "mail_trolley": (OPEN, lambda f: f.rouse().wait().chances, [50], [25]),
    "car_battery": (OPEN, lambda f: f.layer("wet").fire().has("stunned"), False, True),
    "blowtorch": ("@.gg", lambda f: f.fire().has("burning", 1), False, True),
    "hard_hat": ("@....0u", lambda f: f.weak().do(Shoot((6, 1))).effects, set(), {"numb"}),
    "confetti_cannon": (PAIR, lambda f: f.fire().harm[1], 0, 5),
    "megaphone": (PAIR, lambda f: f.aim().has("shaken", 1), False, True),
    "clipboard": ("@&&", lambda f: hurt(f).walk("e").me.body.health, 400, 405),
    "chequebook": (OPEN, lambda f: f.tough(50).fire().said("they_surrendered"), 0, 1),
    "hi_vis_vest": (OPEN, lambda f: f.rouse().wait(2).chances, [50, 75], [60, 30]),
    "directors_lanyard": (OPEN, lambda f: f.rouse().wait().chances, [50], [35]),
    "starting_pistol": (PAIR, lambda f: f.fire().has("shaken", 1), False, True),
}

# The map, and a figure that is higher with both than the sum of what each adds alone.
TOGETHER = {
    ("burst_pipe", "live_wire"): (PAIR, lambda f: sum(f.tough().fire(times=2).harm)),
    ("fire_hose", "car_battery"): ("@..g", lambda f: f.tough().fire().has("stunned")),
    ("sparks", "fire_marshal"): (OPEN, lambda f: f.tough().fire(times=6).harm[0]),
    ("parting_gift", "insurance"): (PAIR, lambda f: hurt(f).weak().weak(1).fire().me.body.health),
    ("bad_news", "soft_target"): (PAIR, lambda f: f.weak().fire().fire(1).harm[1]),
    ("unflappable", "hands_up"): (
        OPEN,
        lambda f: f.luck(theirs=False).rouse().wait().aim().said("they_surrendered"),
    ),
    ("new_management", "exit_interview"): (
        OPEN,
        lambda f: hurt(f).tough(50).fire().said("you_heal"),
    ),
    ("dive", "showboat"): (".....\n.....\n@...g", lambda f: f.rouse().use("dive", (1, 2)).harm[0]),
    ("second_shadow", "human_shield"): ("@g", lambda f: "shielded" in f.rouse().walk("e").effects),
    ("run_and_gun", "momentum"): (ROOM, lambda f: f.rouse().dash("n").harm[0]),
    ("snap_aim", "hands_up"): (
        OPEN,
        lambda f: f.tough(5, 10).use("snap_aim").said("they_surrendered"),
    ),
    ("slide", "showboat"): ("@...\n....\n...g", lambda f: f.rouse().use("slide", (2, 1)).harm[0]),
    ("run_and_gun", "burst_pipe"): (ROOM, lambda f: "wet" in f.rouse().dash("n").view.layers),
    ("strangler", "first_aider"): ("@B", lambda f: hurt(f).walk("e").me.body.health),
}


def play(names, drawing, script):
    fight = Fight(names, *([drawing] if isinstance(drawing, str) else drawing))
    return script(fight), fight


def test_every_perk_and_named_item_has_a_case():
    assert set(ALONE) == {*PACK.perk, *(name for name, one in PACK.item.items() if one.family)}


@pytest.mark.parametrize("name", ALONE)
def test_each_changes_its_fight_and_is_told_as_it_does(name):
    drawing, script, without, with_it = ALONE[name]
    (before, _), (after, fight) = play([], drawing, script), play([name], drawing, script)
    assert (before, after) == (without, with_it)
    assert name in fight.fired


@pytest.mark.parametrize("pair", TOGETHER, ids="+".join)
def test_two_do_more_than_their_parts_and_the_catalogue_says_that_they_combine(pair):
    none, first, second, both = (
        play(names, *TOGETHER[pair])[0] for names in ((), pair[:1], pair[1:], pair)
    )
    assert both - none > (first - none) + (second - none)
    told = describe(PACK)
    one, other = (told.perks.get(name) or told.kinds[name] for name in pair)
    assert {*one.makes} & {*other.needs} or {*one.needs} & {*other.makes}


def test_four_of_those_cross_families():
    families = [{(PACK.perk | PACK.item)[name].family for name in pair} for pair in TOGETHER]
    assert len(families) >= 12
    assert sum(len(one) > 1 for one in families) >= 4


def test_each_family_has_twelve_perks_two_capstones_and_six_named_items():
    perks = Counter((one.family, one.capstone) for one in PACK.perk.values())
    items = Counter(one.family for one in PACK.item.values())
    for family in PACK.families:
        assert (perks[family, False] >= 12, perks[family, True], items[family]) == (True, 2, 6)
    assert (len(PACK.families), len(PACK.item) >= 100) == (4, True)
    assert {one.family for one in PACK.kit.values()} == set(PACK.families)


def test_no_two_guns_look_alike():
    guns = {name: one for name, one in PACK.item.items() if one.gun}
    alike = [
        (name, other_name)
        for (name, one), (other_name, other) in combinations(guns.items(), 2)
        if one.glyph == other.glyph
        and dist(bytes.fromhex(one.colour[1:]), bytes.fromhex(other.colour[1:])) < 50
    ]
    assert alike == []


TRIGGERED = {
    "light_feet": (ROOM, lambda f: f.luck(theirs=False).rouse().walk("n", "s", "s").chances),
    "cat_eyes": ("@.g#u", lambda f: f.layer("unlit").weak().fire().said("you_triggered")),
    "stage_blacks": ("@d..g", lambda f: f.luck(theirs=False).rouse().wait().has("blinded")),
    "mail_trolley": ("@.g..", lambda f: f.dash("e").harm),
    "directors_lanyard": (OPEN, lambda f: f.wait(3).said("you_triggered")),
}


@pytest.mark.parametrize("name", TRIGGERED)
def test_those_that_change_the_odds_also_make_something_happen(name):
    assert play([name], *TRIGGERED[name])[0] != play([], *TRIGGERED[name])[0]


@pytest.mark.parametrize(
    ("name", "drawing", "script"),
    [
        ("radio_bluff", "@u#{}", lambda f: f.walk("e")),
        ("bad_news", "@...u\n####.\n####.\n####{}", lambda f: f.weak().fire()),
    ],
)
def test_whether_one_fires_says_nothing_of_who_is_unseen(name, drawing, script):
    with_him, without = (script(Fight([name], drawing.format(one))).fired for one in "u.")
    assert with_him == without


def test_a_price_is_not_paid_for_nothing():
    fight = Fight(["chequebook"], "@..T").tough(50).fire()
    assert fight.fired == set()
