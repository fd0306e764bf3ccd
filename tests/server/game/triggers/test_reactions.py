"""What a trigger can do, and to whom."""

from tests.support.drawn import enemy
from tests.support.triggers import given
from walkup_protocol.actions import Fire, Move, Swap, Wait
from walkup_server.game.model.spawn import new_thing
from walkup_server.game.players.foresight import Harm
from walkup_server.game.turns import foreseen_harm

BRUISER = {"g": enemy("bruiser", "e")}


def on(event, *reactions):
    return {"triggers": [{"on": event, "then": reactions}]}


def test_foes_are_those_in_sight_and_within_reach():
    run = given("@.g..g#g", perk=on("turn", {"to": "foes", "within": 3, "damage": 4}), **BRUISER)
    run.do(Wait())
    assert [one.body.health for one in run.scene.enemies()] == [11, 15, 15]


def test_a_push_drives_the_other_a_tile_further_than_the_blow_did():
    places = []
    for perk in ({}, on("strike", {"to": "other", "push": True})):
        run = given("@g...", perk=perk, **BRUISER)
        run.do(Move("e"))
        places.append(run.foe_at[0])
    assert places == [3, 4]


def test_a_guns_trigger_works_only_while_it_is_in_hand_and_never_overfills_it():
    run = given("@....g", pistol=on("step", {"rounds": 2}), **BRUISER)
    pistol = run.me.gear.gun
    run.me.gear.worn["long_gun"] = new_thing(run.match.pack, "shotgun")
    run.do(Fire(run.seen.id))
    run.do(Swap())
    run.do(Move("e"))
    assert (pistol.count, "you_triggered" in run.notes) == (11, False)
    run.do(Swap())
    run.do(Move("w"))
    assert pistol.count == 12


def test_a_kill_by_a_device_is_its_owners_and_the_harm_to_them_is_asked_about():
    perk = {
        "triggers": [
            *on("takedown", {"to": "other", "device": "live_grenade"})["triggers"],
            *on("kill", {"benefit": {"gives": "doughnut"}})["triggers"],
        ]
    }
    run = given(".....@g\n......h", perk=perk, g=enemy("lookout", "e"), h=enemy("camera", "e"))
    assert foreseen_harm(run.match.pack, run.match.run, 0, Move("e")) is Harm.HURTS_YOU
    run.do(Move("e"))
    run.do(Move("w"), 4)
    assert [one.kind for one in run.view.kit.pack].count("doughnut") == 2
