import pytest

from tests.support.drawn import enemy, item, roused, table
from walkup_protocol.actions import (
    Aim,
    Crouch,
    Fire,
    Reload,
    Shoot,
    Swap,
    Use,
    Wait,
)
from walkup_protocol.events import Shot


def facing_away(drawing, **options):
    return table(drawing, g=enemy("bruiser", "e"), **options)


@pytest.mark.parametrize(
    ("drawing", "chance"),
    [
        ("@...g", 85),
        ("@.....g", 69),
        ("@.d.g", 68),
        ("@.d.d.g", 44),
        ("@..dg", 42),
        ("@d..g", 85),
        ("@.ddddg", 20),
    ],
    ids=["clear", "far", "a desk", "two desks", "beside target", "beside shooter", "cover's limit"],
)
def test_range_and_cover_lower_the_odds(drawing, chance):
    assert facing_away(drawing).seen.odds.chance == chance


def test_the_odds_name_the_tiles_that_give_cover():
    assert facing_away("@d.d.g").seen.odds.behind == ((4, 1),)


def test_aiming_costs_a_turn_and_adds_fifteen_until_you_move():
    run = facing_away(".@.....g")
    run.do(Aim())
    assert (run.view.turn, run.seen.odds.chance) == (1, 84)
    run.walk("w")
    assert run.seen.odds.aim == 0


def test_crouching_behind_cover_helps_until_you_fire():
    run = table("@d..g", g=enemy("sentry_gun", "e"))
    standing = run.seen.threat
    run.do(Crouch())
    assert run.seen.threat < standing
    run.do(Fire(run.seen.id))
    assert run.seen.threat == standing


def test_shots_hit_as_often_as_the_odds_say():
    hits = 0
    for seed in range(400):
        run = facing_away("@..dg", seed=str(seed))
        events = run.do(Fire(run.seen.id)).events
        hits += next(event.hit for event in events if isinstance(event, Shot))
    assert abs(hits / 4 - 42) < 7


def test_an_empty_gun_is_reloaded_from_its_own_pool():
    run = facing_away("@..g")
    run.me.gear.gun.count = 0
    assert run.do(Fire(run.seen.id)) == "empty"
    run.do(Reload())
    assert (run.view.kit.worn["sidearm"].count, run.view.kit.ammo["9mm"]) == (12, 12)


def test_the_three_pools_do_not_mix():
    run = table("@ij", i=item("shells"), j=item("rifle_rounds"))
    run.give("shotgun")
    run.do(Use(1))
    run.me.gear.gun.count = 0
    assert run.do(Reload()) == "no_ammo"
    run.walk("e", "e")
    run.do(Reload(), 2)
    assert run.view.kit.ammo == {"9mm": 24, "shell": 0, "rifle": 4}
    run.do(Swap())
    assert run.do(Reload()) == "loaded"


def test_a_shot_breaks_the_glass_that_it_passes():
    run = facing_away("@=.g")
    assert run.walk("e") == "blocked"
    run.do(Fire(run.seen.id))
    run.walk("e")
    assert run.view.at == (2, 1)


def test_even_a_miss_alerts_its_target():
    runs = [facing_away("@.ddddg", seed=str(seed)) for seed in range(5)]
    for run in runs:
        run.do(Fire(run.seen.id))
    assert any("you_miss" in run.notes for run in runs)
    assert all(run.seen.state == "alert" for run in runs)


def test_armour_takes_its_share_of_each_hit():
    run = table("@.g", g=enemy("medic")).toughen()
    run.give("vest")
    run.do(Use(1))
    run.do(Wait(), 10)
    assert {wound.damage for wound in run.match.run.seats[0].deeds.wounds} == {2}


def test_a_silenced_pistol_does_double_to_the_unaware_and_wakes_nobody():
    run = table("@.g....h", g=enemy("radio_operator", "e"), h=enemy("lookout", "e"))
    run.wear("silenced_pistol")
    assert run.view.having_role("enemy")[0].odds.damage == 2 * run.view.gun.damage
    run.do(Shoot((3, 1)))
    assert (run.foe.kind, run.foe.mind.state) == ("lookout", "calm")


def test_a_shotgun_spreads_and_loads_two_at_a_time():
    run = table("@.g\n..h", g=enemy("lookout", "e"), h=enemy("lookout", "e")).wear("shotgun")
    run.do(Shoot((3, 1)))
    assert run.foe.body.health == 2
    run.me.gear.gun.count, run.me.gear.ammo["shell"] = 0, 9
    run.do(Reload())
    assert run.me.gear.gun.count == 2


def test_a_rifle_halves_cover_and_goes_through_to_the_next_man():
    run = table("@..dg.h", g=enemy("lookout", "e"), h=enemy("lookout", "e")).wear("rifle")
    assert run.view.having_role("enemy")[0].odds.cover == 75
    run.me.body.aimed = True
    run.do(Shoot((5, 1)))
    assert run.scene.enemies() == []


def test_a_shield_turns_shots_from_the_front_except_just_after_he_fires():
    run = roused("@..g", "shield_bearer")
    covers = {
        (
            bool([one for one in run.do(Wait()).events if isinstance(one, Shot)]),
            run.seen.odds.cover,
        )
        for _ in range(6)
    }
    assert covers == {(False, 20), (True, 100)}
