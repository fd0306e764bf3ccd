"""What each manner of moving brings with it."""

import pytest

from tests.support.drawn import enemy, party, table, tile
from walkup_protocol.actions import Ability, Aim, Crouch, Drag, Sprint, Vault, Wait
from walkup_server.game.creatures.damage import deal_damage
from walkup_server.game.model.entities import Entity
from walkup_server.game.model.facts import subject_at
from walkup_server.game.model.seat import Condition
from walkup_server.game.model.spawn import lying, new_device, new_thing
from walkup_server.game.model.surfaces import reshape
from walkup_server.game.motion import Manner, bring_onto_floor, knock_back, move_creature
from walkup_shared.geometry.grid import cell, point

TO = cell(2, 1)


def moved(manner, prepare):
    run = table("@...\n..g.", g=enemy("lookout", "e")).toughen()
    prepare(run)
    move_creature(run.scene, run.me, TO, manner)
    assert run.me.at == TO
    return run


def add(run, entity):
    return run.scene.floor.entities.add(entity)


def is_heard(manner):
    run = moved(manner, lambda run: reshape(run.scene, run.me, TO, "shards"))
    return run.foe.mind.state == "suspicious"


def picks_up(manner):
    run = moved(manner, lambda run: add(run, lying(new_thing(run.match.pack, "keycard"), TO)))
    return bool(run.match.run.keys)


def is_cut(manner):
    run = moved(manner, lambda run: reshape(run.scene, run.me, TO, "shards"))
    return "bleeding" in run.me.body.effects


def catches_fire(manner):
    run = moved(manner, lambda run: run.scene.floor.layers.add("fire", 1 << TO))
    return "burning" in run.me.body.effects


def springs_a_trap(manner):
    run = moved(manner, lambda run: add(run, new_device(run.match.pack, "armed_mine", TO)))
    return not run.scene.floor.entities.devices


def loses_aim(manner):
    return not moved(manner, lambda run: run.do(Aim())).me.body.aimed


CONSEQUENCES = {
    Manner.WALK: {loses_aim, catches_fire, springs_a_trap, picks_up, is_heard},
    Manner.VAULT: {loses_aim, catches_fire, springs_a_trap, picks_up, is_heard, is_cut},
    Manner.TUMBLE: {loses_aim, catches_fire, springs_a_trap, picks_up, is_cut},
    Manner.KNOCKED: {loses_aim, catches_fire, springs_a_trap, is_cut},
    Manner.ASIDE: {loses_aim, catches_fire, springs_a_trap},
    Manner.DRAGGED: {loses_aim},
}


@pytest.mark.parametrize("manner", Manner)
def test_each_manner_has_its_own_consequences_and_no_others(manner):
    found = {happens for happens in CONSEQUENCES[Manner.VAULT] if happens(manner)}
    assert found == CONSEQUENCES[manner]


def test_a_vault_ends_standing_and_a_tumble_crouched():
    assert not moved(Manner.VAULT, lambda run: run.do(Crouch())).me.body.crouched
    body = moved(Manner.TUMBLE, lambda run: run.do(Sprint())).me.body
    assert (body.crouched, body.sprinting) == (True, False)


def test_an_enemy_who_is_knocked_back_loses_its_route_and_its_marked_attack():
    run = table("@g..", g=enemy("bruiser"))
    run.foe.mind.route, run.foe.mind.marked = [cell(1, 1)], [cell(1, 1)]
    knock_back(run.scene, run.foe, run.me.at)
    assert (run.foe_at, run.foe.mind.route, run.foe.mind.marked) == ((3, 1), [], [])


@pytest.mark.parametrize(("crouched", "state"), [(False, "suspicious"), (True, "calm")])
def test_pushing_past_a_teammate_is_as_loud_as_any_step(crouched, state):
    ann, bob = party("12g", g=enemy("lookout", "e"))
    reshape(bob.scene, bob.me, bob.me.at, "shards")
    ann.me.body.crouched = crouched
    ann.walk("e")
    assert (ann.view.at, bob.view.at, ann.foe.mind.state) == ((2, 1), (1, 1), state)


def test_a_sprinter_who_pushes_past_spends_stamina_and_is_cut_by_shards():
    ann, bob = party("12.")
    reshape(bob.scene, bob.me, bob.me.at, "shards")
    ann.do(Sprint())
    ann.walk("e")
    assert (ann.me.body.fatigue, list(ann.me.body.effects)) == (1, ["bleeding"])
    assert (bob.me.body.fatigue, bob.me.body.effects) == (0, {})


def dragging(drawing, **marks):
    """The first player has hold of the second, who is down."""
    ann, bob, *others = party(drawing, **marks)
    deal_damage(bob.scene, subject_at(0, "drop"), bob.me, 999)
    ann.do(Drag())
    assert ann.view.crew.dragging
    return ann, bob, *others


@pytest.mark.parametrize("action", [Vault("e"), Ability("dive", (4, 1))])
def test_leaping_away_lets_go_and_the_countdown_to_capture_runs_again(action):
    ann, bob = dragging("21d..", d=tile("desk"))
    ann.learn("dive").do(action)
    assert (ann.view.at, bob.view.at, ann.view.crew.dragging) == ((4, 1), (1, 1), False)
    ann.do(Wait(), 11)
    assert bob.seat.condition is Condition.CAPTURED


def test_whoever_is_knocked_or_pushed_out_of_reach_lets_go():
    ann, bob = dragging("21..")
    knock_back(ann.scene, ann.me, bob.me.at)
    assert (point(ann.me.at), ann.seat.grip) == ((3, 1), None)
    ann, bob, cy = dragging("213.")
    cy.walk("w")
    assert (ann.view.at, ann.view.crew.dragging) == ((3, 1), False)


def test_of_two_who_hold_one_teammate_the_one_left_behind_lets_go():
    ann, bob, cy = dragging("321..")
    cy.do(Drag())
    assert cy.view.crew.dragging
    ann.walk("e")
    assert (bob.view.at, ann.view.crew.dragging, cy.view.crew.dragging) == ((3, 1), True, False)


def test_a_player_who_drops_out_lets_go_of_a_body():
    ann, _ = party("1.2")
    add(ann, Entity(ann.match.pack.enemy["lookout"].remains, TO))
    ann.do(Drag())
    assert ann.seat.grip
    ann.enter_seat_event("dropped")
    assert not ann.seat.grip


@pytest.mark.parametrize(("who", "burns"), [("me", False), ("foe", True)])
def test_coming_onto_a_floor_only_an_enemy_is_hurt_by_the_landing(who, burns):
    run = table("@..g", g=enemy("lookout", "e"))
    run.scene.floor.entities.remove(creature := getattr(run, who))
    run.scene.floor.layers.add("fire", 1 << TO)
    bring_onto_floor(run.scene, creature, TO)
    assert (creature.at, "burning" in creature.body.effects) == (TO, burns)
