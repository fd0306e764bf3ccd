from tests.support.drawn import enemy, party
from walkup_protocol.actions import (
    Stop,
    Wait,
)
from walkup_server.game.creatures.damage import deal_damage

HALL = "\n".join(["1" + "." * 50, "2" + "." * 50])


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
