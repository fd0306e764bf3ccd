"""Lieutenants: the deal, their rules, and their one retreat."""

from collections import Counter

import pytest

from tests.support.drawn import enemy, shaped, tower
from walkup_protocol.actions import Fire, Reload, Wait
from walkup_server.content.loader import built_in
from walkup_server.game.creatures.effects import add_effect
from walkup_server.game.generation.build import FloorInputs, build_floor
from walkup_server.game.generation.contents import deal
from walkup_server.game.progress import lieutenants
from walkup_shared.geometry.grid import box, has, steps_between

PACK = built_in()
ABOVE = "@....#..........\n.....+.........<"


def test_each_seed_deals_three_of_eight_and_any_can_come_first():
    deals = [
        tuple(deal.lieutenants(str(seed), PACK.mode["express"]).values()) for seed in range(80)
    ]
    assert all(len(set(one)) == 3 for one in deals) and len(set(deals)) > 60
    assert len(Counter(one[0] for one in deals)) == 8
    assert len({one.rule for one in PACK.lieutenant.values()}) == 8


def test_they_are_named_in_the_lobby():
    run = tower(4)
    named = [one.args for one in run.view.history if one.id == "lieutenant_named"]
    assert named == [
        {"who": f"kind.{one.kind}", "floor": one.floor} for one in run.view.climb.lieutenants
    ]
    assert [one.floor for one in run.view.climb.lieutenants] == [3, 5, 7]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(8))
def test_each_waits_in_his_own_room_and_nowhere_else(seed):
    dealt = deal.lieutenants(str(seed), PACK.mode["express"])
    for number in range(3, 8):
        inputs = FloorInputs(other_route=seed % 2 == 1)
        floor = build_floor(PACK, str(seed), "express", "normal", number, inputs)
        there = [one for one in floor.entities if one.kind in PACK.lieutenant]
        assert [one.kind for one in there] == ([dealt[number]] if number in dealt else [])
        for one in there:
            (room,) = [site for site in floor.sites if site.name == PACK.lieutenant[one.kind].room]
            assert has(box(*room.area), one.at)


def test_each_takes_charge_above_the_one_before_and_keeps_it_until_beaten():
    run = tower(1).match.run
    first, second, third = lieutenants.dealt(PACK, run).values()
    held = {floor: lieutenants.in_charge(PACK, run, floor) for floor in (1, 2, 4, 6)}
    assert held == {1: [], 2: [first], 4: [first, second], 6: [first, second, third]}
    run.remember(3, "stopped", f"kind.{first}")
    assert lieutenants.in_charge(PACK, run, 6) == [second, third]


def _meeting(kind):
    stages, mode = [{}, {"lieutenant": 100}], {"lieutenants": (kind,)}
    run = shaped("@<", "@..g\n...<", ABOVE, "@", stages=stages, mode=mode, g=enemy(kind, "e"))
    run.me.gear.ammo["9mm"] = 100
    return run.toughen().climb()


def _shoot_until(run, note):
    for _ in range(80):
        if note not in run.notes:
            seen = [one for one in run.view.having_role("enemy") if one.kind in PACK.lieutenant]
            shot = run.do(Fire(seen[0].id) if seen else Wait())
            if shot == "empty":
                run.do(Reload())
    assert note in run.notes


@pytest.mark.parametrize("kind", PACK.lieutenant)
def test_at_half_health_he_falls_back_to_the_stairs_above_with_his_rule_unbroken(kind):
    run, rule = _meeting(kind), PACK.lieutenant[kind].rule
    _shoot_until(run, "they_retreated")
    assert kind not in [one.kind for one in run.scene.enemies()]
    assert [(one.floor, one.state) for one in run.view.climb.lieutenants] == [(3, "retreated")]
    for other in list(run.scene.enemies()):
        run.scene.floor.entities.remove(other)
    run.wait_for(lambda: not run.layer("smoke") and not run.layer("fire"))
    run.me.at = run.scene.floor.exit
    him = run.climb().real(kind)
    assert steps_between(him.at, run.scene.floor.exit) <= 2 and rule in run.view.tally.tower_rules
    assert 2 * him.body.health > him.body.max_health
    assert f"kind.{kind}" in [one.subject for one in run.view.marks]


def test_he_retreats_only_once_and_his_rule_ends_with_him():
    run = _meeting("underwriter")
    _shoot_until(run, "they_retreated")
    run.me.at = run.scene.floor.exit
    run.me.at = run.climb().real("underwriter").at - 2
    _shoot_until(run, "they_die")
    run.do(Wait())
    assert run.notes.count("they_retreated") == 1 and "rule_lifted" in run.notes
    assert run.view.climb.lieutenants[0].state == "beaten" and not run.view.tally.tower_rules


def test_one_who_is_stunned_cannot_retreat():
    run = _meeting("bailiff")
    add_effect(run.scene, run.foe, "stunned", 50)
    _shoot_until(run, "they_die")
    assert "they_retreated" not in run.notes
