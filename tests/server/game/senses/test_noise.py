import pytest

from tests.support.drawn import enemy, table, tile
from walkup_protocol.actions import (
    Crouch,
    Fire,
    Sprint,
    Stop,
    Throw,
    Wait,
)
from walkup_protocol.events import Heard
from walkup_server.game.model.facts import Sound
from walkup_server.game.perception.witness import SeatReport, perceive
from walkup_server.game.senses.noise import make_noise
from walkup_server.view.narration import narrate
from walkup_shared.geometry.grid import cell, has


@pytest.mark.parametrize(("between", "state"), [(".", "suspicious"), ("+", "calm"), ("#", "calm")])
def test_a_shot_is_heard_along_open_paths(between, state):
    run = table(f"g.@....{between}.....h", g=enemy("sentry_gun"), h=enemy("lookout", "e"))
    run.do(Fire(run.seen.id))
    assert run.scene.enemies()[-1].mind.state == state


def test_a_mere_noise_is_looked_into_and_forgotten():
    run = table("@#g...", g=enemy("lookout"))
    make_noise(run.scene, cell(6, 1), 9, Sound.CLATTER)
    states = [run.do(Wait()) and run.foe.mind.state for _ in range(20)]
    assert list(dict.fromkeys(states)) == ["suspicious", "calm"]


@pytest.mark.parametrize(
    ("gait", "gap", "heard"),
    [
        (Crouch(), 1, False),
        (Stop(), 1, True),
        (Stop(), 2, False),
        (Sprint(), 5, True),
        (Sprint(), 6, False),
    ],
)
def test_a_step_is_heard_as_far_as_its_gait_carries(gait, gap, heard):
    run = table("@" + "." * gap + "g", g=enemy("lookout", "e"))
    run.do(gait)
    promised = has(run.view.earshot(cell(2, 1), run.view.vitals.noise), run.foe.at)
    run.walk("e")
    assert ("they_stir" in run.notes) == heard == promised


def test_broken_glass_crunches_underfoot():
    run = table("@,...g", g=enemy("lookout", "e"), **{",": tile("shards")})
    run.walk("e")
    assert "they_stir" in run.notes


def test_a_noise_out_of_sight_gives_a_rough_place_and_no_identity():
    heard = []
    for kind, drawing in (("patroller", "@+g."), ("dog", "@+.g")):
        run = table(f"#{drawing}", g=enemy(kind, "e"))
        facts = make_noise(run.scene, run.foe.at, 20, Sound.GUNFIRE)
        perceive(run.scene, run.seat, facts, report := SeatReport())
        heard.append(narrate(run.match.pack, run.match.run, report.witnessed))
    assert heard[0] == heard[1] == (Heard("gunfire", (4, 1)),)


def test_footsteps_round_a_corner_are_heard():
    run = table("@#g.\n....", g=enemy("patroller", "e", "patrol"))
    run.foe.mind.beat = [cell(3, 1), cell(4, 1)]
    run.do(Wait(), 4)
    assert [one.sound for one in run.events(Heard)][:1] == ["steps"]


def test_a_thrown_thing_draws_an_enemy_to_where_it_lands():
    run = table("@......g\n........\n........", g=enemy("lookout", "e"))
    run.give("stapler")
    run.do(Throw(1, (8, 3)))
    run.do(Wait(), 4)
    assert run.foe_at == (8, 3)
