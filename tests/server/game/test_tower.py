"""Routes, objectives, events, flavour, and the roof."""

import re
from collections import Counter

import pytest

from tests.support.drawn import Party, Table, drawn_pack, enemy, item, moves, table, tile, tower
from walkup_client.bots.styles.quiet import Quiet
from walkup_protocol.actions import Crouch, Explore, Stairs, Throw, Wait
from walkup_protocol.events import Note
from walkup_server.content.loader import built_in
from walkup_server.content.schema.floors import Mark
from walkup_server.engine.dice import Dice
from walkup_server.game.clock import publish
from walkup_server.game.creatures.damage import kill
from walkup_server.game.generation.build import build_floor
from walkup_server.game.model.facts import Fate, subject_at
from walkup_server.game.model.floor import ActiveObjective, PendingEvent
from walkup_server.game.model.run import ProfileCarryOver
from walkup_server.game.model.spawn import new_enemy, new_hostage
from walkup_server.game.perception.witness import SeatReport
from walkup_server.game.players.seating import add_seat
from walkup_server.game.progress import downed
from walkup_server.game.progress.flavour import deal_line
from walkup_server.game.progress.stairs import detours, floor_numbered, put
from walkup_server.game.senses.player_memory import learn
from walkup_server.view.match import Match
from walkup_shared.geometry.grid import point
from walkup_shared.language.templates import Words

PACK = built_in()


def tasked(drawing, objective, **marks):
    run = table(drawing, "@", squad=["patroller"], **marks).toughen()
    run.scene.floor.task = ActiveObjective(objective, PACK.objective[objective].deadline)
    run.do(Wait())
    return run


def test_the_stairs_are_shut_until_the_key_is_found():
    run = tasked("k@<", "find_key", k=item("stair_key"))
    run.walk("e")
    assert run.do(Stairs("up")) == "barred"
    run.walk("w", "w", "e", "e")
    assert (run.do(Stairs("up")).place.floor, run.view.kit.keys) == (2, {})


def test_exploring_cuts_the_alarm_which_pays_and_cools():
    run = tasked("@..A", "cut_alarm", A=tile("alarm_panel"))
    run.match.run.heat = 12 * 400
    run.follow(Explore())
    assert (run.view.tally.task, run.view.tally.heat, run.view.kit.pack[-1].kind) == (
        None,
        0,
        "flashbang",
    )


def test_freeing_the_group_fails_if_one_is_shot():
    run = tasked("@&", "free_group")
    run.walk("e")
    assert "achieved" in run.notes
    assert tasked("@...g&", "free_group", g=enemy("captor")).until("failed").view.tally.lost == 1


def test_charges_go_off_unless_defused_in_time():
    run = tasked("C@........C", "defuse", C=tile("charge"))
    run.walk("w")
    assert run.view.tally.task.left == 1
    run.until("failed", 260)
    assert (run.ground(1, 1), run.ground(11, 1)) == ("dead_panel", "debris")


def test_silencing_the_radios():
    run = tasked("@g", "silence_radio", g=enemy("radio_operator", "e"))
    run.walk("e")
    assert "achieved" in run.notes


def test_the_time_lock_brings_a_squad_and_opens_after_its_time():
    run = tasked("T@<", "hold_out", T=tile("time_lock"))
    run.walk("w")
    assert (run.notes[-1], run.view.tally.task.bars) == ("squad", True)
    assert run.until("achieved").view.turn == 26


@pytest.mark.parametrize(("facing", "note"), [("e", "achieved"), ("w", "failed")])
def test_slipping_through(facing, note):
    run = tasked("@..<.g", "slip_through", g=enemy("sentry_gun", facing))
    run.walk("e", "e", "e")
    assert note in run.notes


EFFECTS = {
    "blackout": lambda run: "dark" in run.view.layers,
    "sprinkler_test": lambda run: run.layer("wet"),
    "sweep": lambda run: run.scene.floor.incoming,
    "searchlight": lambda run: "marked" in run.view.layers,
    "tremor": lambda run: "marked" in run.view.layers,
    "flashover": lambda run: run.layer("fire"),
    "burst_main": lambda run: run.layer("wet"),
    "air_drop": lambda run: run.view.having_role("item"),
    "phones": lambda run: run.foe.mind.state == "suspicious",
    "toast": lambda run: run.foe.body.effects,
    "police_probe": lambda run: run.match.run.heat == 0,
}


