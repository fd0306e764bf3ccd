import pytest

from tests.support.drawn import tower
from tests.support.high_floors import duo_on
from walkup_protocol.actions import Crouch, Stairs
from walkup_server.content.loader import built_in
from walkup_server.game.model.run import ProfileCarryOver
from walkup_server.game.progress import downed
from walkup_server.game.progress.stairs import detours, floor_numbered
from walkup_server.view.match import Match
from walkup_shared.geometry.grid import point


@pytest.mark.parametrize("service", [False, True])
def test_taking_one_of_two_stairs_chooses_the_zone_and_seals_the_other(service):
    run = tower(1)
    lobby = run.scene.floor
    taken, other = (lobby.fork, lobby.exit) if service else (lobby.exit, lobby.fork)
    promised, run.me.at = run.view.place.routes[service], taken
    run.do(Crouch())
    assert run.do(Stairs("up")).place.zone == promised
    run.do(Stairs("down"))
    assert (run.view.here, run.ground(*point(other))) == (taken, "sealed_stairs")
    assert run.view.place.routes == ()


def test_a_captive_is_taken_up_the_main_stairs():
    ann, bob = duo_on(2)
    ann.match.run.other_route = True
    downed.capture(bob.scene, bob.seat)
    assert ann.match.run.floors[3].zone == "offices"


def test_a_rescuer_climbs_by_the_captives_route():
    heritage = ProfileCarryOver(detours=(3, 5))
    run = Match.begin(built_in(), "1", "express", "normal", goal=5, heritage=heritage).run
    floors = [floor_numbered(built_in(), run, number) for number in (3, 4, 5)]
    assert [(one.zone, one.fork) for one in floors] == [
        ("archive", None),
        ("servers", None),
        ("plant", None),
    ]
    assert detours(built_in(), run) == (3, 5)
