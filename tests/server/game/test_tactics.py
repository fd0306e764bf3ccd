import msgspec
import pytest

from tests.support.drawn import enemy, moves, party, table, tile, tower
from walkup_client.bots.styles.loud import Loud
from walkup_protocol.actions import Aim, Crouch, Fire, Interact, Move, Shoot, Stairs, Throw, Wait
from walkup_protocol.events import Heard, Hurt, Shot
from walkup_server.content.loader import built_in
from walkup_server.content.schema.floors import Mark
from walkup_server.engine.dice import Dice
from walkup_server.game.creatures.damage import kill
from walkup_server.game.enemies.navigation import way_to
from walkup_server.game.model.surfaces import reshape
from walkup_server.game.senses.enemy_awareness import alert
from walkup_shared.geometry.grid import cell, has, point


def roused(drawing, kind, **marks):
    return table(drawing, g=enemy(kind), **marks).toughen().rouse()


def test_a_patroller_walks_its_beat_and_shows_each_step_first():
    run = table("@=" + "." * 20 + "\n#####...g.............", g=enemy("patroller", "e", "patrol"))
    run.foe.mind.beat = [cell(9, 2), cell(20, 2)]
    places = set()
    for _ in range(80):
        planned, before = run.foe.mind.route[:1], run.foe.at
        run.do(Wait())
        assert run.foe.mind.state != "calm" or run.foe.at in (before, *planned)
        places.add(run.foe_at[0])
    assert len(places) > 8


def test_a_guard_looks_round_without_leaving_its_post():
    run = table("@#...\n##.g.\n##...", g=enemy("lookout", "n", "guard"))
    facings = {run.do(Wait()) and run.foe.mind.facing for _ in range(40)}
    assert (facings, run.foe_at) == ({"n", "e", "s", "w"}, (4, 2))


def test_a_chaser_opens_doors_and_a_dog_cannot():
    places = {}
    for kind in ("bruiser", "dog"):
        run = roused("@.+..g", kind)
        run.do(Wait(), 12)
        places[kind] = run.foe_at[0]
    assert places["bruiser"] == 2
    assert places["dog"] > 3


def test_an_enemy_that_loses_you_searches_and_calms_down():
    run = roused("@#......g", "lookout")
    states = [run.do(Wait()) and run.foe.mind.state for _ in range(70)]
    assert list(dict.fromkeys(states)) == ["alert", "searching", "wary", "calm"]


def test_a_hurt_lookout_flees():
    run = roused("@....g" + "." * 30, "lookout")
    run.foe.body.health = 2
    run.do(Wait(), 6)
    assert "they_flee" in run.notes
    assert run.foe_at[0] > 9


def test_a_patroller_gets_behind_furniture():
    run = roused("@....d.\n......g", "patroller")
    run.do(Wait(), 4)
    assert run.seen.odds.cover == 50


def test_a_breacher_closes_in_before_it_fires():
    run = roused("@......g", "breacher")
    while not {"they_hit", "they_miss"} & set(run.notes):
        run.do(Wait())
    assert run.foe_at == (3, 1)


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


def test_a_flanker_walks_round_your_cover_before_he_shoots():
    run = roused("......\n......\n@d...g", "flanker")
    before = run.seen.threat
    while not run.events(Shot):
        run.do(Wait())
    assert "they_flank" in run.notes
    assert run.seen.threat > 1.5 * before


def test_with_a_friend_at_hand_a_patroller_pins_you_behind_your_cover():
    run = roused("@d...g\n.....h", "patroller", h=enemy("sentry_gun")).until("they_suppress")
    assert "suppressed" in run.view.vitals.effects
    assert run.do(Aim()) == "pinned"


def test_a_pinned_enemy_ducks_instead_of_shooting():
    run = roused("@...dg", "patroller").wear("smg")
    run.foe.body.health = 500
    run.do(Fire(run.seen.id), 4)
    assert "they_duck" in run.notes
    assert not {"they_hit", "they_miss"} & set(run.notes)


def test_one_player_pins_while_another_flanks():
    ann, bob = party("1...dg\n......\n......\n2.....", g=enemy("patroller"))
    ann.wear("smg").rouse().foe.body.health = 500
    bob.do(Wait())
    for _ in range(5):
        ann.do(Fire(ann.seen.id))
        bob.walk("e")
    assert (ann.seen.doing, bob.view.vitals.health, bob.seen.odds.cover) == ("duck", 30, 100)


def test_an_enemy_covers_the_corner_that_you_went_round_for_a_while():
    run = roused(".#####\n.#####\n@....g", "patroller")
    run.walk("n", "n")
    run.do(Wait(), 1)
    assert (run.foe.mind.tactic, run.foe_at) == ("lie_in_wait", (6, 3))
    run.do(Wait(), 6)
    assert run.foe_at[0] < 6


