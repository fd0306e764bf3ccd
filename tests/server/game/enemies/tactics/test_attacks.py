import pytest

from tests.support.drawn import drilled, enemy, moves, roused, tower
from walkup_client.bots.styles.loud import Loud
from walkup_protocol.actions import Aim, Wait
from walkup_protocol.events import Hurt, Shot
from walkup_server.game import clock
from walkup_server.game.model.facts import Fired
from walkup_server.game.perception.witness import perceive
from walkup_server.game.senses.player_vision import view_of
from walkup_shared.geometry.grid import has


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
def test_nothing_attacks_from_outside_the_view(seed, monkeypatch):
    run, wounds = tower(seed), 0

    def checked(scene, seat, facts, report):
        """At the moment of the shot: smoke may have drifted between them by the end of the turn."""
        me = scene.character(seat)
        here = me.at
        for shot in [one for one in facts if isinstance(one, Fired)]:
            # A hit can knock the player back, round a corner.
            me.at = shot.target.at if shot.target and shot.target.id == me.id else here
            assert has(view_of(scene, me), shot.who.at)
        me.at = here
        return perceive(scene, seat, facts, report)

    monkeypatch.setattr(clock, "perceive", checked)
    for action in moves(run, Loud(run.view, ""), 1200):
        events = run.do(action).events
        wounds += sum(isinstance(event, Hurt) and event.id == 0 for event in events)
    assert wounds > 3


def test_with_a_friend_at_hand_suppressing_fire_pins_you_behind_your_cover():
    run = drilled("@d...g\n.....h", "patroller", "suppress", h=enemy("sentry_gun"))
    run.until("they_suppress")
    assert "suppressed" in run.view.vitals.effects
    assert run.do(Aim()) == "pinned"
