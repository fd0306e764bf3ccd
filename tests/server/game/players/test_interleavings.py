"""Parties driven at random, and on a clock that the test moves."""

import random

import pytest

from tests.support.drawn import Party, drawn_pack, enemy, item, known
from tests.support.fake_clock import FakeClock
from tests.support.meddling import meddle
from walkup_client.bots.styles.random_play import RandomPlay
from walkup_client.bots.styles.teammate import Teammate
from walkup_protocol import actions
from walkup_protocol.actions import Move, Stairs
from walkup_protocol.codec import MSGPACK
from walkup_protocol.mirror import Mirror
from walkup_server.content.loader import built_in
from walkup_server.game.model.scene import scene_of
from walkup_server.game.model.seat import Condition
from walkup_server.game.players import readiness
from walkup_server.game.players.seating import SeatEvent
from walkup_server.game.turns import Input
from walkup_server.host.runs.timers import RunTimers
from walkup_server.view.match import Match
from walkup_shared.geometry.grid import DIRECTIONS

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
OCCURRENCES = [SeatEvent.DROPPED] * 3 + [SeatEvent.DEPUTISED, SeatEvent.REMOVED]
COUNTDOWN = 10
PAUSES = [0] * 6 + [0.03, 0.1, 1, 9, 11, 31]


def anything(chance, game):
    seats = game.match.run.seats
    seat, roll = chance.randrange(len(seats)), chance.random()
    playing = [one.number for one in seats if one.attended]
    if playing and seat not in playing and chance.random() < 0.9:
        seat = chance.choice(playing)
    if roll < 0.03:
        return Input(
            len(seats), occurrence=chance.choice([SeatEvent.JOINED] * 3 + [SeatEvent.DEPUTISED])
        )
    if roll < 0.07:
        return Input(seat, occurrence=chance.choice(OCCURRENCES))
    other, toward = chance.randrange(len(seats) + 1), chance.choice(DIRECTIONS)
    teamwork = [
        actions.Follow(other),
        actions.Hold(),
        actions.Wait(up_to=6),
        actions.Poise(toward),
        actions.Drag(),
        actions.Toss(0, other),
        actions.Ping((3, 3)),
        actions.Surrender(),
    ]
    if roll < 0.22:
        return Input(seat, chance.choice(teamwork))
    return Input(seat, RandomPlay(game.tables[seat].view, str(roll)).decide(game.tables[seat].view))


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
            player.body.sprinting,
        )
        for seat in match.run.seats
        for player in [scene_of(match.pack, match.run, seat).character(seat)]
    }


def nothing_is_free(before, after):
    """Energy comes only from time, each action has its cost, and debt is at most one action."""
    for number, was in before.items():
        floor, entity, ticks, acted, absent, stored, speed, condition, sprinting = was
        now = after[number]
        if (floor, entity, absent, condition) == (now[0], now[1], now[4], now[7]) and not absent:
            earned = (now[2] - ticks) * 2 * max(speed, now[6])
            assert (
                now[5] <= stored + earned - (50 if sprinting else 100) * (now[3] - acted)
                or condition is not Condition.STANDING
            )
            assert -350 <= now[5] <= 5100


class Evening:
    """A party under the server's own timers, with every input checked as it goes in."""

    def __init__(self, opening):
        self.game, self.clock = Party(Match.load(ARENA, opening)), FakeClock()
        self.timers = RunTimers(self.clock, 0.02, self.enter)
        self.journal, self.states, self.awaited_since = [], set(), {}

    def enter(self, entry):
        match = self.game.match
        before = accounts(match)
        owing = [one for one in match.run.seats if before[one.number][5] < 100]
        frames = self.game.play(entry)
        if isinstance(frames, str):
            assert accounts(match) == before
            assert entry.occurrence is not SeatEvent.TIMED_OUT, "a countdown outlived its wait"
            return
        self.journal.append((entry, frames))
        if entry.occurrence is SeatEvent.TIMED_OUT:
            assert self.clock.now - self.awaited_since[entry.seat] >= COUNTDOWN - 1e-6
        if match.run.outcome:
            self.timers.stop()
            return
        after, seat = accounts(match), entry.seat
        nothing_is_free(before, after)
        can_go_on(match)
        acted = seat in before and (
            after[seat][3] > before[seat][3] or after[seat][0] != before[seat][0]
        )
        in_debt = any(one.attended or one.number == seat for one in owing)
        assert acted or in_debt or all(after[n][2] == before[n][2] for n in before), (
            "time ran by itself"
        )
        self.states |= {table.view.state for table in self.game.tables}
        self.awaited_since = {
            number: self.awaited_since.get(number, self.clock.now)
            for number in readiness.awaited(ARENA, match.run)
        }
        self.timers.review(
            match, [one.number for one in match.run.seats if one.attended], COUNTDOWN
        )
        assert all(self.timers.seconds_left(number) for number in self.awaited_since)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("count", "fewest_timeouts"), [(300, 200), pytest.param(2000, 1000, marks=pytest.mark.sweep)]
)
def test_interleavings_never_deadlock_run_away_or_give_free_actions(count, fewest_timeouts):
    states, timeouts = set(), 0
    for seed in range(count):
        chance, match = random.Random(seed), Match.begin(ARENA, str(seed), "express", "normal", 2)
        for player in Party(match).tables:
            player.me.body.health = chance.choice([4, 30])
        evening = Evening(opening := match.save())
        game, match = evening.game, evening.game.match
        for _ in range(200 if seed % 20 == 0 else 16):
            if not match.run.outcome:
                evening.enter(anything(chance, game))
                evening.clock.advance(chance.choice(PAUSES))

        # Once the keys stop, orders and countdowns run out, and nobody is left waiting.
        evening.clock.advance(1000)
        assert not evening.clock.timers
        assert match.run.outcome or not readiness.awaited(ARENA, match.run)
        for number in [seat.number for seat in match.run.members]:
            fresh = Mirror(game.tables[0].view.catalogue, match.snapshot(number, "run", "player"))
            assert known(game.tables[number].view) == known(fresh)
        again, journal = Match.load(ARENA, opening), evening.journal
        assert [(entry, again.play(entry)) for entry, _ in journal] == journal
        assert again.run.digest() == match.run.digest()
        states |= evening.states
        timeouts += sum(entry.occurrence is SeatEvent.TIMED_OUT for entry, _ in journal)
    assert {
        "awaited",
        "waiting",
        "away",
        "sheltered",
        "bot",
        "down",
        "captured",
        "follow",
    } <= states
    assert timeouts > fewest_timeouts


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.slow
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
        if isinstance(entry.action, Stairs):
            entry = Input(seat, Move(chance.choice(DIRECTIONS)))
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
