from tests.support.drawn import enemy, roused
from walkup_protocol.actions import Wait
from walkup_protocol.events import Heard
from walkup_server.game.creatures.damage import kill
from walkup_shared.geometry.grid import point


def test_a_technician_builds_a_sentry_gun_and_then_rebuilds_it():
    run = roused("@....g\n......", "technician").until("they_built")
    kill(run.scene, run.me, run.scene.enemies()[1])
    run.do(Wait(), 6)
    assert [one.kind for one in run.scene.enemies()] == ["technician", "sentry_gun"]


def test_a_technician_runs_out_of_parts():
    run = roused("@....g\n......", "technician").until("they_built")
    for _ in range(30):
        for gun in run.scene.enemies()[1:]:
            kill(run.scene, run.me, gun)
        run.toughen().do(Wait(), 6)
    assert run.seat.deeds.kills == 20


def test_a_medic_patches_up_a_friend():
    run = roused("@...g.h", "medic", h=enemy("bruiser"))
    bruiser = run.scene.enemies()[1]
    bruiser.body.health = 5
    run.until("they_patched_up")
    assert bruiser.body.health == 12


def test_a_stalker_comes_through_smoke_without_a_sound_and_cuts():
    run = roused(".......\n@.....g\n.......", "stalker").until("they_strike")
    assert run.notes.index("burst") < run.notes.index("they_strike")
    assert (
        "bleeding" in run.view.vitals.effects,
        [one for one in run.events(Heard) if one.sound == "steps"],
    ) == (True, [])


def test_a_trapper_leaves_a_trap_as_he_backs_off():
    run = roused("@...g...", "trapper").until("they_set")
    assert ([point(one.at) for one in run.scene.floor.entities if one.armed], run.foe_at) == (
        [(5, 1)],
        (6, 1),
    )


def test_a_sergeant_steadies_his_men():
    run = roused("@...g\n....h", "sergeant", h=enemy("lookout"))
    before = run.view.having_role("enemy")[1].threat
    run.until("they_rally")
    assert run.view.having_role("enemy")[1].threat == before + 15