@pytest.mark.parametrize("event", PACK.event)
def test_each_event_is_announced_and_does_its_work(event):
    run = table(
        "@.........s#g", squad=["patroller"], s=Mark(layers=("sprinkler",)), g=enemy("lookout")
    )
    run.scene.floor.omen = PendingEvent(event, 2, PACK.event[event].times)
    run.do(Wait())
    assert not EFFECTS[event](run)
    assert run.do(Wait()).warning
    assert EFFECTS[event](run)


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


def on_the_roof(freed=0, tied=0):
    """Arrived from a floor on which a lieutenant has been left."""
    run = tower(1)
    put(PACK, run.match.run, run.seat, 7, floor_numbered(PACK, run.match.run, 7).start)
    state, below = run.match.run, run.scene.floor
    state.floors, below.task, below.omen = {7: below}, None, None
    learn(run.scene, run.seat, run.scene.bounds)
    below.entities.members = [run.me]
    below.entities.add(new_enemy(PACK, "bailiff", below.start, "n", Dice(1)))
    for _ in range(tied):
        below.entities.add(new_hostage("doctor", below.start))
    state.saved, run.me.at = ["doctor"] * freed, below.exit
    run.toughen().do(Crouch())
    run.do(Stairs("up"))
    return run


def fell_the_boss(run):
    (boss,) = [one for one in run.scene.enemies() if one.kind.startswith("auditor")]
    publish(run.scene, kill(run.scene, run.me, boss), [SeatReport()])
    return boss.kind


def test_the_auditor_has_three_phases_and_a_bypassed_lieutenant_joins_him():
    run = on_the_roof()
    assert fell_the_boss(run) == "auditor"
    run.do(Wait(), 13)
    assert "bailiff" in [one.kind for one in run.scene.enemies()]
    assert fell_the_boss(run) == "auditor_at_bay"
    assert [one.kind for one in run.scene.floor.entities if one.captive] == ["chairwoman"]
    assert (fell_the_boss(run), run.match.run.outcome, run.match.run.saved) == (
        "auditor_cornered",
        "won",
        ["chairwoman"],
    )


def test_the_first_phase_yields_to_a_takedown_and_the_second_strafes():
    run = table("@g......\n........", g=enemy("auditor", "e")).toughen()
    run.walk("e")
    assert run.foe.kind == "auditor_at_bay"
    assert "marked" in run.until("they_strafe").view.layers


def test_seen_in_the_first_phase_he_keeps_calling_squads():
    run = table("@...g", squad=["dog"], g=enemy("auditor")).toughen()
    run.do(Wait(), 20)
    assert run.notes.count("they_summon") == 2


def test_rescues_earn_help_on_the_roof():
    unaided, aided = on_the_roof(0, 10), on_the_roof(9, 1)
    assert len(unaided.scene.enemies()) - len(aided.scene.enemies()) == 2
    assert (unaided.notes.count("about"), aided.notes.count("about")) == (0, 3)


@pytest.mark.parametrize(
    ("saved", "lost", "name"),
    [
        (["doctor"], 0, "everyone"),
        (["bookkeeper", "chairwoman"], 9, "trial"),
        (["date"], 9, "taxi"),
        (["doctor"], 3, "some"),
        ([], 3, "alone"),
    ],
)
def test_the_ending_depends_on_who_was_saved(saved, lost, name):
    run = table("@")
    run.match.run.saved, run.match.run.lost, run.match.run.outcome = saved, lost, "won"
    assert run.match.summaries()[0].ending == name


def test_flavour_fills_every_blank_and_never_repeats_in_a_run():
    run, say = tower(1), Words(PACK.words["en"])
    for group in ("hostage", "memo", "chatter", "tenant"):
        told = [fact for _ in range(100) for fact in deal_line(run.scene, subject_at(0), group)]
        lines = [say(f"note.{one.line}", **one.words) for one in told]
        assert len(set(lines)) == len(lines) == PACK.fragments[f"note.flavour.{group}"] >= 30
        assert not [line for line in lines if re.search(r"[{}]|(first|last|firm|trade)\.\d", line)]


