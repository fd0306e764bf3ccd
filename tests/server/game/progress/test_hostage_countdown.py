import pytest

from tests.support.drawn import enemy, table, tile
from walkup_protocol.actions import Interact, Shoot, Wait
from walkup_server.game.creatures.damage import kill
from walkup_server.game.creatures.effects import add_effect
from walkup_server.game.model.facts import Sound
from walkup_server.game.senses.noise import make_noise
from walkup_shared.geometry.grid import cell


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


@pytest.mark.parametrize("delay", range(2))
def test_the_count_ends_with_the_blow_however_fast_the_player_is(delay):
    run = table("@g&", g=enemy("captor")).toughen().until("countdown")
    add_effect(run.scene, run.me, "hasted", 20)
    run.foe.body.health = 1
    for _ in range(delay):
        run.do(Wait())
    run.walk("e")
    assert (run.scene.enemies(), run.view.tally.countdown) == ([], 0)
    assert "reprieve" in run.notes
