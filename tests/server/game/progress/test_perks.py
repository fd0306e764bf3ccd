"""Refuges, and each perk for its effect."""

import pytest

from tests.support.drawn import enemy, item, party, table
from walkup_protocol.actions import Ability, Choose, Crouch, Reload, Use, Wait
from walkup_protocol.events import Heard
from walkup_server.content.schema.floors import Mark
from walkup_server.game.creatures.damage import deal_damage
from walkup_server.game.creatures.effects import add_effect
from walkup_server.game.progress import heat

REFUGE = Mark(terrain="strongbox", container="first_aid_station")


def test_a_refuge_heals_once_and_offers_one_of_three_perks():
    run = table("@U", U=REFUGE)
    run.me.body.health = 3
    run.walk("e")
    first, second, _ = run.view.vitals.offer
    run.do(Choose(first))
    assert (run.view.vitals.health, run.view.vitals.perks, run.view.vitals.offer) == (
        30,
        (first,),
        (),
    )
    assert (run.do(Choose(second)), run.walk("e")) == ("no_perk", "blocked")


def test_each_of_a_party_gets_a_perk():
    ann, bob = party("1U\n2.", U=REFUGE)
    ann.walk("e")
    assert len(ann.view.vitals.offer) == len(bob.view.vitals.offer) == 3


def test_an_ability_needs_the_perk_and_the_stamina():
    run = table("@...")
    assert run.do(Ability("slide", (2, 1))) == "no_perk"
    run.learn("slide").me.body.fatigue = 19
    assert run.do(Ability("slide", (2, 1))) == "tired"


def hurt(run):
    run.me.body.health = 5
    return run


def emptied(run):
    run.me.gear.gun.count = 0
    return run


TRIALS = {
    "slide": (
        "@....",
        lambda run: run.do(Ability("slide", (2, 1))),
        lambda run: (run.view.at, run.view.turn) == ((4, 1), 1),
    ),
    "dive": (
        "@=.",
        lambda run: run.do(Ability("dive", (2, 1))),
        lambda run: run.view.at == (3, 1),
    ),
    "double_tap": (
        "@.B",
        lambda run: run.do(Ability("double_tap", (3, 1))),
        lambda run: (run.seat.deeds.shots, run.view.turn) == (2, 1),
    ),
    "shove": (
        "@B..",
        lambda run: run.do(Ability("shove", (2, 1))),
        lambda run: run.foe_at == (4, 1) and run.seen.effects == ("stunned",),
    ),
    "listen": (
        "@#....g",
        lambda run: run.do(Ability("listen")),
        lambda run: bool(run.events(Heard)),
    ),
    "radio_bluff": (
        "@#g....",
        lambda run: run.do(Ability("radio_bluff", (7, 1))) and run.do(Wait(), 5),
        lambda run: run.foe_at == (7, 1),
    ),
    "snap_aim": (
        "@",
        lambda run: run.do(Ability("snap_aim")),
        lambda run: run.view.vitals.aimed and run.view.turn == 0,
    ),
    "snatch": (
        "@g",
        lambda run: run.do(Ability("snatch", (2, 1))),
        lambda run: run.foe.gear.gun is None,
    ),
    "light_feet": ("@.g", lambda run: run.walk("e"), lambda run: run.seen.state == "calm"),
    "cat_eyes": (
        "@.....g",
        lambda run: run.cover_with("unlit") or run.do(Wait()),
        lambda run: bool(run.view.having_role("enemy")),
    ),
    "deep_pockets": ("@", lambda run: None, lambda run: run.view.kit.capacity == 8),
    "marathon": ("@", lambda run: None, lambda run: run.view.vitals.stamina == 14),
    "brawler": ("@B#", lambda run: run.walk("e"), lambda run: run.seen.health == 12),
    "unflappable": (
        "@",
        lambda run: add_effect(run.scene, run.me, "suppressed", 3),
        lambda run: not run.me.body.effects,
    ),
    "thick_skin": (
        "@",
        lambda run: deal_damage(run.scene, run.me, run.me, 9),
        lambda run: not run.me.body.effects,
    ),
    "creeper": (
        "@..",
        lambda run: run.do(Crouch()) and run.walk("e", "e"),
        lambda run: run.view.turn == 2,
    ),
    "strangler": ("@B", lambda run: run.walk("e"), lambda run: not run.scene.enemies()),
    "cleaner": ("@g", lambda run: run.walk("e"), lambda run: not run.view.having_role("remains")),
    "fast_hands": ("@", lambda run: emptied(run).do(Reload()), lambda run: run.view.turn == 0),
    "first_aider": (
        "@",
        lambda run: hurt(run).do(Use(0)),
        lambda run: run.view.vitals.health == 27,
    ),
    "scavenger": ("@i", lambda run: run.walk("e"), lambda run: run.view.kit.ammo["9mm"] == 33),
    "low_profile": (
        "@",
        lambda run: [heat.shift(run.scene, 200) for _ in range(2)],
        lambda run: run.match.run.heat_level(run.match.pack) == 0,
    ),
}


@pytest.mark.parametrize("perk", TRIALS)
def test_each_ability_and_trait_does_what_cannot_be_done_without_it(perk):
    """The triggers of every perk are tried in `content/packs/test_builds.py`."""
    drawing, attempt, worked = TRIALS[perk]
    for learnt in (False, True):
        run = table(drawing, g=enemy("lookout", "e"), B=enemy("bruiser", "e"), i=item("bullets"))
        attempt(run.learn(*[perk] * learnt))
        assert worked(run) == learnt