def test_a_grenadier_throws_at_a_camper_and_marks_the_tiles_first():
    run = roused("......\n@....g\n......", "grenadier").until("they_flush_out")
    assert has(run.view.layers["marked"], run.view.here)
    assert run.frames[-1].warning
    run.walk("e", "e")
    assert "burst" in run.notes
    assert "you_harmed" not in run.notes


def test_a_grenadier_saves_his_grenades_while_you_keep_moving():
    run = roused("@....g\n......", "grenadier")
    run.walk(*"sn" * 6)
    assert "they_flush_out" not in run.notes


@pytest.mark.parametrize(
    ("kind", "drawing", "way"), [("machine_gunner", "@....g\n......", "s"), ("bruiser", ".@g", "w")]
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


def test_a_radio_call_takes_a_turn_and_then_brings_help_and_heat():
    run = table("@...g#" + "." * 20 + "h", g=enemy("radio_operator"), h=enemy("patroller", "e"))
    run.until("they_radio")
    assert (run.scene.enemies()[1].mind.state, run.seen.doing) == ("calm", "radio")
    before = run.match.run.heat
    run.until("radio")
    assert run.scene.enemies()[1].mind.state == "suspicious"
    assert run.match.run.heat - before > 75 * 12


def test_a_lookout_runs_to_the_alarm():
    run = roused("@..g.....A", "lookout", A=tile("alarm_panel")).until("alarm")
    assert (run.foe_at, "they_raise_alarm" in run.notes) == ((9, 1), True)


@pytest.mark.parametrize("cut", [False, True])
def test_a_camera_rings_the_alarm_unless_the_panel_is_cut(cut):
    run = table("A@.....g", g=enemy("camera"), A=tile("alarm_panel"))
    run.do(Interact("w") if cut else Wait())
    run.walk("e")
    run.do(Wait(), 4)
    assert ("alarm" in run.notes) != cut


def test_some_who_are_hurt_and_alone_surrender_their_gun_and_the_plan():
    outcomes = set()
    for seed in range(8):
        run = table("@..g#...", seed=str(seed), g=enemy("patroller")).rouse()
        run.foe.body.health = 2
        run.do(Wait(), 3)
        gave_up = "they_surrendered" in run.notes
        guns = [one.kind for one in run.view.having_role("item")]
        assert (guns, bool(run.view.tiles[cell(7, 1)])) == (["pocket_pistol"] * gave_up, gave_up)
        outcomes.add(gave_up)
    assert outcomes == {True, False}


def test_a_near_miss_alerts_a_bystander_who_would_not_have_heard_it():
    run = table("@......g\n.......h", g=enemy("lookout", "e"), h=enemy("bruiser", "e"))
    run.wear("silenced_pistol").me.actor.dice = Dice(0)
    run.do(Shoot((8, 1)))
    assert "you_miss" in run.notes
    assert run.scene.enemies()[1].mind.state == "alert"


def test_enemies_keep_out_of_fire():
    run = roused("@.:::.g\n..:::..", "dog", **{":": tile("concrete")})
    run.scene.floor.layers.add("fire", 1 << cell(4, 1), 20)
    run.until("they_strike")
    assert run.foe.body.health == run.foe.body.max_health


def test_an_enemy_steps_away_from_a_grenade():
    run = roused("@.....g.", "patroller")
    run.give("grenade")
    run.do(Wait())
    run.do(Throw(1, (8, 1)))
    run.do(Wait())
    assert ("burst" in run.notes, run.foe.body.health) == (True, run.foe.body.max_health)


@pytest.mark.parametrize(("kind", "follows"), [("flanker", True), ("patroller", False)])
def test_only_hunters_follow_through_the_stairs(kind, follows):
    run = table("@<...g", "@.....", g=enemy(kind)).toughen().rouse()
    run.walk("e")
    run.do(Stairs("up"))
    run.do(Wait(), 7)
    assert ("pursued" in run.notes, len(run.scene.enemies())) == (follows, follows)


@pytest.mark.parametrize("kind", built_in().enemy)
def test_an_enemys_choices_do_not_change_when_an_unperceived_player_is_moved(kind):
    """One player fights in the open. Another waits in one locker or the other, in the same room."""
    stories = []
    for lockers in ("##2#K##", "##K#2##"):
        ann, bob = party(
            f"{lockers}\n.......\n.......\n.d...d.\n1.....g\n.d.....\n.......\n.......",
            g=enemy(kind),
        )
        reshape(bob.scene, bob.me, bob.me.at, "locker")
        ann.toughen().rouse()
        story = []
        for turn in range(25):
            ann.do(Move("s" if turn % 8 < 3 else "n") if turn % 4 < 3 else Wait())
            while not ann.me.energy.ready:
                assert not isinstance(bob.do(Wait()), str)
            # A searcher opens lockers, and so would come to perceive him.
            if any(one.mind.state != "alert" for one in ann.scene.enemies()[:1]):
                break
            story += [msgspec.json.encode(one) for one in ann.scene.enemies()]
        stories.append(story)
    assert stories[0] == stories[1] != []


def test_a_patroller_tells_friends_within_earshot_and_no_others():
    run = table("@...g.h" + "." * 12 + "h", g=enemy("patroller"), h=enemy("bruiser", "e")).toughen()
    run.until("they_call_out")
    assert [one.mind.state == "alert" for one in run.scene.enemies()] == [True, True, False]


def test_a_marksman_backs_away_from_whoever_is_close():
    run = roused("@.g....", "marksman")
    run.do(Wait(), 2)
    assert run.foe_at == (4, 1)


def test_a_boss_takes_his_dose_once_he_is_hurt():
    run = roused("@...g", "auditor_at_bay")
    run.foe.body.health = 10
    run.until("they_consumed")
    assert "numb" in run.seen.effects


@pytest.mark.parametrize("kind", ["bruiser", "machine_gunner", "grenadier", "torch", "bailiff"])
def test_however_slow_the_player_no_attack_lands_before_its_mark_was_shown(kind):
    run = roused("~~~~g\n@~~~.", kind)
    run.do(Crouch())
    for way in "ns" * 12:
        warned = run.view.layers.get("marked", 0)
        run.seat.deeds.wounds.clear()
        frame = run.walk(way)
        big = [one for one in run.seat.deeds.wounds if one.damage >= 7]
        assert isinstance(frame, str) or warned or not big


def test_an_enemy_does_not_find_a_hidden_player_by_looking_for_another():
    ann, bob = party("2....g\n1#####", g=enemy("patroller", "e"))
    reshape(bob.scene, bob.me, bob.me.at, "locker")
    ann.toughen().rouse()
    for _ in range(3):
        ann.do(Wait()), bob.do(Wait())
    assert bob.view.vitals.health == 30


def test_no_grenade_comes_out_of_the_dark():
    run = table("@.....g\n.......", g=enemy("grenadier")).toughen()
    run.cover_with("unlit")
    run.rouse().do(Wait(), 8)
    assert "thrown" not in run.notes


def test_a_hunter_with_no_way_to_the_stairs_stays_behind():
    run = table("@<.|g", "@...", g=enemy("dog")).rouse()
    run.walk("e")
    run.do(Stairs("up"))
    assert "pursued" not in run.notes


def test_enemies_step_round_their_own_traps():
    run = roused("@..^..g\n.......", "dog", **{"^": Mark(device="armed_mine")}).until("they_strike")
    assert "burst" not in run.notes


@pytest.mark.parametrize(
    "kind", [name for name, one in built_in().enemy.items() if "chase" in one.tactics]
)
def test_an_enemy_hunts_the_same_way_wherever_in_the_dark_the_player_has_gone(kind):
    """It is told one place, and the player stands on open floor at either end of a dark hall."""
    stories = []
    for at in (cell(1, 1), cell(1, 2), cell(24, 1)):
        run = table("@" + "." * 23 + "\n" + "." * 14 + "g" + "." * 9, g=enemy(kind))
        run.cover_with("unlit")
        foe = run.foe
        run.me.at, foe.gear.pack, foe.mind.spent = at, [], ["build"]
        alert(run.scene, foe, cell(13, 1))
        stories.append([run.do(Wait()) and (foe.at, foe.mind.facing) for _ in range(4)])
    assert stories[0] == stories[1] == stories[2]
    assert len(set(stories[0])) > 1 or run.foe.mind.tactic == "lie_in_wait"


def test_an_enemy_does_not_steer_round_a_player_whom_it_has_not_seen():
    routes = []
    for at in (cell(6, 2), cell(6, 3)):
        run = table("............\n@..........g\n............", g=enemy("patroller", "e"))
        run.me.at = at
        routes.append(way_to(run.scene, run.foe, cell(1, 2)))
    assert routes[0] == routes[1]
    assert cell(6, 2) in routes[0]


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


def test_an_impostor_is_sent_as_a_hostage_and_flinches_at_a_throw():
    run = table("@...&.")
    next(one for one in run.scene.floor.entities if one.captive).captive.impostor = True
    run.give("stapler")
    run.do(Wait())
    assert (run.view.tally.captive, [one.kind for one in run.view.entities.values()]) == (
        0,
        ["doctor"],
    )
    run.do(Throw(1, (6, 1)))
    assert run.seen.kind == "impostor"
