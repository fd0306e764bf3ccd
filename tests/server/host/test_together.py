"""Parties and Maydays on a tower."""

import re

import pytest

from tests.support.drawn import drawn_pack, enemy
from tests.support.towers import act, crash, until
from walkup_client.link.errors import TowerError
from walkup_protocol.actions import Crouch, Follow, Move, Stairs, Stop, Surrender, Wait
from walkup_protocol.codec import JSON
from walkup_protocol.messages import (
    Admit,
    Answer,
    Audience,
    Browse,
    Chat,
    Error,
    Fetch,
    Join,
    Lead,
    ListScores,
    Lobby,
    Party,
    Resume,
    Say,
    Scores,
    Snapshot,
    Start,
    Tape,
    Watch,
)

QUIET = drawn_pack("@" + "." * 20 + "\n" + "." * 21)
STANDOFF = drawn_pack("@...g\n.....", g=enemy("lookout", "e"))
DEADLY = drawn_pack("@g\n..", g=enemy("bruiser"))
# The way up is clear until the fourth floor, where a bruiser waits behind a door.
CLIMB = drawn_pack("@<", "@<", "@<", "@....\n+####\ng####", g=enemy("bruiser", "n"))


async def caught_up(*remotes):
    for remote in remotes:
        await remote.ask(ListScores(), Scores)


async def invite_of(leader):
    leader.send(Lead("invite"))
    await caught_up(leader)
    return leader.party.invite


async def gather(hosted, *names, seed=None):
    members = [await hosted.player(names[0], seed=seed)]
    for name in names[1:]:
        members.append(await hosted.visit(name))
        await members[-1].ask(Join(await invite_of(members[0])), Audience)
    await caught_up(*members)
    return members


async def denial(remote, message):
    return (await remote.ask(message, Error)).code


async def test_an_invite_lets_in_one_friend_and_says_why_it_fails(hosted):
    await hosted.open(QUIET)
    ann, bob, cy = await hosted.player("ann"), await hosted.visit("bob"), await hosted.visit("cy")
    code = await invite_of(ann)
    assert re.fullmatch("[a-z2-7]{16}", code)
    assert await denial(bob, Join(code[:-1])) == "wrong_code"
    assert await denial(bob, Join(run=ann.mirror.run)) == "not_live"
    await bob.ask(Join(code.upper()), Audience)
    assert (bob.party.invite, await denial(cy, Join(code))) == ("", "used_code")
    await bob.ask(Join(code), Snapshot)
    await caught_up(ann)
    hosted.db.execute("UPDATE invite SET expires = 0")
    assert await denial(cy, Join(ann.party.invite)) == "expired_code"


async def test_a_party_holds_four_and_an_open_one_is_in_the_lobby(hosted):
    await hosted.open(QUIET)
    ann, *_ = await gather(hosted, "ann", "bob", "cy")
    ann.send(Lead("open"))
    code, dee, eve = await invite_of(ann), await hosted.visit("dee"), await hosted.visit("eve")
    (listed,) = (await dee.ask(Browse(), Lobby)).parties
    assert listed.party == ("ann", "bob", "cy")
    await dee.ask(Join(run=listed.id), Snapshot)
    assert await denial(eve, Join(code)) == "party_full"
    assert (await eve.ask(Browse(), Lobby)).parties == ()


async def test_keys_that_arrive_before_the_run_are_ignored(hosted):
    ann, bob = await hosted.player("ann"), await hosted.visit("bob")
    assert (await act(bob, Move("n"))).code == "not_playing"
    await bob.ask(Join(await invite_of(ann)), Snapshot)
    assert bob.mirror.turn == 0


async def test_a_countdown_runs_only_while_a_teammate_waits_and_free_actions_do_not_restart_it(
    hosted,
):
    await hosted.open(STANDOFF)
    ann, bob = await gather(hosted, "ann", "bob")
    assert [one.countdown for one in ann.party.members] == [0, 0]
    await act(ann, Wait())
    assert [one.countdown for one in (await ann.expect(Party)).members] == [0, 30]
    (run,) = hosted.tower.registry.live.values()
    timer = run._timers._countdowns[1].timer
    await act(bob, Crouch())
    assert run._timers._countdowns[1].timer is timer
    await act(bob, Wait())
    assert timer.cancelled()


async def test_whoever_lets_the_countdown_run_out_twice_is_away(hosted):
    await hosted.open(drawn_pack("@.=.g\n..=..", g=enemy("dog")))
    ann, bob = await gather(hosted, "ann", "bob")
    assert await denial(bob, Lead("countdown", seconds=1)) == "not_leader"
    ann.send(Lead("countdown", seconds=1))
    while ann.mirror.having_role("enemy")[0].state != "alert":
        await act(ann, Wait())
        await act(bob, Wait())
    while ann.mirror.teammates()[0].state != "away":
        await (act(ann, Wait()) if ann.mirror.ready else ann.receive())
    assert [note.id for note in ann.mirror.history].count("they_timed_out") == 1