def test_a_thing_is_explained_the_first_time_that_it_is_met_and_only_then():
    run = table("@.+.g.+.g", g=enemy("lookout", "e")).toughen()
    run.walk(*"e" * 9)
    assert [one.args["what"] for one in run.events(Note) if one.id == "first"].count(
        "kind.lookout"
    ) == 1
    assert "kind.lookout" in run.seat.met


def test_the_tutorial_teaches_six_lessons_in_order_and_ends_with_the_rescue():
    run = Table(Match.begin(PACK, "1", "tutorial", "normal"))
    lessons = [run.view.tally.lesson]
    for action in moves(run, Quiet(run.view, ""), 600):
        run.do(action)
        lessons.append(run.view.tally.lesson)
    assert list(dict.fromkeys(lessons)) == [
        "moving",
        "cones",
        "takedown",
        "cover",
        "shooting",
        "rescue",
    ]
    assert run.view.summary.outcome == "won"


def test_objectives_are_spread_out_and_no_event_comes_twice():
    for seed in "123":
        floors = [build_floor(built_in(), seed, "express", "normal", n) for n in range(2, 8)]
        events = [floor.omen.event for floor in floors if floor.omen]
        assert len(set(events)) == len(events)
        assert max(Counter(floor.task.objective for floor in floors).values()) <= 2


def climb(table, stairs):
    table.scene.floor.task, table.me.at = None, stairs
    learn(table.scene, table.seat, table.scene.bounds)
    table.do(Crouch())
    table.do(Stairs("up"))


def duo_on(number):
    tables = Party(Match.begin(built_in(), "1", "express", "normal", 2)).tables
    run = tables[0].match.run
    for one in tables:
        put(built_in(), run, one.seat, number, floor_numbered(built_in(), run, number).start)
        learn(one.scene, one.seat, one.scene.bounds)
        one.toughen()
    for one in tables[0].scene.enemies():
        tables[0].scene.floor.entities.remove(one)
    run.saved = ["doctor"] * 40
    return tables


def test_a_captive_is_taken_up_the_main_stairs():
    ann, bob = duo_on(2)
    ann.match.run.other_route = True
    downed.capture(bob.scene, bob.seat)
    assert ann.match.run.floors[3].zone == "offices"


def test_each_player_gets_the_gifts_on_the_roof_and_the_guards_are_thinned_once():
    ann, bob = duo_on(7)
    stairs = ann.scene.floor.exit
    climb(ann, stairs)
    guards = len(ann.scene.enemies())
    climb(bob, stairs)
    assert len(bob.scene.enemies()) == guards
    assert ["flashbang" in [one.kind for one in t.me.gear.pack] for t in (ann, bob)] == [True] * 2


def test_a_captive_who_works_loose_on_the_roof_brings_the_help_that_was_earned():
    _, bob = duo_on(7)
    downed.capture(bob.scene, bob.seat)
    guards = len(bob.match.run.floors[8].entities.members)
    downed.set_free(bob.scene, bob.seat, Fate.ESCAPED)
    assert len(bob.match.run.floors[8].entities.members) == guards - 2


def test_a_newcomer_is_owed_the_perks_of_the_floors_below():
    ann, _ = duo_on(4)
    add_seat(built_in(), ann.match.run)
    assert ann.match.run.seats[2].perks_owed == 2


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


def test_a_blast_that_fells_both_the_player_and_the_auditor_wins_even_with_a_mayday():
    pack = drawn_pack("@g...\n.....", g=enemy("auditor_cornered", "e"))
    run = Table(Match.begin(pack, "1", "express", "normal", mayday=True))
    kill(run.scene, run.foe, run.me)
    kill(run.scene, run.me, run.foe)
    assert run.match.run.outcome == "won"


def test_a_thrown_pill_does_to_its_target_what_it_would_do_to_you():
    run = table("@..g", g=enemy("bruiser", "e"))
    run.give("rat_poison")
    run.do(Throw(1, (4, 1)))
    assert "poisoned" in run.seen.effects
