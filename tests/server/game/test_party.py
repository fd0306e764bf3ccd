"""The co-op clock, and what teammates can do for one another."""

import pytest

from tests.support.drawn import enemy, item, party
from walkup_protocol.actions import (
    Aim,
    Crouch,
    Drag,
    Fire,
    Follow,
    Hold,
    Move,
    PickUp,
    Ping,
    Poise,
    Stairs,
    Stop,
    Surrender,
    Toss,
    Wait,
)
from walkup_protocol.codec import MSGPACK
from walkup_protocol.messages import Command
from walkup_server.content.loader import built_in
from walkup_server.game.creatures.damage import deal_damage
from walkup_server.game.generation.build import FloorInputs, build_floor

HALL = "\n".join(["1" + "." * 50, "2" + "." * 50])


def test_a_safe_player_is_never_waited_for_and_catches_up_without_moving_the_clock():
    ann, bob = party(HALL)
    ann.walk(*"e" * 20)
    bob.walk(*"e" * 20)
    assert ann.view.turn == bob.view.turn == 20


def test_spare_turns_are_capped_and_waiting_discards_them():
    ann, bob = party(HALL)
    ann.do(Wait(), 80)
    assert bob.me.energy.stored == 5100
    bob.do(Wait())
    assert bob.view.turn == 81


def test_the_clock_stops_for_an_engaged_player_and_says_for_whom():
    ann, bob = party("1...g\n2....", g=enemy("lookout", "e"))
    ann.do(Wait())
    assert ann.do(Wait()) == "not_ready"
    assert (ann.view.ready, ann.view.state, bob.view.state) == (False, "waiting", "awaited")
    assert not isinstance(ann.do(Crouch()), str)
    bob.do(Wait())
    assert (ann.view.ready, bob.view.ready, ann.view.turn) == (True, True, 1)


def test_a_fighter_with_half_a_turn_may_act_while_the_clock_is_stopped():
    ann, bob = party("1...g\n2....", g=enemy("lookout", "e"))
    ann.do(Crouch())
    ann.walk("e")
    bob.do(Wait())
    assert (ann.me.energy.stored, ann.view.ready) == (50, True)
    ann.do(Wait())
    assert (ann.me.energy.stored, ann.view.turn) == (-50, 1)


def test_being_near_a_teammate_in_trouble_engages_with_a_warning_and_takes_the_spare():
    ann, bob = party("2..#....\n####+###\n1.......\n####+###\n....g...", g=enemy("lookout", "s"))
    ann.walk(*"eeee")
    assert (bob.view.crew.engaged, bob.me.energy.stored) == (False, 500)
    ann.walk("s")
    assert (bob.view.crew.engaged, bob.frames[-1].warning, bob.me.energy.stored) == (
        True,
        True,
        100,
    )
    assert bob.view.having_role("enemy") == []


def test_a_player_alone_on_a_floor_is_never_timed():
    ann, bob = party("1<..g\n2....", "@....g", g=enemy("lookout", "e"))
    bob.do(Hold())
    ann.walk("e")
    ann.do(Stairs("up"))
    bob.do(Stop())
    for player in (ann, bob):
        player.do(Wait(), 3)
        assert (player.view.ready, player.enter_seat_event("timed_out")) == (True, "not_ready")


def test_two_timeouts_in_a_row_make_a_player_away_and_any_key_only_brings_them_back():
    ann, bob = party("1...g\n2....", g=enemy("lookout", "e"))
    for state in ("ready", "away"):
        ann.do(Wait())
        bob.enter_seat_event("timed_out")
        assert (bob.view.state, bob.view.vitals.crouched) == (state, True)
    assert ann.do(Wait(), 3).turn == 5
    bob.walk("e")
    assert (bob.view.at, bob.view.state) == ((1, 2), "ready")


def test_a_player_who_drops_in_a_fight_fires_back_and_cannot_escape():
    ann, bob = party("1#....\n##2..g", g=enemy("sentry_gun"))
    bob.toughen().foe.body.health = 999
    bob.do(Wait())
    bob.enter_seat_event("dropped")
    ann.do(Wait(), 15)
    assert {"you_hit", "they_hit"} <= set(bob.notes)
    assert bob.view.state == "away"


def test_an_away_player_left_in_peace_hides_and_comes_back_beside_the_party():
    ann, bob = party(HALL)
    bob.enter_seat_event("dropped")
    ann.walk(*"e" * 30)
    assert (bob.view.state, bob.view.sight) == ("sheltered", 0)
    bob.do(Stop())
    assert abs(bob.view.at[0] - 31) <= 1


def test_a_follower_keeps_up_over_stairs_at_the_usual_cost():
    ann, bob = party("1.......<\n2........", "@.....")
    bob.do(Follow(0))
    ann.walk(*"e" * 8)
    ann.do(Stairs("up"))
    while not isinstance(bob.do(None), str):
        pass
    assert (bob.view.place.floor, bob.view.order, bob.seat.deeds.actions) == (2, "follow", 8)
    assert ann.do(Follow(1)) == "followed"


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
    assert (bob.view.at, bob.seat.remaining) == ((3, 1), 100)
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


def test_a_bot_in_a_seat_follows_fights_and_helps_its_player_up():
    (ann,) = party("1" + "." * 15 + "g\n" + "." * 17, g=enemy("lookout"))
    ann.enter_seat_event("deputised", seat=1)
    ann.walk(*"e" * 12)
    while ann.scene.enemies():
        ann.do(Wait())
    assert ann.match.run.seats[1].deeds.hits
    deal_damage(ann.scene, ann.me, ann.me, 999)
    while ann.do(Wait()) and ann.view.state == "down":
        pass
    assert ann.view.state == "ready"


def test_what_only_a_teammate_sees_is_not_sent():
    streams = []
    for kind, thing in (("lookout", "vest"), ("breacher", "rifle")):
        ann, bob = party("1.#2.i..g", g=enemy(kind, "e"), i=item(thing))
        for _ in range(2):
            bob.walk("e")
            ann.do(Wait())
        assert bob.seen.kind == kind
        streams.append([MSGPACK.encode(frame) for frame in ann.frames])
    assert streams[0] == streams[1]
    assert ann.view.teammates()[0].at == (6, 1)


@pytest.mark.parametrize("number", [2, 7])
def test_a_party_meets_more_enemies_and_supplies_in_the_same_layout(number):
    alone, four = (
        [build_floor(built_in(), seed, "express", "normal", number, terms) for seed in "12345"]
        for terms in (FloorInputs(), FloorInputs(4))
    )
    assert [one.terrain for one in alone] == [one.terrain for one in four]
    for part in ("mind", "thing"):
        few, many = (
            sum(bool(getattr(one, part)) for floor in floors for one in floor.entities)
            for floors in (alone, four)
        )
        assert many > 2 * few


@pytest.mark.parametrize("drawing", ["234", "432", "324"])
def test_followers_and_bots_file_down_a_corridor_and_then_the_clock_rests(drawing):
    leader, *others = party(drawing + "." * 16 + "1")
    others[1].enter_seat_event("dropped")
    others[1].enter_seat_event("deputised")
    for follower in (others[0], others[2]):
        follower.do(Follow(0))
    steps = [[one.do(None) for one in others] for _ in range(60)]
    assert steps[-1] == ["arrived"] * 3
    assert others[0].view.at[0] >= 18
    assert leader.view.turn < 30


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