async def test_a_follower_is_paced_along_and_a_dropped_one_comes_back_another_day(hosted):
    await hosted.open(QUIET)
    ann, bob = await gather(hosted, "ann", "bob")
    await act(bob, Follow(0))
    await act(ann, *[Move("e")] * 9)
    while bob.mirror.at[0] < 8:
        await bob.receive()
    bob.link.close()
    while ann.mirror.teammates()[0].state != "away":
        await ann.receive()
    await hosted.open(QUIET)
    bob = await hosted.visit("bob")
    await bob.ask(Resume((await bob.ask(Browse(), Lobby)).saved[0].id), Snapshot)
    await act(bob, Stop(), Wait())
    assert (bob.mirror.state, bob.mirror.teammates()[0].state) == ("ready", "away")


async def test_a_party_survives_a_crash_and_replays_from_its_journal(hosted):
    await hosted.open(QUIET)
    ada, bob = await gather(hosted, "ada", "bob")
    ada.send(Lead("bot"))
    await act(ada, Move("e"), Move("e"))
    await act(bob, Move("e"))
    await caught_up(ada)
    again = await crash(hosted, "DELETE FROM snapshot", pack=QUIET)
    await again.ask(Resume(ada.mirror.run), Snapshot)
    assert [one.at for one in again.mirror.crew.mates] == [one.at for one in ada.mirror.crew.mates]


async def test_the_leader_can_remove_a_player_and_passes_on_the_lead_by_leaving(hosted):
    await hosted.open(QUIET)
    ann, bob, cy = await gather(hosted, "ann", "bob", "cy")
    assert await denial(bob, Lead("remove", 2)) == "not_leader"
    ann.send(Lead("remove", 2))
    assert (await cy.expect(Error)).code == "removed"
    assert await denial(cy, Resume(ann.mirror.run)) == "unknown_run"
    assert await denial(cy, Join(await invite_of(ann))) == "used_code"
    await ann.ask(Start(abandon=ann.mirror.run), Snapshot)
    await caught_up(bob)
    assert (bob.party.leader, bob.mirror.teammates()) == (1, [])
    assert await denial(bob, Lead("remove", 1)) == "bad_seat"
    assert (await act(bob, Wait())).turn == 1


async def test_deleting_a_members_account_leaves_the_run_to_the_others(hosted):
    await hosted.open(QUIET)
    _, bob = await gather(hosted, "ann", "bob")
    await hosted.tower.delete(hosted.tower.accounts.find("ann"))
    assert (await act(bob, Wait())).turn == 1
    assert bob.mirror.teammates() == []


async def test_a_bot_can_take_the_seat_of_a_player_who_is_away_until_they_return(hosted):
    await hosted.open(QUIET)
    ann, bob = await gather(hosted, "ann", "bob")
    assert await denial(ann, Lead("bot", 1)) == "bad_seat"
    await bob.ask(Browse(), Lobby)
    ann.send(Lead("bot", 1))
    await act(ann, *[Move("e")] * 10)
    assert (ann.mirror.teammates()[0].state, ann.mirror.teammates()[0].at[0] > 6) == ("bot", True)
    await bob.ask(Resume(ann.mirror.run), Snapshot)
    await act(bob, Stop())
    assert bob.mirror.state == "ready"


async def test_a_party_chats_is_watched_seat_by_seat_and_has_its_own_score_table(hosted):
    await hosted.open(DEADLY)
    ann, bob = await gather(hosted, "ann", "bob")
    watcher = await hosted.watcher("bob")
    assert (watcher.mirror.at, watcher.party.invite) == (bob.mirror.at, "")
    assert (await watcher.ask(Watch(run=ann.mirror.run, seat=0), Snapshot)).at == ann.mirror.at
    bob.send(Say("behind you"))
    assert (await ann.expect(Chat)).name == "bob"
    while ann.in_run:
        for player in (ann, bob):
            await act(player, Wait())
        await caught_up(ann)
    (table,) = (await ann.ask(ListScores(), Scores)).tables
    assert (table.board, table.runs[0].party) == ("parties", ("ann", "bob"))


async def captured(hosted, **settings):
    await hosted.open(CLIMB, **settings)
    ada = await hosted.visit("ada")
    await ada.ask(Start(mayday=True), Audience)
    await act(ada, *[Move("e"), Stairs("up")] * 3, Move("s"))
    while ada.mirror.state != "mayday":
        await act(ada, Wait())
    return ada


async def set_out(hosted, name, request):
    """A rescuer, one step from the captive."""
    rescuer = await hosted.visit(name)
    await rescuer.ask(request, Audience)
    assert (rescuer.mirror.place.floor, (await act(rescuer, Stairs("down"))).code) == (
        2,
        "no_stairs",
    )
    await act(rescuer, *[Move("e"), Stairs("up")] * 2)
    while rescuer.mirror.having_role("hostage")[0].at[0] > rescuer.mirror.at[0] + 1:
        await act(rescuer, Move("e"))
    return rescuer


