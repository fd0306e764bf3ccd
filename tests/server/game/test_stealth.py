import pytest

from tests.support.drawn import enemy, table, tile
from walkup_protocol.actions import (
    Crouch,
    Drag,
    Explore,
    Fire,
    Interact,
    Shoot,
    Sprint,
    Stop,
    Throw,
    Use,
    Wait,
)
from walkup_protocol.events import Heard
from walkup_server.content.schema.floors import Mark
from walkup_server.game.model.entities import Awareness
from walkup_server.game.model.facts import Sound
from walkup_server.game.model.surfaces import reshape
from walkup_server.game.perception.witness import SeatReport, perceive
from walkup_server.game.senses.clues import look_for_clues
from walkup_server.game.senses.enemy_awareness import alert
from walkup_server.game.senses.noise import make_noise
from walkup_server.view.narration import narrate
from walkup_shared.geometry.grid import cell, has

HALL = """
.........
.........
@.......g
.........
.........
"""


def test_a_calm_cone_reaches_five_tiles():
    run = table(HALL, g=enemy("lookout"))
    run.walk("e", "e")
    assert run.seen.state == "calm"
    frame = run.walk("e")
    assert (run.seen.state, frame.warning) == ("suspicious", True)


def test_an_alert_cone_is_wider_and_longer():
    run = table(HALL, g=enemy("sentry_gun"))
    calm = run.seen.cone.mask()
    alert(run.scene, run.foe, run.me.at)
    run.do(Wait())
    for beyond in (cell(9, 1), cell(1, 3)):
        assert not has(calm, beyond)
        assert has(run.seen.cone.mask(), beyond)


def test_an_enemy_spends_its_first_action_on_noticing():
    run = table("@.....g", g=enemy("lookout"))
    run.walk("e")
    assert run.notes == ["they_glimpse"]
    run.do(Wait())
    assert run.notes[1] == "they_notice"
    assert {"they_hit", "they_miss"} & set(run.notes)


def test_walking_into_an_enemy_from_behind_is_a_silent_takedown():
    run = table("@g..h", g=enemy("breacher", "e"), h=enemy("lookout", "e"))
    run.walk("e")
    assert (run.foe.kind, run.seen.state, run.view.tally.kills) == ("lookout", "calm", 1)


@pytest.mark.parametrize("kind", ["bruiser", "auditor_at_bay"])
def test_the_armoured_and_the_boss_resist_a_takedown(kind):
    run = table("@g.", g=enemy(kind, "e"))
    run.walk("e")
    assert "you_takedown_resisted" in run.notes
    assert run.seen.state == "alert"


def test_a_blow_from_in_front_does_attack_less_defense():
    run = table("@g", g=enemy("breacher"))
    run.give("baton")
    run.do(Use(1))
    before = run.seen.health
    run.walk("e")
    assert before - run.seen.health == 3 + 3 - 1


def test_a_blow_that_does_no_damage_shoves():
    run = table("@g..", g=enemy("bruiser"))
    run.walk("e")
    assert (run.foe_at, run.foe.body.health) == ((3, 1), run.foe.body.max_health)


@pytest.mark.parametrize(("between", "state"), [(".", "suspicious"), ("+", "calm"), ("#", "calm")])
def test_a_shot_is_heard_along_open_paths(between, state):
    run = table(f"g.@....{between}.....h", g=enemy("sentry_gun"), h=enemy("lookout", "e"))
    run.do(Fire(run.seen.id))
    assert run.scene.enemies()[-1].mind.state == state


def test_an_enemy_is_seen_before_it_is_said_to_spot_you():
    run = table("@+.g", g=enemy("lookout"))
    run.walk("e")
    assert run.notes == ["sighted_enemy", "they_glimpse"]


def test_stepping_out_of_the_cone_after_a_glimpse_leaves_him_only_suspicious():
    run = table("@.....g", g=enemy("lookout"))
    run.walk("e", "w")
    assert (run.seen.state, "they_notice" in run.notes) == ("suspicious", False)


def test_a_wary_enemy_sees_further_and_needs_no_second_look():
    run = table("@......g", g=enemy("lookout"))
    run.foe.mind.state, run.foe.mind.unease = Awareness.WARY, 20
    run.do(Wait())
    assert run.notes == ["they_notice"]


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


def test_in_the_dark_both_sides_see_only_three_tiles():
    run = table("@....g", g=enemy("lookout"))
    run.cover_with("unlit")
    run.do(Wait())
    assert (run.view.having_role("enemy"), run.foe.mind.state) == ([], "calm")
    run.walk("e", "e")
    assert run.seen.state == "suspicious"


