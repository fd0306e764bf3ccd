"""Heat, its squads, and captors."""

import pytest

from tests.support.drawn import enemy, party, table, tile
from walkup_protocol.actions import Fire, Interact, Shoot, Stairs, Wait
from walkup_server.game.creatures.damage import kill
from walkup_server.game.model.facts import Sound
from walkup_server.game.progress.heat import send_squad
from walkup_server.game.senses.noise import make_noise
from walkup_shared.geometry.grid import cell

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


def counting():
    return table("@+...g&", g=enemy("captor")).toughen()


def test_a_captor_counts_five_turns_in_sight_or_not_and_then_shoots():
    run = counting()
    run.walk("e")
    run.until("countdown").do(Interact("e"))
    counts = [run.view.tally.countdown] + [
        run.do(Wait()) and run.view.tally.countdown for _ in range(4)
    ]
    assert counts == [4, 3, 2, 1, 0]
    assert (run.view.tally.lost, run.view.tally.captive, run.notes[-1]) == (1, 0, "execution")


def test_stopping_the_captor_stops_the_count():
    run = counting()
    run.walk("e")
    run.until("countdown")
    kill(run.scene, run.me, run.foe)
    run.do(Wait(), 8)
    assert (run.view.tally.countdown, run.view.tally.captive, "reprieve" in run.notes) == (
        0,
        1,
        True,
    )


def test_no_hostage_dies_without_a_countdown():
    run = table("@..o&Og", o=tile("gas_bottle"), g=enemy("captor")).rouse()
    run.do(Shoot((4, 1)))
    run.do(Wait(), 12)
    assert (run.view.tally.captive, run.view.tally.lost) == (1, 0)


def test_a_captor_stays_by_his_hostage_whatever_he_hears():
    run = table("@#...g&", g=enemy("captor", "e"))
    make_noise(run.scene, cell(3, 1), 20, Sound.GUNFIRE)
    assert {run.do(Wait()) and run.foe_at for _ in range(20)} == {(6, 1)}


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


@pytest.mark.parametrize(("gun", "actions"), [("pistol", 1 + 5), ("silenced_pistol", 1)])
def test_a_loud_shot_raises_heat(gun, actions):
    run = table("@..g", g=enemy("bruiser", "e")).wear(gun)
    before = run.match.run.heat
    run.do(Fire(run.seen.id))
    assert run.match.run.heat - before == 12 * actions
