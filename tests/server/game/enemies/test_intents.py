"""An enemy shows what it will do, and then does that or nothing worse."""

import random

import pytest

from benchmarks.intents import kept_intents
from tests.support.drawn import Table, drilled, enemy, moves, party, roused, table
from walkup_client.bots.styles.loud import Loud
from walkup_client.bots.styles.random_play import RandomPlay
from walkup_protocol.actions import Crouch, Move, Sprint, Stop, Wait
from walkup_protocol.events import Note, Shot, Stepped, Thrown
from walkup_server.content.loader import built_in
from walkup_server.game.enemies.intents import show_intents
from walkup_server.view.match import Match
from walkup_shared.geometry.grid import cell, has

ARENA = """
    ..........
    ..d...#..g
    @.....#...
    ..d......h
    .....d...i
"""
_BLOWS = {"they_hit": "shoot", "they_miss": "shoot", "they_strike": "strike"}
KINDS = list(built_in().enemy)


def brawl(seed):
    """Three enemies, so that between the seeds every kind takes part."""
    kinds = [KINDS[(3 * seed + number) % len(KINDS)] for number in range(3)]
    marks = dict(zip("ghi", map(enemy, kinds), strict=True))
    run = table(ARENA, seed=str(seed), **marks).toughen().rouse()
    run.do(Stop())
    return run


def wandering(run, chance):
    """Steps, sprints and waits, which leave the enemies alive to show what they do."""
    ways = [Move(way) for way in ("n", "e", "s", "w", "ne", "sw")]
    return chance.choice(
        [
            *ways,
            Wait(),
            Wait(),
            Sprint(),
            Crouch(),
            RandomPlay(run.view, str(chance.random())).decide(run.view),
        ]
    )


@pytest.mark.parametrize("seed", range(20))
def test_no_attack_comes_that_was_not_shown_and_no_intent_names_an_unseen_tile(seed):
    run, chance, shown = brawl(seed), random.Random(seed), 0
    for _ in range(80):
        before = [one for one in run.view.having_role("enemy") if one.intent]
        marked = run.view.layers.get("marked", 0)
        frame = run.do(None if run.view.order else wandering(run, chance))
        if isinstance(frame, str) or run.view.summary:
            continue
        for note in [one for one in frame.events if isinstance(one, Note) and one.id in _BLOWS]:
            acts = {one.intent.act for one in before if f"kind.{one.kind}" == note.args["who"]}
            is_marked = marked and (note.id == "they_strike" or note.args["chance"] == 100)
            assert _BLOWS[note.id] in acts or is_marked or "stray" in str(note), (note, before)
        for throw in [one for one in frame.events if isinstance(one, Thrown)]:
            throwers = [one for one in before if one.at == throw.source]
            assert all(one.intent.act == "throw" for one in throwers)
        for one in run.view.having_role("enemy"):
            assert (one.intent is not None) == (one.state == "alert")
            if intent := one.intent:
                tiles = [*intent.path, *([intent.at] if intent.at else [])]
                assert all(has(run.view.sight, cell(*at)) for at in tiles)
                shown += 1
    assert shown > 20


@pytest.mark.parametrize("seed", range(10))
def test_making_intents_again_changes_nothing(seed):
    run = brawl(seed)
    for _ in range(15):
        run.do(Wait())
        before = run.match.save()
        show_intents(run.scene)
        assert run.match.save() == before


@pytest.mark.slow
def test_nine_intents_in_ten_are_carried_out_if_the_player_waits():
    kept = []
    for seed in "123":
        run = Table(Match.begin(built_in(), seed, "express", "normal", goal=5)).toughen()
        for action in moves(run, Loud(run.view, ""), 900):
            run.do(action)
            kept += [is_kept for _, is_kept in kept_intents(run.match, run.view)]
    assert len(kept) > 200
    assert sum(kept) >= 0.9 * len(kept)


def test_stepping_into_an_alert_gunmans_sight_is_safe_until_he_has_shown_his_shot():
    run = drilled("@#....\n.#....\n.....g", "captor", "shoot", "lie_in_wait", "chase")
    run.walk("s", "s")
    assert (run.events(Shot), run.seen.intent.act) == ([], "shoot")
    run.do(Wait())
    assert len(run.events(Shot)) == 1


