"""Triggers: when they fire, in what order, and that they always end."""

import random
from typing import get_args

import msgspec
import pytest

from tests.support.drawn import enemy
from tests.support.triggers import given
from walkup_protocol.actions import Crouch, Fire, Move, Reload, Vault, Wait
from walkup_server.content.schema.triggers import Condition, Event, Reaction
from walkup_server.game.model.facts import Triggered
from walkup_server.game.triggers.firing import MOST_FIRINGS
from walkup_server.game.turns import Input, apply
from walkup_server.view.match import Match
from walkup_shared.geometry.grid import DIRECTIONS

LISTEN = [{"listens": True}]
AWAY = {"g": enemy("lookout", "e")}


def firings(run):
    return run.notes.count("you_triggered")


@pytest.mark.parametrize(
    ("event", "drawing", "actions"),
    [
        ("step", "@.", [Move("e")]),
        ("vault", "@d.", [Vault("e")]),
        ("takedown", "@g", [Move("e")]),
        ("kill", "@g", [Move("e")]),
        ("free", "@&", [Move("e")]),
        ("turn", "@.", [Wait()]),
    ],
)
def test_a_trigger_fires_once_on_its_event_and_no_other_does(event, drawing, actions):
    for awaited in (event, "reload"):
        run = given(drawing, perk={"triggers": [{"on": awaited, "then": LISTEN}]}, **AWAY)
        for action in actions:
            run.do(action)
        assert firings(run) == (1 if awaited == event else 0)


def test_each_shot_is_a_hit_or_a_miss_and_a_reload_is_an_event():
    triggers = [{"on": one, "then": LISTEN} for one in ("hit", "miss", "reload")]
    run = given("@......g", perk={"triggers": triggers}, g=enemy("bruiser", "e"))
    for _ in range(3):
        run.do(Fire(run.seen.id))
    run.do(Reload())
    assert firings(run) == 4


def test_conditions_of_the_owner_and_of_the_other_must_all_hold():
    trigger = {"on": "kill", "when": ["not_crouched"], "other": ["not_alert"], "then": LISTEN}
    run = given("g@h", perk={"triggers": [trigger]}, g=enemy("lookout"), h=enemy("lookout", "e"))
    run.do(Move("w"))
    run.do(Crouch())
    run.do(Move("e"))
    assert (firings(run), run.view.tally.kills) == (1, 2)


@pytest.mark.parametrize(("per", "count"), [("turn", 6), ("floor", 2), ("run", 2)])
def test_a_limit_counts_by_the_turn_the_floor_or_the_run(per, count):
    run = given(
        "@......", perk={"triggers": [{"on": "step", "limit": 2, "per": per, "then": LISTEN}]}
    )
    run.do(Move("e"), 6)
    assert firings(run) == count


def test_a_chance_has_dice_of_its_own():
    def play(chance):
        trigger = {"on": "turn", "chance": chance, "then": LISTEN}
        run = given("@.", perk={"triggers": [trigger]})
        run.do(Wait(), 200)
        return firings(run), run.me.dice

    (never, dice), (sometimes, same_dice) = play(0), play(30)
    assert (never, 40 < sometimes < 80, dice) == (0, True, same_dice)


def test_one_trigger_sets_off_another_and_an_enemy_reacts_to_its_own_death():
    run = given(
        "@g.h",
        perk={"triggers": [{"on": "takedown", "then": [{"to": "foes", "damage": 7}]}]},
        lookout={"triggers": [{"on": "die", "then": [{"to": "other", "damage": 2}]}]},
        g=enemy("lookout", "e"),
        h=enemy("lookout", "e"),
    )
    run.do(Move("e"))
    assert (run.view.tally.kills, run.view.vitals.health) == (2, 26)


def test_a_friend_who_sees_a_death_reacts_and_one_behind_a_wall_does_not():
    steady = {"on": "friend_dies", "then": [{"benefit": {"effect": "steady", "turns": 9}}]}
    run = given("@g..g#g", lookout={"triggers": [steady]}, **AWAY)
    run.do(Move("e"))
    assert ["steady" in one.body.effects for one in run.scene.enemies()] == [True, False]


def test_a_trigger_that_feeds_itself_is_cut_short():
    loop = {"on": "hurt", "then": [{"benefit": {"heal": 1}}, {"damage": 1}] * 4}
    run = given("@.", perk={"triggers": [{"on": "step", "then": [{"damage": 1}]}, loop, loop]})
    (report,) = apply(run.match.pack, run.match.run, Input(0, Move("e")))
    assert sum(isinstance(one.fact, Triggered) for one in report.witnessed) == MOST_FIRINGS


def test_time_is_given_back_at_most_once_a_turn():
    run = given("@" + "." * 9, perk={"triggers": [{"on": "step", "then": [{"time": 100}] * 2}]})
    run.do(Move("e"), 8)
    assert run.view.turn == 4


def any_trigger(chance):
    reactions = [
        {"benefit": {"heal": 3, "effect": "hasted", "turns": 2}},
        {"damage": 1},
        {"push": True},
        {"rounds": 5},
        {"time": 100},
        {"device": "leaking_tank"},
    ]
    whom = get_args(next(one.type for one in msgspec.structs.fields(Reaction) if one.name == "to"))
    return {
        "on": chance.choice(get_args(Event)),
        "when": [
            chance.choice(["", "not "]) + one
            for one in chance.sample(get_args(Condition), chance.randint(0, 1))
        ],
        "chance": chance.choice([100, 60]),
        "then": [one | {"to": chance.choice(whom)} for one in chance.sample(reactions, 2)],
    }


@pytest.mark.parametrize("seed", range(12))
def test_any_triggers_let_time_pass_and_play_the_same_after_a_save(seed):
    chance = random.Random(seed)
    perk, foe = ({"triggers": [any_trigger(chance) for _ in range(8)]} for _ in range(2))
    run = given("@.d..g\n.....g\ng..d..", perk=perk, lookout=foe, g=enemy("lookout"))
    run.me.body.health = run.me.body.max_health = 2000
    for _ in range(40):
        foes = run.view.having_role("enemy")
        action = chance.choice(
            [Move(chance.choice(DIRECTIONS)), Fire(foes[0].id) if foes else Wait(), Wait()]
        )
        twin = Match.load(run.match.pack, run.match.save())
        twin.play(Input(0, action))
        run.do(action)
        assert twin.run.digest() == run.match.run.digest()
    assert run.view.turn >= 3


def test_a_trigger_cannot_heap_devices_on_one_tile():
    run = given("@.", {"triggers": [{"on": "turn", "then": [{"device": "armed_mine"}] * 8}]})
    run.toughen().do(Wait(), 3)
    assert sum(bool(one.armed) for one in run.scene.floor.entities.at(run.me.at)) == 1


def test_a_player_who_is_stunned_again_and_again_still_gets_moves():
    stun = [{"benefit": {"cures": ["stunned"]}}, {"benefit": {"effect": "stunned", "turns": 5}}]
    run = given("@..", {"triggers": [{"on": "turn", "then": stun}]})
    run.walk("e", "e")
    assert run.view.at == (3, 1)


def test_one_that_has_nothing_to_do_is_neither_told_nor_counted():
    mend = {"on": "turn", "then": [{"benefit": {"heal": 1}}], "limit": 1, "per": "run"}
    run = given("@", perk={"triggers": [mend]})
    run.do(Wait(), 2)
    assert firings(run) == 0
    run.me.body.health = 20
    run.do(Wait(), 2)
    assert (firings(run), run.view.vitals.health) == (1, 21)
