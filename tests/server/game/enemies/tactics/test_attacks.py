import pytest

from tests.support.drawn import drilled, enemy, moves, roused, tower
from walkup_client.bots.styles.loud import Loud
from walkup_protocol.actions import Aim, Wait
from walkup_protocol.events import Hurt, Shot
from walkup_shared.geometry.grid import cell, has


def test_a_marksman_shows_his_aim_a_turn_before_each_shot():
    run = roused("@......g", "marksman")
    run.do(Wait(), 2)
    assert run.seen.doing == "aiming"
    assert any(isinstance(event, Shot) for event in run.do(Wait()).events)


def test_an_enemy_has_to_reload():
    run = roused("@.g", "runner")
    run.do(Wait(), 6)
    assert "they_reloaded" in run.notes


@pytest.mark.parametrize("seed", range(3))
def test_nothing_attacks_from_outside_the_view(seed):
    run, wounds = tower(seed), 0
    for action in moves(run, Loud(run.view, ""), 1200):
        frame = run.do(action)
        if not frame.place:
            shots = [event for event in frame.events if isinstance(event, Shot)]
            assert all(has(run.view.sight, cell(*shot.source)) for shot in shots)
            wounds += sum(isinstance(event, Hurt) and event.id == 0 for event in frame.events)
    assert wounds > 3


def test_with_a_friend_at_hand_suppressing_fire_pins_you_behind_your_cover():
    run = drilled("@d...g\n.....h", "patroller", "suppress", h=enemy("sentry_gun"))
    run.until("they_suppress")
    assert "suppressed" in run.view.vitals.effects
    assert run.do(Aim()) == "pinned"
