"""Parties driven at random, and on a clock that the test moves."""

import random

import pytest

from tests.support.drawn import Party, drawn_pack, enemy, item
from tests.support.meddling import meddle
from walkup_client.bots.erratic import Erratic
from walkup_client.bots.teammate import Teammate
from walkup_protocol import actions
from walkup_protocol.codec import MSGPACK
from walkup_protocol.mirror import Mirror
from walkup_server.content.loader import built_in
from walkup_server.game import readiness
from walkup_server.game.scene import scene_of
from walkup_server.game.seating import Occurrence
from walkup_server.game.state import Condition
from walkup_server.game.turns import Input
from walkup_server.view.match import Match
from walkup_shared.grid import DIRECTIONS

FLOOR = """
@<.i.+....g.&
.....#.dd....
##+###...h..k
.~...+..i....
"""
ARENA = drawn_pack(
    FLOOR,
    FLOOR,
    FLOOR,
    g=enemy("patroller", "w", "guard"),
    h=enemy("dog"),
    k=enemy("bruiser", "w", "guard"),
    i=item("espresso"),
)
OCCURRENCES = (
    [Occurrence.DROPPED] * 3
    + [Occurrence.TIMED_OUT] * 8
    + [Occurrence.DEPUTISED, Occurrence.REMOVED]
)


def anything(chance, game):
    seats = game.match.run.seats
    seat, roll = chance.randrange(len(seats)), chance.random()
    playing = [one.number for one in seats if one.attended]
    if playing and seat not in playing and chance.random() < 0.9:
        seat = chance.choice(playing)
    if roll < 0.03:
        return Input(
            len(seats), occurrence=chance.choice([Occurrence.JOINED] * 3 + [Occurrence.DEPUTISED])
        )
    if roll < 0.11:
        return Input(seat, occurrence=chance.choice(OCCURRENCES))
    if roll < 0.3:
        return Input(seat)
    other, toward = chance.randrange(len(seats) + 1), chance.choice(DIRECTIONS)
    teamwork = [
        actions.Follow(other),
        actions.Hold(),
        actions.Poise(toward),
        actions.Drag(),
        actions.Toss(0, other),
        actions.Ping((3, 3)),
        actions.Surrender(),
    ]
    if roll < 0.42:
        return Input(seat, chance.choice(teamwork))
    return Input(seat, Erratic(game.tables[seat].view, str(roll)).decide(game.tables[seat].view))


def can_go_on(match):
    """On every floor with a player, somebody there can act, or can be timed out or replaced."""
    run = match.run
    for seat in run.members:
        scene = scene_of(match.pack, run, seat)
        if (
            seat.in_play
            and not readiness.is_resting(scene, seat)
            and not readiness.can_act(scene, seat)
        ):
            assert readiness.laggards(scene), "a player waits for nobody"
            assert all(readiness.can_act(scene, one) for one in readiness.laggards(scene))
    assert any(seat.condition is Condition.STANDING for seat in run.members)


def settled(game):
    """Once the keys stop, standing orders come to rest, and so does the clock."""
    steps = []
    for _ in range(150):
        entries = [Input(seat.number) for seat in game.match.run.members if seat.order]
        taken = [(one, frames) for one in entries if not isinstance(frames := game.play(one), str)]
        if not taken:
            return steps
        steps += taken
    raise AssertionError("orders keep the clock running")


def accounts(match):
    return {
        seat.number: (
            seat.floor,
            seat.entity,
            seat.ticks,
            seat.deeds.actions,
            seat.absent,
            player.energy.stored,
            player.energy.speed,
            seat.condition,
        )
        for seat in match.run.seats
        for player in [scene_of(match.pack, match.run, seat).character(seat)]
    }


def nothing_is_free(before, after):
    """Energy comes only from time, each action costs a turn, and debt is at most one action."""
    for number, (floor, entity, ticks, acted, absent, stored, speed, condition) in before.items():
        now = after[number]
        if (floor, entity, absent, condition) == (now[0], now[1], now[4], now[7]) and not absent:
            earned = (now[2] - ticks) * 2 * max(speed, now[6])
            assert (
                now[5] <= stored + earned - 100 * (now[3] - acted)
                or condition is not Condition.STANDING
            )
            assert -350 <= now[5] <= 5100


