"""Getting into a party, playing in it, and its leader's powers."""

import re

from tests.support.drawn import drawn_pack, enemy
from tests.support.parties import caught_up, denial, gather, invite_of
from tests.support.towers import act, crash
from walkup_protocol.actions import Crouch, Follow, Move, Stop, Wait
from walkup_protocol.messages import (
    Audience,
    Browse,
    Chat,
    Error,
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
    Watch,
)

QUIET = drawn_pack("@" + "." * 20 + "\n" + "." * 21)
STANDOFF = drawn_pack("@...g\n.....", g=enemy("lookout", "e"))
DEADLY = drawn_pack("@g\n..", g=enemy("bruiser"))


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
