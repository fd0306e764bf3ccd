import pytest

from tests.support.drawn import enemy, roused, table
from walkup_protocol.actions import Crouch, Move, Wait
from walkup_server.game.creatures.damage import kill
from walkup_shared.geometry.grid import cells, has, point


def test_a_grenadier_throws_at_a_camper_and_marks_the_tiles_first():
    run = roused("......\n@....g\n......", "grenadier").until("they_flush_out")
    assert has(run.view.layers["marked"], run.view.here)
    assert run.frames[-1].warning
    run.walk("e", "e")
    assert "burst" in run.notes
    assert "you_harmed" not in run.notes


def test_a_sweep_runs_across_you_and_shreds_your_cover():
    run = roused("......\n@d...g\n......", "machine_gunner").until("they_sweep")
    assert set(map(point, cells(run.view.layers["marked"]))) == {(1, 1), (1, 2), (1, 3), (2, 2)}
    run.until("wrecked")
    assert run.ground(2, 2) == "debris"


def test_a_bruisers_blow_knocks_you_back():
    run = roused(".@g", "bruiser").until("they_strike")
    assert run.view.at == (1, 1)


def test_a_grenadier_saves_his_grenades_while_you_keep_moving():
    run = roused("@....g\n......", "grenadier")
    run.walk(*"sn" * 6)
    assert "they_flush_out" not in run.notes


@pytest.mark.parametrize(
    ("kind", "drawing", "way"), [("machine_gunner", ".@...g\n......", "w"), ("bruiser", ".@g", "w")]
)
def test_a_marked_attack_hits_whoever_stays_and_nobody_who_moves(kind, drawing, way):
    wounds = []
    for action in (Wait(), Move(way)):
        run = roused(drawing, kind)
        while "marked" not in run.view.layers:
            run.do(Wait())
        run.do(action)
        run.do(Wait())
        wounds.append(1000 - run.me.body.health)
    assert wounds[0] >= 10 > 0 == wounds[1]


@pytest.mark.parametrize(
    ("kind", "ways", "cause"),
    [
        ("bruiser", "ns", "bruiser"),
        ("machine_gunner", "ew", "machine_gunner"),
        ("grenadier", "ns", "live_grenade"),
        ("torch", "ns", "burning"),
        ("bailiff", "ns", "bailiff"),
    ],
)
def test_however_slow_the_player_no_attack_lands_before_its_mark_was_shown(kind, ways, cause):
    run, landed = roused("~~~~g\n@~~~.", kind), 0
    run.do(Crouch())
    for way in ways * 12:
        warned, alight = run.view.layers.get("marked", 0), "burning" in run.me.body.effects
        run.seat.deeds.wounds.clear()
        run.walk(way)
        if not alight and cause in [wound.by for wound in run.seat.deeds.wounds]:
            assert has(warned, run.me.at)
            landed += 1
    assert landed >= 2


def test_no_grenade_comes_out_of_the_dark():
    run = table("@.....g\n.......", g=enemy("grenadier")).toughen()
    run.cover_with("unlit")
    run.rouse().do(Wait(), 8)
    assert "thrown" not in run.notes


def test_a_torch_burns_a_marked_cone_and_his_tank_goes_up():
    run = roused("@..g...", "torch").until("they_scorch").until("burst")
    assert "burning" in run.view.vitals.effects
    kill(run.scene, run.me, run.foe)
    assert [one.kind for one in run.scene.floor.entities if one.armed] == ["leaking_tank"]


@pytest.mark.parametrize(("drawing", "throws"), [("@d....g", True), ("@.....g", False)])
def test_a_demolisher_throws_only_at_cover(drawing, throws):
    run = roused(drawing, "demolisher")
    run.do(Wait(), 3)
    assert ("they_demolish" in run.notes) == throws


def test_the_bailiff_charges_through_furniture():
    run = roused("@.d..g", "bailiff").until("they_strike")
    assert (run.ground(3, 1), run.foe_at) == ("debris", (2, 1))
