import pytest

from tests.support.drawn import enemy, party, table
from walkup_protocol.actions import Fire, Stairs, Wait
from walkup_server.game.creatures.damage import kill
from walkup_server.game.progress.heat import send_squad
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


ROOM = "@" + "." * 20 + "<"


def test_each_level_of_heat_sends_an_announced_squad_with_no_loot():
    run = table(ROOM, squad=["patroller"]).toughen()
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
    run = table("@#" + ROOM[1:], squad=["patroller"]).toughen()
    run.me.at, run.match.run.heat = cell(10, 1), 12 * 300 * 5
    run.me.body.health = run.me.body.max_health = 5000
    run.do(Wait(), 120)
    assert (run.view.tally.heat, run.notes.count("squad")) == (5, 3)


def test_heat_drops_a_level_on_first_reaching_a_floor_and_never_again():
    run = table("@<", "@<", "@.")
    run.match.run.heat = 12 * 300 * 3
    run.walk("e")
    for way in ("up", "down", "up"):
        run.do(Stairs(way))
        assert run.view.tally.heat == 2


def test_a_partys_heat_follows_its_mean_number_of_actions():
    ann, bob = party("1.\n2.")
    alone = table("@.")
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
    run = table("@" + "." * 20 + "#.", squad=["patroller"])
    run.me.at, run.match.run.heat = cell(23, 1), 12 * 300 * 5
    run.do(Wait(), 400)
    assert 12 <= len(run.scene.enemies()) < 16


@pytest.mark.parametrize(("gun", "actions"), [("pistol", 1 + 12), ("silenced_pistol", 1)])
def test_a_loud_shot_raises_heat(gun, actions):
    run = table("@..g", g=enemy("bruiser", "e")).wear(gun)
    before = run.match.run.heat
    run.do(Fire(run.seen.id))
    assert run.match.run.heat - before == 12 * actions
