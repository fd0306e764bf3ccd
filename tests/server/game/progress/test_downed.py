from tests.support.drawn import enemy, party
from walkup_protocol.actions import (
    Aim,
    Crouch,
    Drag,
    Follow,
    Move,
    Ping,
    Stairs,
    Surrender,
    Wait,
)
from walkup_server.game.creatures.damage import deal_damage


def felled(drawing, *more):
    """The second player is down, and whoever did it has gone."""
    ann, bob = party(drawing, *more, g=enemy("lookout", "e"))
    deal_damage(bob.scene, bob.foe, bob.me, 999)
    bob.scene.floor.entities.remove(bob.foe)
    ann.do(Crouch(), 2)
    return ann, bob


def test_following_somebody_who_is_down_helps_them_up():
    ann, bob = felled("1.2.g")
    ann.do(Follow(1))
    ann.do(None, 2)
    assert bob.view.vitals.health


def test_a_fallen_teammate_can_be_dragged_and_helped_up():
    ann, bob = felled("21...#g")
    assert (bob.view.state, bob.do(Wait()), bob.do(Move("e"))) == ("down", "fallen", "fallen")
    ann.do(Drag())
    ann.walk("e", "e")
    assert (bob.view.at, bob.seat.captivity.remaining) == ((3, 1), 100)
    ann.walk("w")
    assert (bob.view.state, bob.view.vitals.health, ann.seat.deeds.revives) == ("ready", 12, 1)


def test_left_for_ten_turns_they_are_captured_watch_a_teammate_and_can_be_freed():
    ann, bob = felled("21<#g", "@......")
    ann.do(Wait(), 9)
    assert bob.view.state == "down"
    ann.do(Wait())
    assert (bob.view.state, bob.view.at, bob.view.crew.eyes) == ("captured", ann.view.at, 0)
    ann.walk("e")
    ann.do(Stairs("up"))
    ann.do(Aim())
    assert (ann.notes[-1], bob.notes[-1]) == ("you_aim", "they_aim_party")
    bob.do(Ping((3, 1)))
    assert ann.view.teammates()[0].ping == (2, 3, 1)
    while bob.view.state == "captured":
        ann.walk("e")
    assert (bob.view.crew.eyes, bob.view.place.floor, ann.seat.deeds.freed) == (1, 2, 1)
    assert ann.view.tally.rescued == 0


def test_a_captive_works_loose_in_the_end():
    ann, bob = felled("21<#g", "@......")
    bob.do(Surrender())
    ann.do(Wait(), 150)
    assert (bob.view.state, bob.view.place.floor) == ("ready", 2)


def test_the_run_ends_when_nobody_is_standing_with_one_summary_for_all():
    ann, bob = party("1g2", g=enemy("bruiser"))
    while not ann.view.summary:
        ann.do(Wait()), bob.do(Wait())
    assert "they_down" in ann.notes + bob.notes
    assert ann.view.summary.party == bob.view.summary.party != ()


def test_whoever_leaves_a_teammate_lying_gets_a_countdown():
    ann, _ = felled("21...#g")
    assert ann.view.state == "awaited"


def test_a_bot_is_no_extra_life():
    ann, bob = felled("21<#g", "@......")
    ann.enter_seat_event("dropped")
    ann.enter_seat_event("deputised")
    assert bob.do(Surrender()).summary.outcome == "died"


def test_a_teammate_parked_elsewhere_buys_one_life_and_no_more():
    ann, bob = felled("21<#g", "@......")
    ann.enter_seat_event("dropped")
    bob.do(Surrender())
    bob.do(Wait(), 6)
    assert (bob.view.state, bob.view.place.floor) == ("ready", 2)
    deal_damage(bob.scene, bob.me, bob.me, 999)
    assert bob.match.run.outcome == "died"


def test_a_teammate_who_has_dropped_on_another_floor_is_still_standing():
    ann, bob = party("1<\n2.", "@g", g=enemy("bruiser"))
    ann.walk("e")
    ann.do(Stairs("up"))
    bob.enter_seat_event("dropped")
    while ann.me.body.health:
        ann.do(Wait())
    assert (ann.view.state, ann.view.summary) == ("down", None)
