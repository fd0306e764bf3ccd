from tests.support.drawn import enemy, item, party
from walkup_protocol.actions import (
    Fire,
    Move,
    PickUp,
    Poise,
    Toss,
    Wait,
)
from walkup_protocol.messages import Command


def test_walking_into_a_teammate_swaps_places_unless_they_have_only_just_got_there():
    ann, bob = party("1.2")
    seen = bob.view.seq
    ann.walk("e")
    assert bob.match.admit(1, Command(1, seen, Move("w"))) == "taken"
    bob.walk("w")
    assert (ann.view.at, bob.view.at) == ((3, 1), (2, 1))


def test_of_two_who_reach_for_one_item_the_second_loses_no_turn():
    ann, bob = party("1i2", i=item("vest"))
    alias = bob.view.having_role("item")[0].id
    ann.walk("e")
    ann.do(PickUp(ann.view.underfoot()[0].id))
    bob.walk("w")
    before = bob.match.save()
    assert (bob.do(PickUp(alias)), bob.match.save()) == ("no_item", before)


def test_an_item_can_be_tossed_only_to_a_teammate_in_view():
    ann, bob = party("1..+2")
    assert ann.do(Toss(0, 1)) == "no_teammate"
    bob.walk("w")
    ann.do(Toss(0, 1))
    assert (len(ann.view.kit.pack), len(bob.view.kit.pack)) == (0, 2)


def test_a_takedown_sets_off_a_poised_teammates():
    ann, bob = party("1g\n2g", g=enemy("lookout", "e"))
    bob.do(Poise("e"))
    ann.walk("e")
    assert (ann.scene.enemies(), ann.view.tally.kills, bob.view.tally.kills) == ([], 1, 1)


def test_two_together_can_take_down_the_armoured():
    ann, bob = party("1g\n2.", g=enemy("bruiser", "e"))
    bob.do(Poise("ne"))
    ann.walk("e")
    assert ann.scene.enemies() == []
    assert "they_takedown_together" in bob.notes


def test_bullets_pass_teammates_and_enemies_shoot_at_whoever_is_exposed():
    ann, bob = party("2d...g\n1.....", g=enemy("sentry_gun"))
    bob.toughen(), ann.toughen()
    for _ in range(6):
        bob.do(Fire(bob.seen.id)), ann.do(Wait())
    assert "they_hit" in ann.notes
    assert bob.me.body.health == 1000