def test_an_enemy_in_the_dark_is_shown_once_its_cone_covers_you():
    run = table("@.....g", g=Mark(enemy="lookout", facing="w", routine="stand", layers=("unlit",)))
    assert run.view.having_role("enemy") == []
    run.walk("e")
    assert run.seen.at == (7, 1)


def test_firing_lights_the_shooter():
    run = table("@....g", g=enemy("lookout"))
    run.cover_with("unlit")
    run.do(Shoot((1, 2)))
    assert "they_glimpse" in run.notes


def test_goggles_see_in_the_dark_without_being_seen():
    run = table("@....g", g=enemy("lookout"))
    run.cover_with("unlit")
    run.wear("night_goggles")
    assert run.seen.state == "calm"
    assert not has(run.seen.cone.mask(), run.me.at)


def test_a_locker_hides_whoever_was_not_seen_getting_in():
    run = table("K@...g", g=enemy("lookout", "e"))
    run.walk("w")
    run.foe.at, run.foe.mind.facing = cell(2, 1), "w"
    run.do(Wait(), 3)
    assert (run.view.vitals.hidden, run.seen.state) == (True, "calm")


def test_a_locker_is_no_use_against_one_who_watched():
    run = table("K@..g", g=enemy("patroller")).toughen().until("they_notice")
    run.walk("w")
    run.frames.clear()
    run.do(Wait(), 3)
    assert {"they_hit", "they_miss"} & set(run.notes)


def test_a_vent_lets_a_player_through_a_wall_and_no_enemy():
    run = table("g.@V..", g=enemy("bruiser", "e"), V=tile("vent")).rouse()
    run.walk("e", "e", "e")
    run.do(Wait(), 15)
    assert (run.view.at, run.foe_at[0] < 4) == ((6, 1), True)


@pytest.mark.parametrize(("gait", "state"), [(Crouch(), "calm"), (Stop(), "suspicious")])
def test_foliage_hides_only_a_crouching_figure(gait, state):
    run = table("@f....g", g=enemy("lookout"), f=tile("foliage"))
    run.do(gait)
    run.walk("e")
    assert run.seen.state == state


def test_a_body_sets_off_a_search():
    run = table("@g..h", g=enemy("lookout", "e"), h=enemy("patroller", "e"))
    run.walk("e")
    run.foe.mind.facing = "w"
    assert [fact.deed for fact in look_for_clues(run.scene, run.foe)] == ["saw_body"]
    assert (run.foe.mind.lead, run.foe.mind.unease > 0) == (cell(2, 1), True)
    assert look_for_clues(run.scene, run.foe) == []


def test_a_door_left_open_is_suspicious_and_one_shut_again_is_not():
    for shut, deeds in ((False, ["saw_door"]), (True, [])):
        run = table("@+..g", g=enemy("lookout", "e"))
        run.do(Interact("e"), 1 + shut)
        run.foe.mind.facing = "w"
        assert [fact.deed for fact in look_for_clues(run.scene, run.foe)] == deeds


def test_a_body_can_be_dragged_and_put_in_a_locker():
    run = table("K...@g", g=enemy("lookout", "e"))
    run.walk("e")
    run.do(Drag())
    run.walk("w", "w", "w")
    assert [one.at for one in run.view.having_role("remains")] == [(3, 1)]
    run.do(Drag())
    assert (run.view.having_role("remains"), run.notes[-1]) == ([], "you_stowed")


def test_a_body_in_foliage_is_not_seen():
    run = table(
        "@g..h", g=Mark(terrain="foliage", enemy="lookout", facing="e"), h=enemy("patroller", "e")
    )
    run.walk("e")
    run.foe.mind.facing = "w"
    assert look_for_clues(run.scene, run.foe) == []


def test_a_searcher_opens_the_locker_beside_him():
    run = table("K@.g", g=enemy("patroller", "e"))
    run.walk("w")
    run.foe.at, run.foe.mind.facing, run.foe.mind.state = cell(2, 1), "w", Awareness.SEARCHING
    run.do(Wait())
    assert "they_notice" in run.notes


def test_exploring_does_not_keep_stepping_back_into_a_cone_that_has_gone_out_of_sight():
    run = table("@.+..g\n..#...\n..#...", g=enemy("lookout", "w"))
    run.me.at = cell(3, 1)
    reshape(run.scene, run.me, run.me.at, "open_door")
    run.do(Wait())
    assert "they_glimpse" in run.notes
    run.walk("sw")
    assert (run.view.having_role("enemy"), run.do(Explore())) == ([], "watched")


def test_exploring_forgets_a_cone_once_its_owner_has_fallen():
    run = table("...@.g....................", g=enemy("lookout", "w")).toughen()
    run.do(Wait())
    run.walk("e", "e", "e", "e")
    assert (run.scene.enemies(), run.seat.memory.shunned_until) == ([], 0)
