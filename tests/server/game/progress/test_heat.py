import pytest

from tests.support.drawn import enemy, shaped, table
from walkup_protocol.actions import Fire, Stairs, Wait
from walkup_server.content.schema.progress import Heating
from walkup_server.game.creatures.damage import kill
from walkup_server.game.progress.heat import report, send_squad
from walkup_shared.geometry.grid import cell


@pytest.mark.parametrize(("kind", "follows"), [("flanker", True), ("patroller", False)])
def test_only_hunters_follow_through_the_stairs(kind, follows):
    run = table("@<...g", "@.....", g=enemy(kind)).toughen().rouse()
    run.walk("e")
    run.do(Stairs("up"))
    run.do(Wait(), 7)
    assert ("pursued" in run.notes, len(run.scene.enemies())) == (follows, follows)


def test_a_hunter_with_no_way_to_the_stairs_stays_behind():
    run = table("@<.|g", "@...", g=enemy("dog")).rouse()
    run.walk("e")
    run.do(Stairs("up"))
    assert "pursued" not in run.notes


BY_TIME = {"heat": Heating()}
"""As in a pack whose modes say nothing of heat."""
ROOM = "@" + "." * 20 + "<"


def test_each_level_of_heat_sends_an_announced_squad_with_no_loot():
    run = shaped(ROOM, mode=BY_TIME, squad=["patroller"]).toughen()
    run.walk(*"e" * 15)
    run.do(Wait(), 284)
    assert (run.view.tally.heat, "squad" in run.notes) == (0, False)
    run.do(Wait())
    assert (run.view.tally.heat, run.notes[-1], run.scene.enemies()) == (1, "squad", [])
    run.do(Wait(), 8)
    squad = run.scene.enemies()
    for one in squad:
        kill(run.scene, run.me, one)
    assert (len(squad), [one for one in run.scene.floor.entities if one.thing]) == (2, [])


def test_at_the_top_they_keep_coming():
    run = shaped("@#" + ROOM[1:], mode=BY_TIME, squad=["patroller"]).toughen()
    run.me.at, run.match.run.heat = cell(10, 1), 12 * 300 * 5
    run.me.body.health = run.me.body.max_health = 5000
    run.do(Wait(), 120)
    assert (run.view.tally.heat, run.notes.count("squad")) == (5, 3)


def test_heat_drops_a_level_on_first_reaching_a_floor_and_never_again():
    run = shaped("@<", "@<", "@.", mode=BY_TIME)
    run.match.run.heat = 12 * 300 * 3
    run.walk("e")
    for way in ("up", "down", "up"):
        run.do(Stairs(way))
        assert run.view.tally.heat == 2


def test_a_partys_heat_follows_its_mean_number_of_actions():
    ann, bob = shaped("@.\n..", mode=BY_TIME, seats=2).tables
    alone = shaped("@.", mode=BY_TIME)
    for _ in range(10):
        ann.do(Wait()), bob.do(Wait()), alone.do(Wait())
    assert ann.match.run.heat == alone.match.run.heat > 0


def test_a_squad_cannot_be_picked_off_from_behind_the_stairs():
    run = table("@\n.\n.", squad=["patroller"]).toughen()
    run.walk("s")
    send_squad(run.scene)
    run.until("they_entered")
    run.walk("n")
    assert "you_takedown" not in run.notes


def test_squads_do_not_pile_up_without_end():
    run = shaped("@" + "." * 20 + "#.", mode=BY_TIME, squad=["patroller"])
    run.me.at, run.match.run.heat = cell(23, 1), 12 * 300 * 5
    run.do(Wait(), 400)
    assert 12 <= len(run.scene.enemies()) < 16


@pytest.mark.parametrize(("gun", "actions"), [("pistol", 12), ("silenced_pistol", 0)])
def test_a_loud_shot_raises_heat(gun, actions):
    run = table("@..g", g=enemy("bruiser", "e")).wear(gun)
    before = run.match.run.heat
    run.do(Fire(run.seen.id))
    assert run.match.run.heat - before == 12 * actions * run.scene.mode.heat.gain // 100


def test_the_tower_s_stairs_give_back_little():
    run = table("@<", "@.")
    run.match.run.heat = 12 * 300 * 2
    assert (run.climb().view.tally.heat, run.view.tally.heat_tenths >= 7) == (1, True)


@pytest.mark.parametrize("seats", [1, 2, 4])
def test_an_alarm_for_each_member_heats_a_party_as_one_does_a_lone_player(seats):
    run = shaped("@.\n..", mode={"heat": Heating(by_time=False)}, seats=seats)
    for _ in range(seats):
        report(run.scene, run.me.at, 150)
    assert run.match.run.heat == 12 * 150


def test_in_the_tower_shots_at_the_top_level_bring_no_further_squad():
    run = table(ROOM, squad=["patroller"])
    run.match.run.heat = 12 * 300 * 5
    assert not [fact for _ in range(9) for fact in report(run.scene, run.me.at, 150)]
    assert run.match.run.heat == 12 * 300 * 5


def test_members_who_are_away_make_no_squad_larger():
    run = shaped("@.\n..", seats=4, squad=["patroller"])
    for seat in (1, 2, 3):
        run.enter_seat_event("dropped", seat)
    send_squad(run.scene)
    assert len(run.scene.floor.incoming) == 2
