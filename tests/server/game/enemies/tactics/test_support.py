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


def test_a_rally_gives_friends_in_sight_its_effect():
    run = roused("@......g\n.......h", "liquidator", h=enemy("lookout")).until("they_rally")
    assert "hasted" in run.the("lookout").effects


def test_a_medic_gets_a_body_up_in_three_turns_with_half_its_health_and_no_loot():
    run, counts = roused("@...gh", "medic", h=enemy("bruiser")), []
    kill(run.scene, run.me, run.real("bruiser"))
    while "they_raised" not in run.notes:
        run.do(Wait())
        counts.append(run.the("medic").intent.count)
    assert counts[-3:-1] == [2, 1]
    assert (run.the("bruiser").health, run.real("bruiser").mind.empty_handed) == (7, True)


def test_a_medic_raises_two_at_most_and_no_machine():
    run = roused("@...gh\n.....i", "medic", h=enemy("bruiser"), i=enemy("sentry_gun"))
    for _ in range(4):
        for one in [one for one in run.scene.enemies() if one.kind != "medic"]:
            kill(run.scene, run.me, one)
        run.do(Wait(), 6)
    assert run.notes.count("they_raised") == 2
    assert run.foe.kind == "medic"