async def test_a_mayday_is_on_the_board_and_its_answer_resumes_the_run_and_credits_both(hosted):
    ada = await captured(hosted)
    assert await denial(ada, Answer(ada.party.call.code)) == "wrong_code"
    (call,) = (await (await hosted.visit("bob")).ask(Browse(), Lobby)).calls
    assert (call.player, call.floor, call.code) == ("ada", 4, "")
    bob = await set_out(hosted, "bob", Answer(run=call.run))
    await act(bob, Move("e"))
    lobby = await bob.expect(Lobby)
    assert (bob.mirror.summary.outcome, lobby.profile.maydays_answered, lobby.calls) == (
        "rescued",
        1,
        (),
    )
    (seed,) = hosted.db.execute("SELECT DISTINCT seed FROM run").fetchone()
    assert seed.encode() not in JSON.encode(lobby)
    while ada.mirror.state != "ready":
        await ada.receive()
    assert (ada.mirror.vitals.health, ada.party.rescuer) == (30, "bob")

    assert await denial(bob, Join(run=call.run)) == "not_live"
    ada.send(Lead("let_rescuer_in"))
    await caught_up(ada)
    await bob.ask(Join(run=(await bob.ask(Browse(), Lobby)).parties[0].id), Snapshot)
    assert bob.mirror.place.floor == 4
    assert (await ada.ask(Browse(), Lobby)).profile.times_rescued == 1


async def test_there_is_one_rescue_and_the_score_is_marked(hosted):
    ada = await captured(hosted)
    await act(await set_out(hosted, "bob", Answer(ada.party.call.code)), Move("e"))
    while ada.mirror.state != "ready":
        await ada.receive()
    while not ada.mirror.summary:
        await act(ada, Move("s"))
    assert [run.rescuer for run in (await ada.expect(Lobby)).best] == ["bob"]


async def test_two_rescuers_racing_cannot_free_one_captive_twice(hosted):
    code = (await captured(hosted)).party.call.code
    racers = [await set_out(hosted, name, Answer(code)) for name in ("bob", "cy")]
    for racer in racers:
        racer.command(Move("e"))
    profiles = [(await racer.expect(Lobby)).profile for racer in racers]
    assert sorted(profile.maydays_answered for profile in profiles) == [0, 1]
    assert await denial(racers[1], Answer(code)) == "used_code"


async def test_the_captive_can_watch_and_chat_and_a_restart_loses_nothing(hosted):
    code = (await captured(hosted)).party.call.code
    ada = await crash(hosted, pack=CLIMB)
    (saved,) = (await ada.ask(Browse(), Lobby)).saved
    await ada.ask(Resume(saved.id), Audience)
    bob = await set_out(hosted, "bob", Answer(code))
    await caught_up(ada)
    await ada.ask(Watch(run=ada.party.rescuers[0].id), Snapshot)
    ada.send(Say("hurry"))
    await bob.expect(Chat)
    await act(bob, Move("e"))
    ada = await crash(hosted, pack=CLIMB)
    await ada.ask(Resume(saved.id), Snapshot)
    assert ada.mirror.state == "ready"


async def test_a_captive_who_could_watch_a_private_rescue_can_have_its_recording(hosted):
    ada = await captured(hosted)
    bob = await hosted.visit("bob")
    await bob.ask(Answer(ada.party.call.code), Audience)
    rescue = bob.mirror.run
    await bob.ask(Admit("invited"), Audience)
    assert (await ada.ask(Watch("bob"), Snapshot)).run == rescue
    await bob.ask(Start(abandon=rescue), Audience)
    eve, ada = await hosted.visit("eve"), await hosted.visit("ada")
    assert (await ada.ask(Fetch(rescue), Tape)).run == rescue
    assert await denial(eve, Fetch(rescue)) == "unknown_run"


async def test_giving_up_lets_the_death_stand_and_recalls_the_rescuer(hosted):
    ada = await captured(hosted)
    code = ada.party.call.code
    bob = await set_out(hosted, "bob", Answer(code))
    assert (await act(ada, Surrender())).summary.killed_by == "bruiser"
    await bob.expect(Lobby)
    assert bob.mirror.summary.outcome == "recalled"
    with pytest.raises(TowerError, match="given up"):
        await bob.ask(Answer(code), Snapshot)


async def test_an_unanswered_mayday_expires_with_nobody_connected(hosted):
    ada = await captured(hosted, timing={"mayday_seconds": 0.5})
    code = ada.party.call.code
    await ada.ask(Browse(), Lobby)
    await until(lambda: hosted.db.execute("SELECT outcome FROM run").fetchone() == ("died",))
    with pytest.raises(TowerError, match="has expired"):
        await (await hosted.visit("bob")).ask(Answer(code), Snapshot)
    assert hosted.tower.registry.live == {}