def test_thousands_of_interleavings_never_deadlock_run_away_or_give_free_actions():
    seen = set()
    for seed in range(2000):
        chance = random.Random(seed)
        game, journal = Party(Match.begin(ARENA, str(seed), "express", "normal", 2)), []
        match = game.match
        for player in game.tables:
            player.me.body.health = chance.choice([4, 30])
        opening = match.save()
        game = Party(match := Match.load(ARENA, opening))
        for _ in range(200 if seed % 20 == 0 else 20):
            entry, before = anything(chance, game), accounts(match)
            owing = [one for one in match.run.seats if before[one.number][5] < 100]
            frames = game.play(entry)
            if isinstance(frames, str):
                assert accounts(match) == before
                continue
            journal.append((entry, frames))
            if match.run.outcome:
                break
            after = accounts(match)
            nothing_is_free(before, after)
            can_go_on(match)
            acted = entry.seat in before and (
                after[entry.seat][3] > before[entry.seat][3]
                or after[entry.seat][0] != before[entry.seat][0]
            )
            in_debt = any(one.attended or one.number == entry.seat for one in owing)
            assert acted or in_debt or all(after[n][2] == before[n][2] for n in before), (
                "time ran by itself"
            )
            seen |= {table.view.state for table in game.tables}
        journal += settled(game)
        for number in [seat.number for seat in match.run.members]:
            fresh = Mirror(game.tables[0].view.catalogue, match.snapshot(number, "run", "player"))
            assert vars(game.tables[number].view) == vars(fresh)
        again = Match.load(ARENA, opening)
        assert [(entry, again.play(entry)) for entry, _ in journal] == journal
        assert again.run.digest() == match.run.digest()
    assert {"awaited", "waiting", "away", "sheltered", "bot", "down", "captured", "follow"} <= seen


@pytest.mark.parametrize("seed", range(5))
def test_four_walkers_move_the_clock_little_faster_than_one_and_never_wait(seed):
    def walk(walkers):
        """A minute of bursts at ten steps a second, with pauses between them."""
        match = Match.begin(
            drawn_pack("\n".join(["@" + "." * 9] + ["." * 10] * 3)), "1", "express", "normal", 4
        )
        keys = []
        for seat in walkers:
            chance, now = random.Random(seed * 4 + seat), 0
            while now < 60:
                for _ in range(chance.randint(3, 20)):
                    keys.append((now := now + 0.1, seat))
                now += chance.uniform(0.2, 1.5)
        game = Party(match)
        for _, seat in sorted(keys):
            walker = game.tables[seat]
            assert not isinstance(walker.walk("e" if walker.view.at[0] < 5 else "w"), str)
            assert not readiness.laggards(walker.scene)
        return game.tables[0].view.turn

    alone = [walk([seat]) for seat in range(4)]
    assert walk(range(4)) <= 1.25 * sum(alone) / 4


@pytest.mark.parametrize("seed", range(2))
def test_each_member_gets_identical_frames_in_worlds_that_differ_only_in_unseen_things(seed):
    game, chance, compared = (
        Party(Match.begin(built_in(), str(seed), "express", "normal", 3)),
        random.Random(seed),
        0,
    )
    bots = [Teammate(table.view, "") for table in game.tables]
    for _ in range(500):
        seat = chance.randrange(3)
        view = game.tables[seat].view
        entry = Input(
            seat, None if view.order and chance.random() < 0.8 else bots[seat].decide(view)
        )
        saved, sights, met = game.match.save(), [one.view.sight for one in game.tables], game.met
        frames = game.play(entry)
        if isinstance(frames, str) or any(one.view.place.floor > 1 for one in game.tables):
            continue
        in_sight = 0
        for before, table in zip(sights, game.tables, strict=True):
            in_sight |= before | table.view.sight
        quiet = not met and not game.met and not any(frame.events for frame in frames.values())
        twin = Party(Match.load(built_in(), saved))
        meddle(twin.tables[seat], in_sight, chance, anything=quiet, reshaping=False)
        assert MSGPACK.encode(twin.play(entry)) == MSGPACK.encode(frames)
        compared += 1
    assert compared > 100