def test_a_walk_is_taken_as_it_was_shown_even_past_a_player_who_has_come_close():
    run = drilled("....\n@..g\n....", "impostor", "strike", "chase")
    run.do(Wait())
    path = run.seen.intent.path
    run.walk("ne")
    assert ([one.to for one in run.events(Stepped)], run.wounds) == (list(path), 0)


def test_a_throw_lands_where_it_was_shown_though_its_target_has_gone():
    run = roused("......\n@....g\n......", "grenadier")
    run.wait_for(lambda: run.seen.intent and run.seen.intent.act == "throw")
    assert (run.seen.intent.at, run.seen.intent.item) == ((1, 2), "grenade")
    run.walk("ne")
    assert [one.to for one in run.events(Thrown)] == [(1, 2)]


def test_a_quick_enemy_says_how_often_it_will_strike():
    run = roused("@g", "dog")
    run.wait_for(lambda: run.seen.intent and run.seen.intent.times == 2)
    times, before = run.seen.intent.times, run.notes.count("they_strike")
    run.do(Wait())
    assert run.notes.count("they_strike") - before == times


def test_being_slowed_by_a_bite_lets_nobody_do_more_than_they_showed():
    run = roused("g@..h", "dog", h=enemy("captor"))
    run.do(Stop())
    run.wait_for(lambda: run.the("dog").intent.times == 2)
    for _ in range(4):
        run.me.body.effects.clear()
        run.me.energy.speed, run.frames = 10, []
        run.do(Stop())
        shown = sum(one.intent.times for one in run.view.having_role("enemy") if one.intent.odds)
        run.do(Wait())
        assert 0 < sum(run.notes.count(name) for name in _BLOWS) <= shown


def test_in_a_party_an_intent_names_its_target_and_gives_odds_only_to_them():
    ann, bob = party("1......\n...2..g", g=enemy("captor"))
    bob.toughen().rouse().do(Stop())
    assert (ann.seen.intent.seat, ann.seen.intent.odds) == (1, None)
    assert (bob.seen.intent.seat, bob.seen.intent.odds.chance) == (1, 50)


def test_a_shot_shown_for_one_player_is_not_turned_on_another():
    ann, bob = party("1......\n##2...g\n##.####\n##.####", g=enemy("captor"))
    bob.toughen().rouse()
    ann.toughen().do(Wait()), bob.do(Wait())
    assert bob.seen.intent.seat == 1
    ann.do(Wait()), bob.walk("s")
    assert not ann.events(Shot)
    assert ann.seen.intent.seat == 0


@pytest.mark.parametrize("seed", range(10))
def test_in_any_order_of_play_nobody_is_attacked_without_a_move_since_it_showed(seed):
    drawing = ARENA.replace("@.", "1.").replace("..d......h", "2.d......h")
    kinds = ("flanker", "runner", "dog")
    tables = party(drawing, **dict(zip("ghi", map(enemy, kinds), strict=True)))
    chance, warned, attacks = random.Random(seed), [set(), set()], 0
    for one in tables:
        one.toughen().rouse()
    for _ in range(150):
        for one in [one for one in tables if one.me.energy.ready]:
            shown = [foe for foe in one.view.having_role("enemy") if foe.intent and foe.intent.odds]
            warned[one.number] = {foe.kind for foe in shown}
        mover = chance.choice(tables)
        if isinstance(mover.do(chance.choice([Wait(), Move("n"), Move("s")])), str):
            continue
        for one in tables:
            notes = [note for note in one.frames.pop().events if isinstance(note, Note)]
            for note in [note for note in notes if note.id in _BLOWS]:
                if note.args["target"] == "kind.guest":
                    assert note.args["who"].removeprefix("kind.") in warned[one.number]
                    attacks += 1
    assert attacks > 10


def test_a_shot_that_a_step_has_foiled_is_not_taken_from_another_tile():
    run = roused("...#.....\n...#..g..\n..@...h..\n.........", "lookout", h=enemy("medic"))
    run.do(Wait(), 2)
    assert not any(one.step_threats[0] for one in run.view.having_role("enemy"))
    shots = len(run.events(Shot))
    run.walk("n")
    assert len(run.events(Shot)) == shots


def test_a_volleys_count_gives_a_crouched_player_time_to_leave():
    run = roused("..........\n...@....g.\n........h.", "sergeant", h=enemy("lookout"))
    run.do(Crouch())
    run.wait_for(lambda: run.real("sergeant").mind.marked)
    run.walk("w")
    assert run.real("sergeant").mind.marked
