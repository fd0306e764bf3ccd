import pytest

from tests.support.drawn import enemy, table
from walkup_protocol.actions import (
    Press,
    Push,
    Throw,
    Wait,
)
from walkup_protocol.events import Shot
from walkup_server.game.creatures.damage import deal_damage

HALL = "@" + "." * 40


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


def test_nobody_can_be_kept_stunned():
    run = table("@dg", g=enemy("patroller")).toughen().rouse()
    run.do(Push("e"), 12)
    assert run.events(Shot)
