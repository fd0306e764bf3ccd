from tests.support.drawn import (
    enemy,
    party,
)
from tests.support.high_floors import duo_on
from walkup_protocol.actions import (
    Wait,
)
from walkup_server.content.loader import built_in
from walkup_server.game.players.seating import add_seat


def test_a_newcomer_is_owed_the_perks_that_the_party_has_earned():
    ann, _ = duo_on(4)
    ann.match.run.earned = [0, 1, 2]
    add_seat(built_in(), ann.match.run)
    assert ann.match.run.seats[2].perks_owed == 4


def test_two_timeouts_in_a_row_make_a_player_away_and_any_key_only_brings_them_back():
    ann, bob = party("1...g\n2....", g=enemy("lookout", "e"))
    for state in ("ready", "away"):
        ann.do(Wait())
        bob.enter_seat_event("timed_out")
        assert (bob.view.state, bob.view.vitals.crouched) == (state, True)
    assert ann.do(Wait(), 3).turn == 5
    bob.walk("e")
    assert (bob.view.at, bob.view.state) == ((1, 2), "ready")
