from tests.support.drawn import enemy, party
from walkup_protocol.actions import (
    Crouch,
    Hold,
    Stairs,
    Stop,
    Wait,
)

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
