"""Mute, block and invite hold together."""

import random

import pytest

from tests.support.parties import denial, gather
from walkup_protocol.messages import (
    Audience,
    Chat,
    Error,
    Join,
    Lead,
    Moderate,
    Resume,
    Say,
    Snapshot,
    Start,
    Watch,
)


@pytest.mark.parametrize("seed", range(3))
async def test_each_stance_holds_until_it_is_lifted(hosted, seed):
    ada, eve = await hosted.player(), await hosted.visit("eve")
    chance, held = random.Random(seed), []
    for _ in range(40):
        change = chance.choice(
            ["mute", "block", "invite", "unmute", "unblock", "uninvite", "clear"]
        )
        held = [one for one in held if change not in ("clear", one, f"un{one}")]
        held += {change} & {"mute", "block", "invite"}
        told = await ada.ask(Moderate("eve", change), Audience)
        assert [*told.earlier_stances.get("eve", ()), *told.stances.values()] == held
        policy = hosted.tower.registry.live[ada.mirror.run].watch_policy
        assert policy.welcomes(hosted.tower.accounts.find(eve.welcome.name)) == (
            [one for one in held if one != "mute"][-1:] != ["block"]
        )


async def test_a_block_is_back_in_force_once_a_later_invite_is_lifted(hosted):
    ada, eve = await hosted.player(), await hosted.visit("eve")
    for stance in ("block", "invite", "uninvite"):
        await ada.ask(Moderate("eve", stance), Audience)
    assert await denial(eve, Watch(run=ada.mirror.run)) == "not_live"


async def test_muting_somebody_who_is_invited_leaves_them_watching(hosted):
    await hosted.visit("eve")
    ada = await hosted.player(admit="invited")
    for stance in ("invite", "mute"):
        await ada.ask(Moderate("eve", stance), Audience)
    assert await denial(await hosted.watcher(name="eve"), Say("boo")) == "muted"


async def test_a_party_keeps_the_stances_of_a_leader_who_leaves_until_the_next_lifts_them(hosted):
    ann, bob, eve = [await hosted.visit(name) for name in ("ann", "bob", "eve")]
    await ann.ask(Start(party=True), Audience)
    await ann.ask(Moderate("eve", "block"), Audience)
    assert "closed" in (await eve.ask(Join(ann.party.invite), Error)).detail
    run = (await bob.ask(Join(ann.party.invite), Snapshot)).run
    ann.send(Lead("remove", 0))
    while bob.audience.stances != {"eve": "block"}:
        await bob.receive()
    assert await denial(eve, Watch(run=run)) == "not_live"
    bob.send(Moderate("eve", "unblock"))
    while bob.audience.stances:
        await bob.receive()
    await eve.ask(Watch(run=run), Snapshot)


async def test_connecting_again_brings_back_only_the_chat_that_you_were_there_for(hosted):
    ada = await hosted.player()
    await ada.ask(Say("before"), Chat)
    await hosted.watcher(name="eve")
    await ada.ask(Say("after"), Chat)
    assert (await hosted.watcher(name="eve")).earlier_chat == (Chat("ada", "after"),)
    again = await (await hosted.visit("ada")).ask(Resume(ada.mirror.run), Snapshot)
    assert [line.text for line in again.chat] == ["before", "after"]


async def test_a_new_leader_is_free_of_what_the_last_held_against_them(hosted):
    ann, bob, cy = await gather(hosted, "ann", "bob", "cy")
    for name, stance in (("bob", "mute"), ("bob", "block"), ("cy", "mute")):
        await ann.ask(Moderate(name, stance), Audience)
    ann.send(Lead("remove", 0))
    while not bob.audience.stances:
        await bob.receive()
    assert (bob.audience.stances, bob.audience.earlier_stances) == ({"cy": "mute"}, {})
    assert (await bob.ask(Say("mine now"), Chat)).name == "bob"
    assert await denial(cy, Say("boo")) == "muted"


async def test_a_muted_teammate_is_told_whose_run_it_is(hosted):
    ann, bob = await gather(hosted, "ann", "bob")
    await ann.ask(Moderate("bob", "mute"), Audience)
    assert (await bob.ask(Say("boo"), Error)).detail == "You are muted in ann's run."
