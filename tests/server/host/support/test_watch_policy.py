"""Who may watch: the daily is one blind try, and nothing is offered that would be refused."""

import random

import pytest

from tests.support.drawn import drawn_pack, enemy
from tests.support.parties import denial
from tests.support.towers import act
from walkup_protocol.actions import Wait
from walkup_protocol.messages import (
    Abandon,
    Admit,
    Audience,
    Browse,
    Error,
    Fetch,
    Join,
    Lead,
    ListScores,
    Lobby,
    Moderate,
    Party,
    Scores,
    Snapshot,
    Start,
    Tape,
    Watch,
)

DAILY = Start(mode="daily")


async def boards(remote):
    return [run.board for run in (await remote.ask(Browse(), Lobby)).saved]


async def open_daily(leader):
    run = (await leader.ask(Start(mode="daily", party=True), Snapshot)).run
    while not leader.party or not leader.party.invite:
        await leader.receive()
    await leader.ask(Lead("open"), Party)
    return run


async def offered(remote):
    return [run.id for run in (await remote.ask(Browse(), Lobby)).parties]


async def test_todays_daily_is_closed_until_your_own_try_is_over(hosted):
    ada, bob, guest = await hosted.visit("ada"), await hosted.visit("bob"), await hosted.visit()
    run = (await ada.ask(DAILY, Snapshot)).run
    own = (await bob.ask(DAILY, Snapshot)).run
    for remote in (bob, guest):
        assert (await remote.ask(Browse(), Lobby)).live == ()
        assert "daily" in (await remote.ask(Watch(run=run), Error)).detail
    await bob.ask(Abandon(own), Lobby)
    assert "daily" in (await ada.ask(Fetch(own), Error)).detail
    assert [one.id for one in (await bob.ask(Browse(), Lobby)).live] == [run]
    assert (await bob.ask(Watch(run=run), Snapshot)).watching
    assert await denial(guest, Fetch(own)) == "unknown_run"


async def test_yesterdays_daily_is_open_to_all(hosted):
    ada = await hosted.visit("ada")
    await ada.ask(Abandon(run := (await ada.ask(DAILY, Snapshot)).run), Lobby)
    hosted.db.execute("UPDATE run SET day = '2001-01-01'")
    await (await hosted.visit()).ask(Fetch(run), Tape)


@pytest.mark.parametrize("hello", [{"throwaway": True}, {"bot": True}])
async def test_a_program_gets_a_daily_that_gives_nothing_away(hosted, hello):
    ada, alt = await hosted.visit("ada"), await hosted.visit("alt", **hello)
    real, other = await ada.ask(DAILY, Snapshot), await alt.ask(DAILY, Snapshot)
    await alt.ask(Abandon(other.run), Lobby)
    assert len({seed for (seed,) in hosted.db.execute("SELECT seed FROM run")}) == 2
    assert await denial(alt, Watch(run=real.run)) == "not_live"


@pytest.mark.parametrize("rehearsal", ["alone", "in a party"])
async def test_a_parked_try_is_unranked_by_a_rehearsal(hosted, rehearsal):
    ada, bob = await hosted.visit("ada"), await hosted.visit("bob")
    assert (await ada.ask(DAILY, Snapshot)).daily == "ranked"
    await bob.ask(Abandon((await bob.ask(DAILY, Snapshot)).run), Lobby)
    await open_daily(bob)
    second = DAILY if rehearsal == "alone" else Join(bob.party.invite)
    assert (await ada.ask(second, Snapshot)).daily == "unranked"
    assert (await boards(ada), ada.lobby.dailies_tried) == (["unranked"] * 2, ("tower",))


@pytest.mark.parametrize("seed", range(3))
async def test_a_listed_run_says_that_it_is_closed_exactly_when_it_would_be_refused(hosted, seed):
    await hosted.open(drawn_pack("@g", g=enemy("bruiser")))
    chance, names = random.Random(seed), ["ann", "bob", "cy"]
    visitors = [await hosted.visit(name) for name in (*names, "")]
    for player, name in zip(visitors, names, strict=False):
        await player.ask(Start(), Audience)
        player.send(Admit("named" if name == "ann" else "anyone"))
        other = chance.choice([one for one in names if one != name])
        player.send(
            Moderate(other, "block" if name == "bob" else chance.choice(["mute", "invite"]))
        )
        while not player.mirror.summary:
            await act(player, Wait())
        await player.expect(Lobby)
    hosted.db.execute("DELETE FROM recording WHERE run = 3")
    hosted.tower.lobby_feed.scores_changed()
    reasons = set()
    for visitor in visitors:
        lobby, scores = await visitor.ask(Browse(), Lobby), await visitor.ask(ListScores(), Scores)
        assert set(lobby.endings) == set(lobby.best) == set(scores.tables[0].runs)
        for run in lobby.endings:
            reasons.add(run.closed)
            answer = await visitor.ask(Fetch(run.id), Error if run.closed else Tape)
            assert not run.closed or "No finished run" not in answer.detail
    assert reasons == {"", "named", "blocked", "cleared"}


@pytest.mark.parametrize(
    ("who", "reason"),
    [
        ("finished", "already tried"),
        ("parked", "already tried"),
        ("throwaway", "test accounts"),
        ("bot", "Bots"),
        ("a person's bot", "Bots"),
    ],
)
async def test_a_join_that_would_unrank_a_daily_is_neither_offered_nor_allowed(hosted, who, reason):
    if who == "a person's bot":
        await hosted.visit("eve")
    ada = await hosted.visit("ada")
    eve = await hosted.visit("eve", throwaway=who == "throwaway", bot=who.endswith("bot"))
    if who in ("finished", "parked"):
        own = (await eve.ask(DAILY, Snapshot)).run
        await eve.ask(Abandon(own) if who == "finished" else Browse(), Lobby)
    run = await open_daily(ada)
    assert await offered(eve) == []
    for join in (Join(run=run), Join(ada.party.invite)):
        assert reason in (await eve.ask(join, Error)).detail
    bob = await hosted.visit("bob")
    assert await offered(bob) == [run]
    assert (await bob.ask(Join(ada.party.invite), Snapshot)).daily == "ranked"


async def test_an_unranked_daily_party_takes_second_tries_but_no_programs(hosted):
    ada, bob = await hosted.visit("ada"), await hosted.visit("bob")
    for remote in (ada, bob):
        await remote.ask(Abandon((await remote.ask(DAILY, Snapshot)).run), Lobby)
    run = await open_daily(ada)
    assert await denial(await hosted.visit("alt", throwaway=True), Join(run=run)) == "not_live"
    assert await offered(bob) == [run]
    await bob.ask(Join(run=run), Snapshot)


async def test_bots_can_share_their_own_daily(hosted):
    one, two = await hosted.visit("one", bot=True), await hosted.visit("two", bot=True)
    assert (await two.ask(Join(run=await open_daily(one)), Snapshot)).daily == "ranked"
